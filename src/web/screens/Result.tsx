import { useId, useMemo, useState, type JSX } from 'react';
import { opponentOf, PLAYERS } from '../../domain/player.js';
import { soleViewer } from '../../domain/report.js';
import { sidesAfter } from '../../domain/rewind.js';
import { counted, describeEnd, describeScore, describeShot, tally } from '../../table/words.js';
import type { Screen } from '../../table/screen.js';
import { Side } from '../board/Side.js';
import { Heading, Play, useSession } from '../controls.js';

/** The winner, with both fleets and a replay. The dialog is not modal, so those stay usable. */
export function Result({ screen }: { screen: Screen }): JSX.Element {
  const { view, shots, seats, player, may, rematchAskedBy } = screen;
  const { press } = useSession();
  const titleId = useId();
  const [position, setPosition] = useState(shots.length);
  const fired = useMemo(() => shots.slice(0, position), [shots, position]);
  const players = useMemo(() => sidesAfter(screen, position), [screen, position]);
  const last = fired.at(-1);
  const caption = last ? describeShot(view, last) : 'Before the first shot.';
  const [title, ...remarks] = describeEnd(view);
  const large = opponentOf(soleViewer(seats) ?? view.winner ?? player);

  return (
    <>
      <dialog open className={`status verdict ${view.winner ?? ''}`} aria-labelledby={titleId}>
        <div>
          <Heading id={titleId}>{title}</Heading>
          {PLAYERS.map((id) => {
            const score = tally(shots, id);
            return (
              <p key={id}>
                <strong>{view.players[id].name}:</strong> {counted(score.shots, 'shot')},{' '}
                {score.accuracy}% accuracy
              </p>
            );
          })}
          <p>{screen.refusal?.message ?? [...remarks, describeScore(screen)].join(' ')}</p>
        </div>
        <div className="buttons">
          <button onClick={() => press({ type: 'LEAVE' })}>Quit</button>
          <Play
            className="primary"
            isOff={!may.rematch || rematchAskedBy?.includes(player)}
            input={{ type: 'REMATCH' }}
          >
            Rematch
          </Play>
        </div>
      </dialog>

      {PLAYERS.map((owner) => (
        <Side
          key={owner}
          owner={owner}
          rules={view.rules}
          player={players[owner]}
          shots={fired}
          isLarge={owner === large}
        />
      ))}

      <div className="actions replay">
        <label>
          Replay
          <input
            type="range"
            max={shots.length}
            value={position}
            aria-valuetext={`Shot ${position} of ${shots.length}. ${caption}`}
            onChange={({ target }) => setPosition(target.valueAsNumber)}
          />
        </label>
        <p>
          <strong>
            {position} / {shots.length}
          </strong>{' '}
          {caption}
        </p>
      </div>
    </>
  );
}
