import { useDeferredValue, useId, useMemo, useState, type JSX } from 'react';
import { perPlayer, PLAYERS } from '../../domain/player.js';
import type { View } from '../../domain/view.js';
import { counted, describeShot, tally } from '../../hotSeat/commentary.js';
import { lastShotAt } from '../../hotSeat/marks.js';
import type { Screen } from '../../hotSeat/screen.js';
import { Side } from '../board/Side.js';
import { Heading } from '../Heading.js';
import type { Controls } from '../statechart/journal.js';

type Props = { screen: Screen; controls: Controls; onQuit: () => void };

/** The winner, above both fleets and a replay. The dialog is not modal, so those stay usable. */
export function Result({ screen, controls, onQuit }: Props): JSX.Element {
  const { view, shots, player } = screen;
  const titleId = useId();
  const [position, setPosition] = useState(shots.length);
  const shown = useDeferredValue(position);
  const players = useMemo(
    () => (shown === shots.length ? view.players : withFleetsOf(view, controls.replay(shown))),
    [shown, shots, view, controls],
  );
  const caption =
    position === 0 ? 'Before the first shot.' : describeShot(view, shots[position - 1]);

  return (
    <div className="result">
      <dialog open className={`card verdict ${player}`} aria-labelledby={titleId}>
        <Heading id={titleId}>{view.players[player].name} wins!</Heading>
        <dl>
          {PLAYERS.map((id) => {
            const score = tally(shots, id);
            return (
              <div key={id} className={id}>
                <dt>{view.players[id].name}</dt>
                <dd>
                  {counted(score.shots, 'shot')}, {score.accuracy}% accuracy
                </dd>
              </div>
            );
          })}
        </dl>
        <div className="buttons">
          <button onClick={onQuit}>Quit</button>
          <button className="primary" onClick={() => controls.send({ type: 'REMATCH' })}>
            Rematch
          </button>
        </div>
      </dialog>

      <div className="replay">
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

      <div className="sides">
        {PLAYERS.map((owner) => (
          <Side
            key={owner}
            owner={owner}
            rules={view.rules}
            player={players[owner]}
            last={lastShotAt(shots.slice(0, shown), owner)}
          />
        ))}
      </div>
    </div>
  );
}

/** An earlier moment of the match, with the ships that were still hidden then drawn in. */
function withFleetsOf(end: View, earlier: View): View['players'] {
  return perPlayer((owner) => ({
    ...earlier.players[owner],
    ships: earlier.players[owner].ships.map((ship, index) => ({
      ...ship,
      cells: end.players[owner].ships[index].cells,
    })),
  }));
}
