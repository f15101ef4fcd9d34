import type { JSX } from 'react';
import { formatCell } from '../../domain/coordinate.js';
import { PLAYERS } from '../../domain/player.js';
import { soleViewer } from '../../referee/seats.js';
import { costliestOf, type ReviewedShot, type ReviewedVolley } from '../../review/review.js';
import type { Verdict } from '../../review/verdict.js';
import {
  describeAdvice,
  describeFacts,
  describePerformance,
  describePlace,
  MEANINGS,
} from '../../review/words.js';
import type { Screen } from '../../table/screen.js';
import { showMore } from '../ui/more.js';
import { Words } from '../ui/Words.js';

type Props = {
  screen: Screen;
  verdict?: Verdict;
  shown?: ReviewedVolley;
  onShow: (volley: ReviewedVolley) => void;
};

/** The facts of the match, each player's aim with a way to their best find and worst lapses, and what it all means. */
export function Summary({ screen, verdict, shown, onShow }: Props): JSX.Element {
  const { view, seats } = screen;
  const unit = view.rules.turn === 'volley' ? ', in shots' : '';
  const viewer = soleViewer(seats);
  const link = (
    sign: string,
    name: string,
    volley: ReviewedVolley,
    { shot }: ReviewedShot,
  ): JSX.Element => {
    // The caption tells of a volley as a whole, so its button names no cell.
    const { start, shots } = volley;
    const isOne = shots.length === 1;
    const text = isOne ? formatCell(view.rules, shot.at) : `${start + 1}–${start + shots.length}`;
    return (
      <button
        key={volley.start}
        aria-label={`${name}: ${text}, ${describePlace(volley)}`}
        aria-pressed={volley === shown}
        onClick={() => onShow(volley)}
      >
        <Words>{sign + text}</Words>
      </button>
    );
  };
  return (
    <div ref={showMore} className="summary more" role="region" aria-label="Summary" tabIndex={0}>
      <div>
        <Words>{describeFacts(screen).join(' ')}</Words>
      </div>
      {verdict &&
        (viewer === 'p2' ? PLAYERS.toReversed() : PLAYERS).map((player) => {
          const performance = verdict.players[player];
          const { bestFind, worst } = performance;
          return (
            <div key={player} className={player}>
              <Words>{`${view.players[player].name}: ${describePerformance(performance)}`}</Words>{' '}
              {(viewer ?? player) === player && (
                <strong>
                  <Words>{describeAdvice(performance)}</Words>
                </strong>
              )}
              <div className="moments">
                {bestFind && (
                  <span>
                    {`Best find${unit} `}
                    {link('★ ', 'Best find', bestFind.volley, bestFind.hit)}
                  </span>
                )}
                {worst.length > 0 && (
                  <span>
                    {`Lapses${unit} `}
                    {worst.map((volley) => link('', 'Lapse', volley, costliestOf(volley.shots)))}
                  </span>
                )}
              </div>
            </div>
          );
        })}
      {MEANINGS.map((meaning) => (
        <p key={meaning}>{meaning}</p>
      ))}
      <p>
        The board shows the chances before the shot, in percent. A large ring is the shot, red if it
        hit, and a dashed cell was a better one.
      </p>
    </div>
  );
}
