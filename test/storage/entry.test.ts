import { expect, test } from '@jest/globals';
import { identityOf, storedEntry, sequelOf } from '../../src/storage/entry.js';

const kept = (series, played) => storedEntry({ series, summary: { score: { p1: played, p2: 0 } } });

test("a match's sequel is the furthest one of its series", () => {
  const matches = [kept('a', 0), kept('a', 2), kept('a', 1), kept('b', 5)];
  expect(matches.map(({ entry }) => sequelOf(matches, identityOf(entry)))).toEqual([
    matches[1],
    undefined,
    matches[1],
    undefined,
  ]);
});
