import { expect, test } from '@jest/globals';
import { rate } from '../../src/arena/rating.js';
import { createRandom } from '../../src/domain/random.js';

test('three wins in four are about 190 Elo, and a clean sweep is finite', () => {
  const [upper, lower] = rate([
    [0, 7500],
    [2500, 0],
  ]).elo;
  expect([upper - lower, upper + lower].map((elo) => Math.abs(Math.round(elo)))).toEqual([191, 0]);
  const sweep = rate([
    [0, 1e6, 1e6],
    [0, 0, 1e6],
    [0, 0, 0],
  ]);
  expect([...sweep.elo, sweep.margin(0), sweep.margin(0, 2)].every(Number.isFinite)).toBe(true);
  expect(sweep.elo).toEqual(sweep.elo.toSorted((a, b) => b - a));
});

test.each([
  [[50, -50], 100],
  [[200, 30, 0, -230], 20],
  [[300, 290, 10, -600], 200],
])(
  'with true ratings of %j and %i games a pair, the intervals hold 95 times in 100',
  (truth, games) => {
    const [random, contests] = [createRandom(1), 600];
    const held = { rating: 0, difference: 0 };
    for (let contest = 0; contest < contests; contest++) {
      const wins = truth.map(() => truth.map(() => 0));
      for (const a of truth.keys()) {
        for (let game = 0; game < a * games; game++) {
          const b = game % a;
          if (random(1e9) < 1e9 / (1 + 10 ** ((truth[b] - truth[a]) / 400))) wins[a][b]++;
          else wins[b][a]++;
        }
      }
      const { elo, margin } = rate(wins);
      held.rating +=
        truth.filter((rating, a) => Math.abs(elo[a] - rating) <= margin(a)).length / truth.length;
      held.difference += Math.abs(elo[0] - elo[1] - truth[0] + truth[1]) <= margin(0, 1);
    }
    for (const count of Object.values(held))
      expect(Math.abs(count / contests - 0.95)).toBeLessThan(0.03);
  },
);
