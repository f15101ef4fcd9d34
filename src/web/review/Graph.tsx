import type { JSX } from 'react';
import { PLAYERS, type PlayerId } from '../../domain/player.js';
import { reviewFrom, type ReviewedVolley } from '../../review/review.js';
import type { Verdict } from '../../review/verdict.js';

type Props = { volleys: readonly ReviewedVolley[]; verdict: Verdict };

/** A player's totals after the volley at a place in the match. */
type Point = { place: number; hits: number; expectedHits: number };

/** Each player's hits as the match went on, beside those to be expected, with a star on their best find. */
export function Graph({ volleys, verdict: { players } }: Props): JSX.Element {
  const top = Math.max(1, ...PLAYERS.flatMap((id) => [players[id].hits, players[id].expectedHits]));
  const x = (place: number): number => (100 * place) / Math.max(1, volleys.length - 1);
  const y = (hits: number): number => 100 - (100 * hits) / top;

  return (
    <div
      className="graph"
      role="img"
      aria-label="Each player's hits against those expected, shot by shot"
    >
      {PLAYERS.map((player) => {
        const points = totalsOf(player, volleys);
        const lineOf = (key: 'hits' | 'expectedHits'): string =>
          ['0,100', ...points.map((point) => `${x(point.place)},${y(point[key])}`)].join(' ');
        const find = points.find(
          ({ place }) => volleys[place] === players[player].bestFind?.volley,
        );
        return (
          <div key={player} className={player}>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
              <polyline className="expected" points={lineOf('expectedHits')} />
              <polyline points={lineOf('hits')} />
            </svg>
            {find && <b style={{ left: `${x(find.place)}%`, top: `${y(find.hits)}%` }}>★</b>}
          </div>
        );
      })}
      <small>
        <i /> hits <i className="expected" /> expected
      </small>
    </div>
  );
}

function totalsOf(player: PlayerId, volleys: readonly ReviewedVolley[]): Point[] {
  let [hits, expectedHits] = [0, 0];
  return volleys.flatMap((volley, place) => {
    if (volley.by !== player) return [];
    const own = reviewFrom([volley]);
    hits += own.hits;
    expectedHits += own.expectedHits;
    return { place, hits, expectedHits };
  });
}
