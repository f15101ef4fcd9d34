import { useMemo, type JSX } from 'react';
import { opponentOf, PLAYERS } from '../../domain/player.js';
import type { View } from '../../domain/view.js';
import { sidesAfter } from '../../referee/rewind.js';
import { soleViewer } from '../../referee/seats.js';
import type { Screen } from '../../table/screen.js';
import { describeShot } from '../../table/words.js';
import { Side, titleOfSide } from '../board/Side.js';
import { withNamesApart, withYou, Words } from '../ui/Words.js';
import { Ending } from './Ending.js';
import { Stepper } from './Stepper.js';

/** How many shots of a finished match are shown, and the means to change that. */
export type Replay = { readonly position: number; readonly onMove: (position: number) => void };

type Props = { screen: Screen; replay: Replay; onReview: () => void };

/** The winner, with both fleets and a replay. */
export function Result({ screen, replay, onReview }: Props): JSX.Element {
  const { view, shots, seats, player } = screen;
  const { position, onMove } = replay;
  const fired = useMemo(() => shots.slice(0, position), [shots, position]);
  const players = useMemo(() => sidesAfter(screen, position), [screen, position]);
  const told = withNamesApart(screen);
  const last = fired.at(-1);
  const captionIn = (seen: View): string =>
    last ? describeShot(seen, last) : 'Before the first shot.';
  const large = opponentOf(soleViewer(seats) ?? view.winner ?? player);

  return (
    <>
      <Ending screen={screen} onReview={shots.length > 0 ? onReview : undefined} />

      {PLAYERS.map((owner) => (
        <Side
          key={owner}
          owner={owner}
          rules={view.rules}
          player={players[owner]}
          title={titleOfSide(told, owner)}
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
          <Words>{captionIn(withYou(told).view)}</Words>
        </p>
      </div>
    </>
  );
}
