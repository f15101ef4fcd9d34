import { useEffect, useRef, useState, type JSX } from 'react';
import type { MatchSnapshot } from '../../../machines/match.js';
import { perPlayer } from '../../domain/player.js';
import type { Screen } from '../../table/screen.js';
import type { TableActor } from '../../table/screenOf.js';
import type { Replay } from '../screens/useReplay.js';
import { useSession } from '../ui/controls.js';
import { useHistoryLayer } from '../ui/history.js';
import { withNamesApart, Words } from '../ui/Words.js';
import { activeIn, triggerOf } from './explainer/charts.js';
import { candidatesFor, describeTrial, wrongMovesIn } from './explainer/wrongMoves.js';
import { Lesson, type Page } from './Lesson.js';
import { Picture, type Part } from './Picture.js';
import { Ships } from './Ships.js';
import { Tree, type Chart } from './Tree.js';
import { useReadings } from './useReadings.js';

type Props = {
  table: TableActor;
  screen: Screen;
  replay?: Replay;
  onInspect?: () => void;
  onClose: () => void;
};

/** What a learner has picked, and at which step: it is dropped when the match takes another. */
type Choice = { readonly at: string; readonly part?: Part; readonly trial?: string };

/**
 * The charts as they run, beside the game. Where there is no room for that they are a strip, which
 * opens over the game.
 */
export function Panel({ table, screen, replay, onInspect, onClose }: Props): JSX.Element {
  const shots = replay?.shots ?? screen.shots.length;
  const readings = useReadings(table, screen, replay);
  const { match } = readings;
  const { session } = useSession();
  const names = perPlayer((player) => screen.view.players[player].name);
  const [chart, setChart] = useState<Chart>('match');
  const [chosenShip, setShip] = useState<number>();
  const ship = chosenShip ?? match.lastStruck ?? 0;
  const [page, turnTo] = useState<Page>('Step');
  const reading = chart === 'ship' ? match.ships[ship] : readings[chart];

  const at = [chart, ship, shots, match.step?.order].join();
  const [picked, pick] = useState<Choice>();
  const { part, trial: title } = picked?.at === at ? picked : {};
  const snapshot = match.step?.snapshot as MatchSnapshot | undefined;
  const wrongMoves = snapshot ? wrongMovesIn(snapshot, screen.shots.slice(0, shots)) : [];
  const tried = wrongMoves.find((move) => move.title === title);

  const [isSpread, spread] = useHistoryLayer('charts');
  const [opener, back] = [useRef<HTMLButtonElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => {
    if (!isSpread) return undefined;
    const strip = opener.current;
    back.current?.focus();
    return () => strip?.focus();
  }, [isSpread, opener, back]);

  const show = (next: Chart, nextPage: Page): void => {
    setChart(next);
    turnTo(nextPage);
    pick(undefined);
  };
  const [event] = match.taken.map(triggerOf);
  const state = activeIn(match.machine.root, match.value).at(-1)?.path.join('.');
  return (
    <aside className={isSpread ? 'panel spread' : 'panel'} aria-label="How it works">
      <button ref={opener} className="strip" onClick={() => spread(true)}>
        <code
          key={state}
          translate="no"
        >{`match: ${match.taken.length > 0 ? `${event} → ` : ''}${state ?? ''}`}</code>
        <span>Charts</span>
      </button>

      <header>
        <h2>Statechart</h2>
        {onInspect && <button onClick={onInspect}>Open in Stately inspector</button>}
        <button className="close" onClick={onClose}>
          Close
        </button>
        <button
          ref={back}
          className="back"
          onClick={() => {
            // The toolbar lies under this button, so a double tap must not reach it.
            session.send({ type: 'NEW_SCREEN' });
            spread(false);
          }}
        >
          Back to the game
        </button>
      </header>

      <Tree
        chosen={chart}
        isRemote={screen.presence !== undefined}
        onChoose={(next) => show(next, page === 'Wrong moves' ? 'Step' : page)}
      />

      <section className={`card running ${chart}`}>
        <Picture
          key={chart}
          reading={tried ? { ...reading, taken: [] } : reading}
          names={names}
          refused={snapshot && tried ? candidatesFor(snapshot, tried.event) : []}
          part={part}
          onChoose={(chosen) => {
            pick({ at, part: chosen });
            if (chosen) turnTo('Step');
          }}
        />
        {chart === 'ship' && (
          <Ships ships={match.ships} names={names} chosen={ship} onChoose={setShip} />
        )}
        {replay && (
          <div className="steps">
            <button
              aria-disabled={replay.step === 0 || undefined}
              onClick={() => replay.onMove(replay.step - 1)}
            >
              Step back
            </button>
            <Words>{`Step ${replay.step} of ${replay.lastStep}`}</Words>
            <button
              aria-disabled={replay.step === replay.lastStep || undefined}
              onClick={() => replay.onMove(replay.step + 1)}
            >
              Step on
            </button>
          </div>
        )}
      </section>

      <Lesson
        page={page}
        isNewcomer={chart === 'match' && match.value === 'setup'}
        reading={reading}
        part={part}
        wrongMoves={wrongMoves}
        trial={
          snapshot &&
          tried && {
            title: tried.title,
            text: describeTrial(snapshot, tried.event, withNamesApart(screen).view),
          }
        }
        onTurn={(next) => show(next === 'Wrong moves' ? 'match' : chart, next)}
        onTry={(trial) => pick({ at, trial })}
      />
    </aside>
  );
}
