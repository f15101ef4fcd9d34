import { Game } from '../dist/src/index.js';
import { chooseFleet } from '../dist/src/index.opponent.js';

/** Far from the small seeds on which the built-in opponent was tuned. */
const FIRST_LAYOUT = 1_000_000_000;

/** How many shots `strategy(view, round)` needs to sink the fleet that `hide(seed)` gives that round. */
export function shotsToWin(strategy, round, { rules = 'classic', hide } = {}) {
  const game = new Game({ rules });
  const seed = FIRST_LAYOUT + round;
  const fleet = hide?.(seed) ?? chooseFleet(rules, { level: 'easy', seed });
  game.placeFleet('p1', fleet);
  game.placeFleet('p2', fleet);

  // p2 only passes the time: it repeats p1's shots on the same layout, so it never finishes first.
  const targets = [];
  for (let echoed = 0; game.turn;) {
    if (game.turn === 'p1') targets.push(strategy(game.view('p1'), round));
    const shot = game.fire(game.turn, game.turn === 'p1' ? targets.at(-1) : targets[echoed++]);
    if (!shot.ok) throw new Error(shot.error.message);
  }
  return targets.length;
}

/** The mean number of shots over many classic layouts, with its standard error. */
export function score(strategy, rounds, hide) {
  const results = Array.from({ length: rounds }, (_, round) =>
    shotsToWin(strategy, round, { hide }),
  );
  results.sort((a, b) => a - b);
  const mean = results.reduce((sum, shots) => sum + shots) / rounds;
  const variance = results.reduce((sum, shots) => sum + (shots - mean) ** 2, 0) / (rounds - 1);
  return { mean, error: Math.sqrt(variance / rounds), median: results[rounds >> 1], results };
}
