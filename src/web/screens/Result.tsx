import { useSelector } from '@xstate/react';
import { useId, useMemo, type JSX } from 'react';
import { sidesAfter } from '../../../machines/play/rewind.js';
import { playersHere, soleViewer } from '../../../machines/play/seats.js';
import { opponentOf, PLAYERS } from '../../domain/player.js';
import type { View } from '../../domain/view.js';
import type { Screen } from '../../play/screen.js';
import { sessionScreenOf } from '../../play/session.js';
import {
  counted,
  describeEnd,
  describeScore,
  describeShot,
  describeWait,
  tally,
} from '../../play/words.js';
import { Side } from '../board/Side.js';
import { Heading, Play, useSession } from '../ui/controls.js';
import { withNamesApart, Words } from '../ui/Words.js';
import { Stepper } from './Stepper.js';

/** How many shots of a finished match are shown, and the means to change that. */
export type Replay = { readonly position: number; readonly onMove: (position: number) => void };

/** The winner, with both fleets and a replay. The dialog is not modal, so those stay usable. */
export function Result({ screen, replay }: { screen: Screen; replay: Replay }): JSX.Element {
  const { view, shots, seats, player, may, rematchAskedBy } = screen;
  const { session, press } = useSession();
  const sequel = useSelector(session, (snapshot) => sessionScreenOf(snapshot).sequel?.id);
  const titleId = useId();
  const { position, onMove } = replay;
  const fired = useMemo(() => shots.slice(0, position), [shots, position]);
  const players = useMemo(() => sidesAfter(screen, position), [screen, position]);
  const told = withNamesApart(screen);
  const last = fired.at(-1);
  const captionIn = (seen: View): string =>
    last ? describeShot(seen, last) : 'Before the first shot.';
  const [title, ...remarks] = describeEnd(told);
  const scores = PLAYERS.map((id) => {
    const score = tally(shots, id);
    return `${told.view.players[id].name}: ${counted(score.shots, 'shot')}, ${score.accuracy}% accuracy`;
  });
  const lines = [...scores, ...remarks, describeScore(told) ?? ''];

  const hasAsked = screen.isBusy || (may.rematch && rematchAskedBy?.includes(player));
  const problem = describeWait(screen) ?? screen.refusal?.message;
  const large = opponentOf(soleViewer(seats) ?? view.winner ?? player);

  return (
    <>
      <dialog open className={`status verdict ${view.winner ?? ''}`} aria-labelledby={titleId}>
        <div>
          <Heading id={titleId}>{title}</Heading>
          {problem ? (
            <p className="refusal">
              <Words>{problem}</Words>
            </p>
          ) : (
            lines.map((line, index) => (
              <p key={index} className="line">
                <Words>{line}</Words>
              </p>
            ))
          )}
        </div>
        <div className="buttons">
          <button onClick={() => press({ type: 'LEAVE' })}>Quit</button>
          {sequel && !playersHere(seats).length && (
            <button
              className="primary"
              onClick={() => press({ type: 'OPEN', source: { from: 'store', id: sequel } })}
            >
              Latest match
            </button>
          )}
          {(may.rematch || hasAsked) && (
            <Play className="primary" isOff={hasAsked} input={{ type: 'REMATCH' }}>
              <Words>{hasAsked ? 'Asked…' : 'Rematch'}</Words>
            </Play>
          )}
        </div>
      </dialog>

      {PLAYERS.map((owner) => (
        <Side
          key={owner}
          owner={owner}
          rules={view.rules}
          player={players[owner]}
          name={told.view.players[owner].name}
          shots={fired}
          isLarge={owner === large}
        />
      ))}

      <div className="actions replay">
        <Stepper
          least={0}
          most={shots.length}
          value={position}
          label={`Shot ${position} of ${shots.length}. ${captionIn(view)}`}
          onChange={onMove}
        />
        <p aria-live="polite">
          <strong>
            <Words>{`${position} / ${shots.length} `}</Words>
          </strong>
          <Words>{captionIn(told.view)}</Words>
        </p>
      </div>
    </>
  );
}
