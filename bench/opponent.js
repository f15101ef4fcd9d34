import { writeFileSync } from 'node:fs';
import { Board, presets } from '../dist/src/index.js';
import { chooseFleet, chooseShot } from '../dist/src/index.opponent.js';
import { cornerTrick, inCorners, onBorder, touchingBorder, worstLayout } from './hiding.js';
import { fitToPeople } from './people.js';
import { plot } from './plot.js';
import { report } from './report.js';
import { score, shotsToWin } from './score.js';

const UNIFORM_ROUNDS = 25_000;
const OTHER_ROUNDS = 4000;
const SEARCH = { climbs: 3, steps: 300, rounds: 12 };
const FLEETS = 50_000;

// Random fire needs 17 × 101 ÷ 18 = 95.39 shots; three standard errors either side check the harness.
const UNIFORM_TARGETS = {
  easy: { atLeast: 95.29, atMost: 95.49 },
  medium: { atMost: 52 },
  hard: { atMost: 44.1 },
  expert: { atMost: 44.6 },
};

const TRICKS = [
  ['wholly on the border', onBorder, 32],
  ['touching the border', touchingBorder, 46.5],
  ['in the corners', inCorners, 42],
  ['the corner trick', cornerTrick, 42],
];

function timed(level) {
  const clock = { milliseconds: 0, shots: 0 };
  const strategy = (view, seed) => {
    const start = performance.now();
    const shot = chooseShot(view, { level, seed });
    clock.milliseconds += performance.now() - start;
    clock.shots++;
    return shot;
  };
  return { strategy, perShot: () => clock.milliseconds / clock.shots };
}

function reportMean(label, strategy, rounds, hide, target) {
  const { mean, error, median, results } = score(strategy, rounds, hide);
  report(label, mean, target, `(± ${error.toFixed(2)}, median ${median})`);
  return results;
}

function reportWorst(level, target) {
  // The search uses seeds of its own, so that the layout is scored afresh, free of the search's luck.
  const trial = (view, round) => chooseShot(view, { level, seed: -1 - round });
  const layout = worstLayout((next) => score(trial, SEARCH.rounds, () => next).mean, SEARCH);
  reportMean(
    `${level}: the worst layout found`,
    timed(level).strategy,
    OTHER_ROUNDS,
    () => layout,
    target,
  );
  console.log(
    `    ${layout.map(({ from, orientation }) => `${from} ${orientation[0]}`).join(', ')}`,
  );
}

function reportOccupancy() {
  const counts = Array(100).fill(0);
  for (let seed = 0; seed < FLEETS; seed++) {
    const { fleet } = chooseFleet('classic', { level: 'expert', seed }).reduce(
      (board, placement) => Board.place(board, placement).value,
      Board.create(presets.classic),
    );
    for (const { row, column } of fleet.ships.flatMap(({ cells }) => cells))
      counts[row * 10 + column]++;
  }
  report("expert's fleet: emptiest cell, %", (100 * Math.min(...counts)) / FLEETS, { atLeast: 15 });
  report("expert's fleet: fullest cell, %", (100 * Math.max(...counts)) / FLEETS, { atMost: 19 });
}

export function run() {
  console.log(`Mean shots to sink a classic fleet, over ${UNIFORM_ROUNDS} uniform layouts`);
  const curves = {};
  for (const [level, target] of Object.entries(UNIFORM_TARGETS)) {
    const [small, large] = [timed(level), timed(level)];
    curves[level] = reportMean(level, small.strategy, UNIFORM_ROUNDS, undefined, target);
    if (level !== 'hard' && level !== 'expert') continue;
    shotsToWin(large.strategy, 0, { rules: { rows: 100, columns: 100 } });
    const [classic, largest] = level === 'hard' ? [1, 50] : [5, 100];
    report(`${level}: ms a shot on 10×10`, small.perShot(), { atMost: classic });
    report(`${level}: ms a shot on 100×100`, large.perShot(), { atMost: largest });
  }
  // The curve for `hard` would lie under the expert's.
  const { easy, medium, expert } = curves;
  writeFileSync('docs/charts/opponent.svg', plot({ easy, medium, expert }));

  console.log(`\nAgainst fleets drawn as people place them, over ${UNIFORM_ROUNDS} layouts`);
  const people = fitToPeople();
  report("the worst cell's gap to the counts, points", 100 * people.gap, { atMost: 0.5 });
  reportMean('hard', timed('hard').strategy, UNIFORM_ROUNDS, people.hide, {});
  reportMean('expert', timed('expert').strategy, UNIFORM_ROUNDS, people.hide, { atMost: 44.7 });

  console.log(`\nAgainst fleets hidden on purpose, over ${OTHER_ROUNDS} rounds`);
  for (const [name, hide, atMost] of TRICKS) {
    reportMean(`hard: ${name}`, timed('hard').strategy, OTHER_ROUNDS, hide, {});
    reportMean(`expert: ${name}`, timed('expert').strategy, OTHER_ROUNDS, hide, { atMost });
  }
  reportWorst('hard', {});
  reportWorst('expert', { atMost: 57 });
  reportOccupancy();
}
