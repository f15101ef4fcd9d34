import { expect, test } from '@jest/globals';
import { createRandom } from '../../src/domain/random.js';

test('a bound that does not divide the range favours no result', () => {
  const random = createRandom(1);
  const draws = Array.from({ length: 3000 }, () => random(3 * 2 ** 30));
  // A plain remainder would put half of the draws in the lowest third.
  expect(draws.filter((draw) => draw < 2 ** 30).length / draws.length).toBeCloseTo(1 / 3, 1);
});
