import { expect, test } from '@jest/globals';
import { standingsOf } from '../../src/arena/standings.js';
import { Tally } from '../../src/arena/tally.js';
import { createRandom } from '../../src/domain/random.js';

/** The standings after the games that `play` reports, each as a winner, a loser and anything special. */
function standingsAfter(count, play) {
  const tally = new Tally([...'abcdefgh'].slice(0, count));
  play((one, other, more) =>
    tally.add({
      seats: { p1: Math.min(one, other), p2: Math.max(one, other) },
      winner: one < other ? 'p1' : 'p2',
      hash: tally.played,
      ...more,
    }),
  );
  return standingsOf(tally);
}

/** From results such as "ab 8-0, bc 4-4". */
function standingsFrom(results, more = () => ({})) {
  const count = new Set(results.match(/[a-h]/g)).size;
  return standingsAfter(count, (add) => {
    for (const [, pair, won, lost] of results.matchAll(/(\w\w) (\d+)-(\d+)/g)) {
      const [a, b] = [...pair].map((name) => 'abcdefgh'.indexOf(name));
      for (let game = 0; game < won; game++) add(a, b, more(a, b));
      for (let game = 0; game < lost; game++) add(b, a, more(b, a));
    }
  });
}

const told = ({ standings }) =>
  standings.map(({ name, elo, unrated }) => `${name} ${unrated ?? Math.round(elo)}`);

test('three wins in four are 191 Elo', () => {
  expect(told(standingsFrom('ab 250-750'))).toEqual(['b 95', 'a -95']);
});

test.each([
  ['ab 0-8', 'b won every game; a lost every game'],
  ['ab 0-0', 'a played no game; b played no game'],
  ['ab 8-0, ac 8-0, bc 4-4', 'a won every game; b 0; c 0'],
  ['ab 8-0, ac 8-0, bc 8-0', 'a won every game; b had only one-sided results; c lost every game'],
  [
    'ab 4-4, cd 4-4, ac 0-8, ad 0-8, bc 0-8, bd 0-8',
    'c 0; d 0; a never beat a rated bot; b never beat a rated bot',
  ],
  ['ab 8-0, bc 8-0, ac 0-8', 'a 0; b 0; c 0'],
])('after %s, only what the games bound is rated', (results, expected) => {
  expect(told(standingsFrom(results)).join('; ')).toBe(expected);
});

test('a bot that never finishes a game is not tied to the field by a lucky win', () => {
  // It wins one game in which the other forfeits, and one in which the other resigns.
  const endings = (winner, loser) =>
    winner < 2 && loser < 2 ? { shots: 40 } : { forfeit: loser === 1 ? undefined : 'crash' };
  const result = standingsFrom('ab 50-50, ac 99-1, bc 99-1', endings);
  expect([told(result), result.tooClose]).toEqual([
    ['a 0', 'b 0', 'c forfeited, and finished no game'],
    [['a', 'b']],
  ]);
});

test.each([
  ['5-0', true],
  ['6-0', false],
  ['8-0', false],
  ['7-1', true],
  ['55-45', true],
  ['61-39', false],
  ['100000-0', false],
])('%s is too close to tell: %s', (score, isClose) => {
  expect(standingsFrom(`ab ${score}`).tooClose.length > 0).toBe(isClose);
});

test('repeats of a game neither narrow an interval nor tell two bots apart', () => {
  const repeated = (results) => standingsFrom(results, (winner) => ({ hash: winner }));
  expect(repeated('ab 50-50').standings[0].margin).toBe(
    standingsFrom('ab 1-1').standings[0].margin,
  );
  expect(repeated('ab 100-0').tooClose).toEqual([['a', 'b']]);
});

test.each([
  [[50, -50], 100],
  [[200, 30, 0, -230], 20],
  [[300, 290, 10, -600], 200],
  [[1000, 950, -1950], 100],
  [[1500, 50, 0, -50], 50],
  [[1000, 950, -950, -1000], 50],
  [[400, 350, -750], 100],
])(
  'with true ratings of %j and %i games a pair, the intervals hold 95 times in 100',
  (truth, games) => {
    const random = createRandom(1);
    const held = [];
    for (let contest = 0; contest < 600; contest++) {
      const { standings } = standingsAfter(truth.length, (add) => {
        for (const a of truth.keys()) {
          for (let game = 0; game < a * games; game++) {
            const b = game % a;
            if (random(1e9) < 1e9 / (1 + 10 ** ((truth[b] - truth[a]) / 400))) add(a, b);
            else add(b, a);
          }
        }
      });
      const rated = standings.filter(({ elo }) => elo !== null);
      const truthOf = ({ name }) => truth['abcdefgh'.indexOf(name)];
      const mean = rated.reduce((sum, each) => sum + truthOf(each), 0) / rated.length;
      held.push(...rated.map((each) => Math.abs(each.elo - truthOf(each) + mean) <= each.margin));
    }
    expect(held.length).toBeGreaterThanOrEqual(1200);
    expect(Math.abs(held.filter(Boolean).length / held.length - 0.95)).toBeLessThan(0.03);
  },
);
