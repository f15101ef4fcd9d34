import { useSelector } from '@xstate/react';
import { useEffect, type JSX } from 'react';
import { opponentOf } from '../domain/player.js';
import { COMPUTER_PAUSE_MS, type HotSeat } from '../hotSeat/hotSeat.js';
import { Battle } from './screens/Battle.js';
import { Curtain } from './screens/Curtain.js';
import { Peek } from './screens/Peek.js';
import { Placing } from './screens/Placing.js';
import { Result } from './screens/Result.js';
import { useJournal } from './statechart/journal.js';
import { Panel } from './statechart/Panel.js';

type Props = { seat: HotSeat; isChartShown: boolean; onInspect: () => void; onQuit: () => void };

/** Draws the state that the hot-seat machine is in. */
export function Match({ seat, isChartShown, onInspect, onQuit }: Props): JSX.Element {
  const screen = useSelector(seat, (shown) => shown);
  const { journal, controls } = useJournal(seat);
  const { players } = screen.view;
  const { name } = players[screen.player];

  useEffect(() => {
    if (screen.kind !== 'computerAiming') return undefined;
    const timer = setTimeout(() => controls.send({ type: 'LET_COMPUTER_FIRE' }), COMPUTER_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [screen, controls]);

  const lift = (): unknown => controls.send({ type: 'CONTINUE' });
  const content = (): JSX.Element => {
    switch (screen.kind) {
      case 'placing':
        return <Placing screen={screen} controls={controls} />;
      case 'handOver':
        return (
          <Curtain title={`Pass the device to ${name}`} action="Continue" onContinue={lift}>
            {name} places ships next. Continue when nobody else can see the screen.
          </Curtain>
        );
      case 'aiming':
      case 'computerAiming':
        return <Battle screen={screen} controls={controls} />;
      case 'curtain':
        return (
          <Curtain
            title={`For ${name}'s eyes only`}
            action="Continue"
            onContinue={lift}
            onBack={() => controls.send({ type: 'BACK' })}
          >
            {players[opponentOf(screen.player)].name}, look away: the next screen shows {name}'s
            fleet.
          </Curtain>
        );
      case 'peeking':
        return <Peek screen={screen} controls={controls} />;
      case 'result':
        return <Result screen={screen} controls={controls} onQuit={onQuit} />;
    }
  };

  return (
    <div className="match">
      <main>{content()}</main>
      {isChartShown && <Panel screen={screen} journal={journal} onInspect={onInspect} />}
    </div>
  );
}
