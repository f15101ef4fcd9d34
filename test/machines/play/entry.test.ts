import { expect, test } from '@jest/globals';
import { sequelOf } from '../../../machines/play/entry.js';

const kept = (id, played, fields) => ({
  id,
  entry: { kind: 'local', summary: { score: { p1: played, p2: 0 } }, ...fields },
});

test("a match's sequel is the furthest one that has its series' id", () => {
  const matches = [
    kept('first', 0, { series: 'a' }),
    kept('second', 1, { series: 'a' }),
    kept('third', 2, { series: 'a' }),
    kept('alike', 5, { series: 'b' }),
    kept('without', 0),
    kept('also without', 1),
    kept('archived', 0, { origin: 'c' }),
    kept('online', 1, { kind: 'remote', id: 'c' }),
  ];
  expect(matches.map((each) => sequelOf(each, matches)?.id).join()).toBe('third,third,,,,,online,');
});
