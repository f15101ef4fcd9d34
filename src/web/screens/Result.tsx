import { useMemo, type JSX } from 'react';
import { opponentOf, PLAYERS } from '../../domain/player.js';
import { sidesAfter } from '../../referee/rewind.js';
import { soleViewer } from '../../referee/seats.js';
import { volleysOf } from '../../review/review.js';
import type { Screen } from '../../table/screen.js';
import { isReviewable } from '../../table/screenOf.js';
import { describeEnd, describeRun } from '../../table/words.js';
import { Side, titleOfSide } from '../board/Side.js';
import { withNamesApart, withYou, Words } from '../ui/Words.js';
import { Ending } from './Ending.js';
import { Stepper } from './Stepper.js';
import type { Replay } from './useReplay.js';

type Props = { screen: Screen; replay: Replay; onReview: () => void };

/** The winner, with both fleets and a replay. */
export function Result({ screen, replay, onReview }: Props): JSX.Element {
  const { view, shots, seats, player } = screen;
  const { step, lastStep, shots: position, onMove } = replay;
  const fired = useMemo(() => shots.slice(0, position), [shots, position]);
  const players = useMemo(() => sidesAfter(screen, position), [screen, position]);
  const told = withNamesApart(screen);
  const captionIn = (seen: Screen): string => {
    if (view.resigned && step === lastStep) return describeEnd(seen)[1];
    const volley = volleysOf(seen).at(step - 1);
    return volley && step > 0
      ? describeRun(seen.view, volley.shots, true)
      : 'Before the first shot.';
  };
  const large = opponentOf(soleViewer(seats) ?? view.winner ?? player);

  return (
    <>
      <Ending screen={screen} onReview={isReviewable(screen) ? onReview : undefined} />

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
          most={lastStep}
          value={step}
          label={`Shot ${position} of ${shots.length}. ${captionIn(screen)}`}
          onChange={onMove}
        />
        <p aria-live="polite">
          <strong>
            <Words>{`${position} / ${shots.length} `}</Words>
          </strong>
          <Words>{captionIn(withYou(told))}</Words>
        </p>
      </div>
    </>
  );
}
