import { expect, test } from '@jest/globals';
import { createRandom, deriveSeed, draw, shuffled } from '../../src/domain/random.js';

test('a bound that does not divide the range favours no result', () => {
  const random = createRandom(1);
  const draws = Array.from({ length: 3000 }, () => random(3 * 2 ** 30));
  // A plain remainder would put half of the draws in the lowest third.
  expect(draws.filter((draw) => draw < 2 ** 30).length / draws.length).toBeCloseTo(1 / 3, 1);
});

test('a seed gives the draws and the shuffle that it gave in the first release', () => {
  const random = createRandom(1, 2.5);
  expect([random(2 ** 32), random(2 ** 32), random(1000)]).toEqual([366955412, 556135449, 378]);
  expect(shuffled([1, 2, 3, 4, 5, 6], random)).toEqual([3, 2, 6, 1, 4, 5]);
  expect(random(1000)).toBe(331);
});

test('an index is drawn in proportion to its weight, and never without any', () => {
  const random = createRandom(1);
  const draws = Array.from({ length: 2000 }, () => draw([1, 0, 3], random));
  expect(draws.filter((index) => index === 2).length / draws.length).toBeCloseTo(0.75, 1);
  expect([draws.includes(1), draw([0], random)]).toEqual([false, -1]);
});

test('each list of keys has a seed of its own', () => {
  const seeds = [[1], [1], [1, 0], [0, 1]].map((keys) => deriveSeed(...keys));
  expect(seeds.map((seed) => seeds.indexOf(seed))).toEqual([0, 0, 2, 3]);
});
