import { Game, presets } from '../dist/src/index.js';
import { chooseFleet, chooseVolley, oddsOf } from '../dist/src/index.opponent.js';
import { median, report } from './report.js';

const MATCHES = 3;
const fleetOf = (ships, lengths) =>
  Array.from({ length: ships }, (_, ship) => lengths[ship % lengths.length]);
const range = (least, most) => Array.from({ length: most - least + 1 }, (_, step) => least + step);
const GERMAN = presets.german.fleet.map(({ length }) => length);

/** Rules, and the numbers of random shots after which to ask. */
const LARGE = {
  '26×26, 10 long ships apart': [
    { rows: 26, columns: 26, fleet: fleetOf(10, range(18, 26)), touching: 'never' },
    [0, 50, 200],
  ],
  '20×20, 40 ships apart': [
    { rows: 20, columns: 20, fleet: fleetOf(40, GERMAN), touching: 'never' },
    [0, 70],
  ],
  '50×50, 100 ships': [{ rows: 50, columns: 50, fleet: fleetOf(100, range(2, 10)) }, [0, 1200]],
  '100×100, 100 ships': [
    { rows: 100, columns: 100, fleet: fleetOf(100, range(2, 5)) },
    [0, 500, 2000],
  ],
  '100×100, 100 long ships': [
    { rows: 100, columns: 100, fleet: fleetOf(100, range(10, 30)) },
    [0, 100],
  ],
};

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

/** There are no odds if the view is too hard. */
function timed(view, seed) {
  const start = performance.now();
  try {
    return { odds: oddsOf(view, { seed }).flat(), ms: performance.now() - start };
  } catch (error) {
    if (error.code !== 'too-hard') throw error;
    return { ms: performance.now() - start };
  }
}

function reportLarge(label, rules, moments) {
  let shots = 0;
  for (const view of viewsIn(rules, 1, 'easy')) {
    if (moments.includes(shots)) {
      const [a, b] = [1, 2].map((seed) => timed(view, seed));
      const gaps = a.odds && b.odds?.map((chance, cell) => Math.abs(chance - a.odds[cell]));
      const note = gaps
        ? `(two seeds differ by ${Math.max(...gaps).toFixed(3)} at most)`
        : '(too hard)';
      report(`${label}, ${shots} shots: s`, Math.max(a.ms, b.ms) / 1000, { atMost: 10 }, note);
    }
    if (shots++ === moments.at(-1)) return;
  }
}

export function run() {
  console.log(`oddsOf, over every position of ${MATCHES} matches between two of hard`);
  for (const preset of Object.keys(presets)) {
    const times = Array.from({ length: MATCHES }, (_, match) => [...viewsIn(preset, match + 1)])
      .flat()
      .map((view) => timed(view, 1))
      .map(({ odds, ms }) => (odds ? ms : Infinity));
    if (preset === 'classic') report('classic: ms at the median', median(times), { atMost: 100 });
    report(`${preset}: ms at most`, Math.max(...times), { atMost: 1000 });
  }
  console.log('\noddsOf on large boards, after random shots');
  for (const [label, [rules, moments]] of Object.entries(LARGE)) reportLarge(label, rules, moments);
}
