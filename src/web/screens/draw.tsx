import type { JSX, ReactNode } from 'react';
import { opponentOf } from '../../domain/player.js';
import { isSeatFree, positionKey } from '../../referee/report.js';
import { soleViewer } from '../../referee/seats.js';
import type { Screen } from '../../table/screen.js';
import { isTurnedAway, type Joining } from '../../table/screenOf.js';
import { describeContact, describeWait } from '../../table/words.js';
import { Play } from '../ui/controls.js';
import { withNamesApart, Words } from '../ui/Words.js';
import { Battle, Peek } from './Battle.js';
import { Curtain } from './Curtain.js';
import { Withdrawn } from './Invitation.js';
import { Placing } from './Placing.js';
import { Result } from './Result.js';
import type { Replay } from './useReplay.js';

/** What each kind of screen shows, and the classes by which the stylesheet arranges it. */
export function draw(
  screen: Screen | Joining,
  replay: Replay | undefined,
  onReview: () => void,
): [layout: string, content: JSX.Element] {
  if (screen.kind === 'joining') {
    const title = isTurnedAway(screen) ? 'This match cannot be opened' : 'Connecting…';
    const text = [describeContact(screen), describeWait(screen)].filter(Boolean).join(' ');
    return ['page', <Curtain key="joining" title={title} text={text} />];
  }
  const { player, view, seats } = withNamesApart(screen);
  const [name, other] = [player, opponentOf(player)].map((id) => view.players[id].name);
  const pair = seats.p1 === seats.p2 ? 'pair equal' : 'pair';
  const curtain = (
    title: string,
    text: string,
    go: string,
    back?: string,
    more?: ReactNode,
  ): [string, JSX.Element] => [
    'page',
    <Curtain key={screen.kind} title={title} text={describeWait(screen) ?? text}>
      {back && (
        <Play isOff={screen.isBusy} input={{ type: 'BACK' }}>
          {back}
        </Play>
      )}
      <Play className="primary" isOff={screen.isBusy} input={{ type: 'CONTINUE' }}>
        <Words>{screen.isBusy ? 'Sending…' : go}</Words>
      </Play>
      {more}
    </Curtain>,
  ];

  switch (screen.kind) {
    case 'placing':
      return ['single', <Placing key={player} screen={screen} />];
    case 'aiming':
    case 'landing':
    case 'waiting':
      return [pair, <Battle key={String(view.phase === 'setup')} screen={screen} />];
    case 'peeking':
      return ['single', <Peek key={player} screen={screen} />];
    case 'result':
      if (!replay) return ['page', <Withdrawn key="withdrawn" screen={screen} />];
      return [
        'pair equal result',
        <Result key={positionKey(screen)} screen={screen} replay={replay} onReview={onReview} />,
      ];
    case 'handOver':
      return curtain(
        `Pass the device to ${name}`,
        `${name} places ships next. Continue when nobody else can see the screen.`,
        'Continue',
      );
    case 'curtain':
      return curtain(
        `For ${name}'s eyes only`,
        `${other}, look away: the next screen shows ${name}'s fleet.`,
        'Continue',
        'Back',
      );
    case 'resigning':
      if (isSeatFree(screen)) {
        return curtain(
          screen.isBusy ? 'Withdrawing…' : 'Withdraw the invitation?',
          'Nobody has joined, so this is no defeat. The link will say that it was withdrawn.',
          'Withdraw it',
          'Keep it',
        );
      }
      return curtain(
        screen.isBusy ? 'Resigning…' : `${name}, resign?`,
        `${other} wins, and both fleets are shown.`,
        soleViewer(seats) ? 'Give up' : `${name} gives up`,
        'Play on',
        !soleViewer(seats) && (
          <Play className="minor" input={{ type: 'RESIGN', player: opponentOf(player) }}>
            <Words>{`${other} resigns instead`}</Words>
          </Play>
        ),
      );
  }
}
