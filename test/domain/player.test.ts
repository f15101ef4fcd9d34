import { expect, test } from '@jest/globals';
import { distinct } from '../../src/domain/player.js';

test('two names must differ in more than case and spacing', () => {
  const isTaken = (p2) => distinct({ p1: 'Ada King', p2 }).ok;
  expect(['ADA  king', 'Ada Kingsley'].map(isTaken)).toEqual([false, true]);
});
