import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { matchesOf } from '../../src/storage/entry.js';
import { openEntry } from '../../src/storage/entryText.js';
import { duel, fireAll, valueOf } from '../support/moves.js';
import { Browser } from '../support/store.js';

/** What a browser held after some play with release 2.0.0, which listed three of its matches twice. */
const RELEASED = Object.fromEntries(
  Object.entries(JSON.parse(readFileSync('test/fixtures/storage-2.0.0.json', 'utf8'))).map(
    ([key, text]) => [key.replace('battleship:/:', ''), text],
  ),
);
const OLD_ENTRIES = Object.entries(RELEASED)
  .filter(([name]) => name.startsWith('match:'))
  .map(([, text]) => JSON.parse(text).match);

/** Each series in one line: its players, and the score, the phase and the shots of each match. */
function seriesIn(store) {
  const all = new Set(store.list().map(({ entry }) => entry.series));
  return [...all]
    .map((series) => matchesOf(store.list(), series).map(({ id }) => store.get(id).summary))
    .map((matches) =>
      [
        Object.values(matches[0].names),
        ...matches.map(({ score, phase, shots }) => `${score.p1}-${score.p2} ${phase} ${shots}`),
      ].join('; '),
    )
    .sort();
}

const MIGRATED = [
  'Ada,Bo; 0-0 won 0; 1-0 won 0; 1-2 inProgress 0',
  'Ada,Computer; 0-0 won 0; 0-1 won 0; 0-2 setup 0',
  'Ada,Player 2; 0-0 won 0; 0-1 inProgress 4',
  'Di,Player 2; 0-0 setup 0',
];

test('all that 2.0.0 stored opens whole, and the rows that it doubled become one', () => {
  const browser = new Browser(RELEASED);
  const store = browser.tab();
  const moved = store.migrate();
  expect([OLD_ENTRIES.length, seriesIn(store)]).toEqual([13, MIGRATED]);

  const { seat, pending } = OLD_ENTRIES.find((entry) => entry.pending);
  const { invitation, joinKey } = OLD_ENTRIES.find((entry) => entry.joinKey);
  const { record } = OLD_ENTRIES.find((entry) => entry.record?.includes('draft'));
  expect(store.list().map(({ entry }) => entry)).toEqual(
    expect.arrayContaining(
      [{ seat, pending }, { invitation, joinKey }, { record }].map(expect.objectContaining),
    ),
  );
  // The match that was open was only being watched.
  expect(store.get(moved.get(RELEASED.open)).seat).toEqual(seat);
  expect([...browser.texts.keys()].filter((name) => name.startsWith('match:'))).toEqual([]);
});

test('with any room for the move, or none, every match is listed once and none is lost', () => {
  for (let spare = -1000; spare < 3000; spare += 250) {
    const browser = new Browser(RELEASED);
    browser.room = spare < 0 ? 0 : browser.used + spare;
    for (let visits = 0; visits < 3; visits++) {
      const store = browser.tab();
      store.migrate();
      expect([spare, seriesIn(store)]).toEqual([spare, MIGRATED]);
      if (visits === 1) browser.room = Infinity;
    }
  }
});

test('a match that is deleted before it could be moved stays deleted', () => {
  const browser = new Browser(RELEASED);
  browser.room = 0;
  const [first, second] = [browser.tab(), browser.tab()];
  first.migrate();
  for (const { id, entry } of first.list()) if (entry.summary.names.p2 === 'Bo') first.remove(id);
  second.migrate();
  expect(seriesIn(second)).toEqual(MIGRATED.slice(1));
});

test.each([
  ['goes further', 'A1 B1 C1', [3], []],
  ['lags behind', 'A1', [2], ['played']],
  ['goes another way', 'A1 B2', [2, 2], ['raced']],
])('a tab that has missed the news and %s loses no shot', (_, cells, kept, told) => {
  const browser = new Browser();
  const [tab, other] = [browser.tab(), browser.tab()];
  const after = (shots) => valueOf(openEntry(fireAll(duel(), shots).save()));
  const heard = [];
  browser.isDeaf = true;
  tab.watch((conflicts) => heard.push(...conflicts.map(({ how }) => how)));
  other.put(after('A1 B1'));
  tab.put(after(cells));
  expect([other.list().map(({ entry }) => entry.summary.shots), heard]).toEqual([kept, told]);
});
