import type { JSX } from 'react';
import { PLAYERS, type PlayerId } from '../../domain/player.js';
import { Rules } from '../../domain/rules.js';
import { sum } from '../../opponent/heat.js';
import type { ReviewedVolley } from '../../review/review.js';
import type { Verdict } from '../../review/verdict.js';
import { counted, tally } from '../../table/words.js';

type Props = { rules: Rules; volleys: readonly ReviewedVolley[]; verdict: Verdict };

/** The race: each player's hits as the match went on, up to those that win it, with a star on their best find. */
export function Graph({ rules, volleys, verdict: { players } }: Props): JSX.Element {
  const goal = sum(rules.fleet.map(({ length }) => length));
  const x = (place: number): number => (100 * place) / Math.max(1, volleys.length - 1);
  const y = (hits: number): number => 100 - (100 * hits) / goal;

  return (
    <div
      className="graph"
      role="img"
      aria-label={`Each player's hits, turn by turn, of the ${goal} that win`}
    >
      <small className="goal">{`${counted(goal, 'hit')} to win`}</small>
      <small className="none">0</small>
      {PLAYERS.map((player) => {
        const totals = hitsAfterEach(volleys, player);
        const line = totals.map((hits, place) => `${x(place)},${y(hits)}`);
        const find = volleys.findIndex((volley) => volley === players[player].bestFind?.volley);
        return (
          <div key={player} className={player}>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
              <polyline points={['0,100', ...line].join(' ')} />
            </svg>
            {find >= 0 && <b style={{ left: `${x(find)}%`, top: `${y(totals[find])}%` }}>★</b>}
          </div>
        );
      })}
    </div>
  );
}

function hitsAfterEach(volleys: readonly ReviewedVolley[], player: PlayerId): number[] {
  let hits = 0;
  return volleys.map(
    ({ shots }) =>
      (hits += tally(
        shots.map(({ shot }) => shot),
        player,
      ).hits),
  );
}
