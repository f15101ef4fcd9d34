import type { JSX } from 'react';
import { formatCell } from '../../domain/coordinate.js';
import { PLAYERS } from '../../domain/player.js';
import type { View } from '../../domain/view.js';
import { costliestOf, type ReviewedShot, type ReviewedVolley } from '../../review/review.js';
import type { Verdict } from '../../review/verdict.js';
import { describePerformance, describePlace, MEANINGS } from '../../review/words.js';
import { Words } from '../ui/Words.js';

type Props = {
  view: View;
  verdict?: Verdict;
  shown?: ReviewedVolley;
  onShow: (volley: ReviewedVolley) => void;
};

/** Each player's luck and aim once they are known, with a way to their best find and worst lapses, and what it all means. */
export function Summary({ view, verdict, shown, onShow }: Props): JSX.Element {
  const link = (
    sign: string,
    name: string,
    volley: ReviewedVolley,
    { shot }: ReviewedShot,
  ): JSX.Element => {
    const cell = formatCell(view.rules, shot.at);
    return (
      <button
        key={volley.start}
        aria-label={`${name}: ${cell}, ${describePlace(volley)}`}
        aria-pressed={volley === shown}
        onClick={() => onShow(volley)}
      >
        <Words>{sign + cell}</Words>
      </button>
    );
  };
  return (
    <div className="summary" role="region" aria-label="Summary" tabIndex={0}>
      {verdict &&
        PLAYERS.map((player) => {
          const performance = verdict.players[player];
          const { bestFind, worst } = performance;
          return (
            <div key={player} className={player}>
              <Words>{`${view.players[player].name}: ${describePerformance(performance)}`}</Words>
              <div className="moments">
                {bestFind && (
                  <span>Best find {link('★ ', 'Best find', bestFind.volley, bestFind.hit)}</span>
                )}
                {worst.length > 0 && (
                  <span>
                    Lapses{' '}
                    {worst.map((volley) => link('', 'Lapse', volley, costliestOf(volley.shots)))}
                  </span>
                )}
              </div>
            </div>
          );
        })}
      <p>{MEANINGS[0]}</p>
      <p>{MEANINGS[1]}</p>
      <p>
        The board shows the chances before the shot, in percent. A large ring is the shot, red if it
        hit, and a dashed cell was a better one.
      </p>
    </div>
  );
}
