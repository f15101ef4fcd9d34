import { useState, type JSX } from 'react';
import { rewound } from '../../../machines/play/rewind.js';
import { formatCell } from '../../domain/coordinate.js';
import { opponentOf, PLAYERS } from '../../domain/player.js';
import { CAVEAT, describeChance, describeLuck, percent, worstOf } from '../../play/reviewWords.js';
import type { Screen } from '../../play/screen.js';
import { describeEnd, describeShot } from '../../play/words.js';
import { Grid, Overlay } from '../board/Grid.js';
import { Stepper } from '../screens/Stepper.js';
import { Heading } from '../ui/controls.js';
import { withNamesApart, Words } from '../ui/Words.js';
import { HeatMap } from './HeatMap.js';
import { useReview } from './useReview.js';

/** A finished match, shot by shot, with the odds that the shooter faced, and what they add up to. */
export function Review({ screen, onClose }: { screen: Screen; onClose: () => void }): JSX.Element {
  const { view, shots } = screen;
  const { reviewed, problem } = useReview(screen);
  const [number, setNumber] = useState(1);
  const [shot, verdict] = [shots[number - 1], reviewed.at(number - 1)];
  const before = rewound({ view: { ...view, viewer: null }, shots }, verdict?.seen ?? number - 1);
  const waters = before.view.players[opponentOf(shot.by)];
  const told = withNamesApart(screen);
  const captionIn = (seen: Screen): string =>
    verdict ? describeChance(seen.view, verdict) : describeShot(seen.view, shot);

  return (
    <>
      <div className={`status ${shot.by}`}>
        <Heading subtitle={`of ${shots.length}`}>{`Before shot ${number}`}</Heading>
        <p aria-live="polite">
          <Words>{captionIn(told)}</Words>
        </p>
      </div>

      <div className="side large">
        <Grid label={`${waters.name}'s waters`} rules={view.rules} waters={waters} reveal={shot.at}>
          {verdict && <HeatMap odds={verdict.odds} cells={waters.cells} />}
          {verdict && <Overlay className="likeliest" cells={[verdict.best.at]} />}
          <Overlay className="called" cells={[shot.at]} />
        </Grid>
      </div>

      <div className="summary" role="region" aria-label="Summary" tabIndex={0}>
        <small>Ring: the shot. Dashed: the likeliest cell.</small>
        {reviewed.length < shots.length ? (
          <label>
            <Words>
              {problem ?? `Working out the odds: ${reviewed.length} of ${shots.length} shots`}
            </Words>
            <progress max={shots.length} value={reviewed.length} />
          </label>
        ) : (
          PLAYERS.map((player) => {
            const own = reviewed.filter((each) => each.shot.by === player);
            const worst = worstOf(own);
            return (
              <div key={player} className={player}>
                <Words>{describeLuck(told.view, player, own)}</Words>
                <div className="worst">
                  {worst.length > 0 && <span>Costliest:</span>}
                  {worst.map(({ index, shot: { at }, chance, best }) => (
                    <button
                      key={index}
                      aria-pressed={index + 1 === number}
                      onClick={() => setNumber(index + 1)}
                    >
                      <Words>{`${formatCell(view.rules, at)} −${percent(best.chance) - percent(chance)}%`}</Words>
                    </button>
                  ))}
                </div>
              </div>
            );
          })
        )}
        <small>
          <Words>{[CAVEAT, ...describeEnd(told).slice(1)].join(' ')}</Words>
        </small>
      </div>

      <div className="actions replay">
        <Stepper
          least={1}
          most={shots.length}
          value={number}
          caption={captionIn(screen)}
          onChange={setNumber}
        />
        <button className="done" onClick={onClose}>
          Done
        </button>
      </div>
    </>
  );
}
