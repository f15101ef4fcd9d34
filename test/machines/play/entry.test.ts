import { expect, test } from '@jest/globals';
import { sequelOf } from '../../../machines/play/entry.js';

const kept = (id, time, summary, kind = 'local') => ({ id, time, entry: { kind, summary } });

test("a finished match's sequel is the furthest one played since, from a score that counts it", () => {
  const matches = [
    kept('first', 2, { winner: 'p1' }),
    kept('second', 3, { winner: 'p2', score: { p1: 1, p2: 0 } }),
    kept('third', 4, { winner: null, score: { p1: 1, p2: 1 } }, 'remote'),
    kept('older', 1, { winner: null, score: { p1: 5, p2: 5 } }),
    kept('other', 5, { winner: null, score: { p1: 5, p2: 5 }, computer: 'easy' }),
  ];
  const ids = ['first', 'second', 'third', 'older', 'deleted'];
  expect(ids.map((id) => sequelOf(id, matches)?.id).join()).toBe('third,third,,,');
});
