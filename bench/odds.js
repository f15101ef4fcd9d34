import { Game, presets } from '../dist/src/index.js';
import { chooseFleet, chooseVolley, oddsOf } from '../dist/src/opponent/index.js';
import { median, report } from './report.js';

const MATCHES = 3;
const HUGE = {
  rows: 100,
  columns: 100,
  fleet: Array.from({ length: 100 }, (_, ship) => 2 + (ship % 4)),
};
const HUGE_SHOTS = [0, 500, 2000];

/** Player 1's view before each of their turns in a match between two of a level. */
function* viewsIn(rules, seed, level = 'hard') {
  const game = new Game({ rules });
  for (const player of ['p1', 'p2'])
    game.placeFleet(player, chooseFleet(rules, { seed: player === 'p1' ? seed : -seed }));
  while (game.turn) {
    const view = game.view(game.turn);
    if (game.turn === 'p1') yield view;
    game.fireVolley(game.turn, chooseVolley(view, { level, seed }));
  }
}

function timed(view, seed) {
  const start = performance.now();
  const odds = oddsOf(view, { seed }).flat();
  return { odds, ms: performance.now() - start };
}

function reportHuge(label, rules, level) {
  let shots = 0;
  for (const view of viewsIn(rules, 1, level)) {
    if (HUGE_SHOTS.includes(shots)) {
      const [a, b] = [1, 2].map((seed) => timed(view, seed));
      const gaps = a.odds
        .map((chance, cell) => Math.abs(chance - b.odds[cell]))
        .sort((x, y) => x - y);
      const [most, all] = [0.99 * gaps.length, -1].map((at) => gaps.at(at).toFixed(3));
      const note = `(two seeds differ by ${most} in 99% of cells, and ${all} at most)`;
      report(`${label}, ${shots} shots: s`, a.ms / 1000, { atMost: 10 }, note);
    }
    if (shots++ === HUGE_SHOTS.at(-1)) return;
  }
}

export function run() {
  console.log(`oddsOf, over every position of ${MATCHES} matches between two of hard`);
  for (const preset of Object.keys(presets)) {
    const times = Array.from({ length: MATCHES }, (_, match) => [...viewsIn(preset, match + 1)])
      .flat()
      .map((view) => timed(view, 1).ms);
    if (preset === 'classic') report('classic: ms at the median', median(times), { atMost: 100 });
    report(`${preset}: ms at most`, Math.max(...times), { atMost: 1000 });
  }
  console.log('\noddsOf on 100×100, with 100 ships');
  reportHuge('hard', HUGE, 'hard');
  reportHuge('random fire', HUGE, 'easy');
  reportHuge('medium, in silence', { ...HUGE, sinking: 'silent' }, 'medium');
}
