import { useMemo, type JSX, type PointerEvent } from 'react';
import { opponentOf } from '../../domain/player.js';
import type { View } from '../../domain/view.js';
import { rewound } from '../../referee/rewind.js';
import { lossOf, volleysOf, type Volley } from '../../review/review.js';
import { verdictOn } from '../../review/verdict.js';
import { describePlace, describeVerdict, describeVolley, LEAST_SHOWN } from '../../review/words.js';
import type { Screen } from '../../table/screen.js';
import { Grid, Overlay } from '../board/Grid.js';
import { Stepper } from '../screens/Stepper.js';
import type { Replay } from '../screens/useReplay.js';
import { Heading } from '../ui/controls.js';
import { withNamesApart, Words } from '../ui/Words.js';
import { Graph } from './Graph.js';
import { HeatMap } from './HeatMap.js';
import { Summary } from './Summary.js';
import { useReview } from './useReview.js';

type Props = { screen: Screen; replay: Replay; onClose: () => void };

/** What decided a finished match, and the odds that the shooter faced at the place where the replay stands. */
export function Review({
  screen,
  replay: { step, shots: position, onMove },
  onClose,
}: Props): JSX.Element {
  const { view, shots } = screen;
  const volleys = useMemo(() => volleysOf({ view, shots }), [view, shots]);
  const { reviewed, problem } = useReview(screen, position);
  const verdict = useMemo(
    () => (reviewed.length === volleys.length ? verdictOn(view, reviewed) : undefined),
    [view, volleys, reviewed],
  );

  const place = Math.min(Math.max(step, 1), volleys.length) - 1;
  const volley = volleys[place];
  const shown = reviewed.find(({ start }) => start === volley.start);
  const show = (next: Volley<unknown>): void =>
    onMove(volleys.findIndex(({ start }) => start === next.start) + 1);
  // Not every phone moves a slider to where it is tapped, so the graph takes the pointer itself.
  const point = ({ buttons, clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    if (buttons === 1) show(volleys[Math.round(share * (volleys.length - 1))]);
  };
  const before = rewound({ view: { ...view, viewer: null }, shots }, volley.start);
  const waters = before.view.players[opponentOf(volley.by)];

  const told = withNamesApart(screen);
  const moment = `At ${describePlace(volley)},`;
  const captionIn = (seen: View): string => (shown ? describeVolley(seen, shown) : '');
  const progress = `Working out the odds: ${reviewed.flatMap((each) => each.shots).length} of ${shots.length} shots`;
  const [title, reason] = verdict
    ? describeVerdict(told, verdict)
    : ['Luck or aim?', problem ?? progress];

  return (
    <>
      <div className={`status ${verdict ? view.winner : ''}`}>
        <div>
          <Heading>{title}</Heading>
          <p>
            <Words>{reason}</Words>
          </p>
        </div>
        <button onClick={onClose}>Done</button>
      </div>

      <div className="side large">
        <Grid
          label={`${waters.name}'s waters`}
          rules={view.rules}
          waters={waters}
          reveal={volley.shots[0].at}
        >
          {shown?.odds && <HeatMap odds={shown.odds} cells={waters.cells} />}
          {shown?.shots.map(
            (shot, index) =>
              shot.best &&
              lossOf(shot) >= LEAST_SHOWN && (
                <Overlay key={index} className="likeliest" cells={[shot.best.at]} />
              ),
          )}
          {volley.shots.map(({ at, outcome }, index) => (
            <Overlay
              key={index}
              className={outcome === 'miss' ? 'called' : 'called struck'}
              cells={[at]}
            />
          ))}
        </Grid>
      </div>

      <p className={`caption ${volley.by}`} aria-live="polite">
        <strong>
          <Words>{`${moment} `}</Words>
        </strong>
        <Words>{captionIn(told.view)}</Words>
      </p>

      <div className="actions replay">
        <Stepper
          least={0}
          most={volleys.length - 1}
          value={place}
          label={`${moment} ${captionIn(view)}`}
          onChange={(next) => show(volleys[next])}
        >
          <div className="plot" onPointerDown={point} onPointerMove={point}>
            {verdict ? (
              <Graph rules={view.rules} volleys={reviewed} verdict={verdict} />
            ) : (
              <progress aria-label="Review" max={volleys.length} value={reviewed.length} />
            )}
          </div>
        </Stepper>
      </div>

      <Summary screen={told} verdict={verdict} shown={shown} onShow={show} />
    </>
  );
}
