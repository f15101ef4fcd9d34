import { writeFileSync } from 'node:fs';
import { chooseShot } from '../dist/src/opponent/index.js';
import { score, shotsToWin } from '../examples/score.js';
import { plot } from './plot.js';
import { report } from './report.js';

const ROUNDS = 10_000;
const PROGRESS_EVERY = 1000;

// Random fire needs 17 × 101 ÷ 18 = 95.39 shots; three standard errors either side check the harness.
const TARGETS = {
  easy: { atLeast: 95.24, atMost: 95.54 },
  medium: { atMost: 52 },
  hard: { atMost: 44.3 },
};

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

export function run() {
  console.log(`Mean shots to sink a classic fleet, over ${ROUNDS} layouts`);
  const curves = {};
  for (const [level, target] of Object.entries(TARGETS)) {
    const { strategy, perShot } = timed(level);
    const { mean, error, median, results } = score(strategy, ROUNDS, (round) => {
      if (round % PROGRESS_EVERY === 0)
        process.stderr.write(`  ${level} ${(100 * round) / ROUNDS}%\r`);
    });
    curves[level] = results;
    report(level, mean, target, `(± ${error.toFixed(2)}, median ${median})`);
    if (level === 'hard') report('hard: ms a shot on 10×10', perShot(), { atMost: 1 });
  }

  const large = timed('hard');
  shotsToWin(large.strategy, 0, { rows: 100, columns: 100 });
  report('hard: ms a shot on 100×100', large.perShot(), { atMost: 50 });
  writeFileSync('docs/charts/opponent.svg', plot(curves));
}
