import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { formatWithinLimit } from '../../src/game/record.js';
import { Game } from '../../src/index.js';
import { across, duel, fireAll, savedAgain, valueOf } from '../support/moves.js';

const FORMAT_1 = readFileSync('test/fixtures/format-1.json', 'utf8');
const edited = (change) => JSON.stringify({ ...JSON.parse(FORMAT_1), ...change });

test('a format 1 record opens whole', () => {
  const game = valueOf(Game.load(FORMAT_1));
  expect(game.rules).toMatchObject({ rows: 4, columns: 6, touching: 'never', turn: 'againOnHit' });
  expect(game.shots.map(({ by, outcome }) => `${by} ${outcome}`).join(', ')).toBe(
    'p2 hit, p2 miss, p1 hit, p1 sunk, p1 miss',
  );
  expect([game.turn, game.view().players.p2.name]).toEqual(['p2', 'Bo']);
  expect(game.save()).toBe(savedAgain(FORMAT_1));
});

test('a format 2 record opens whole', () => {
  const text = readFileSync('test/fixtures/format-2.json', 'utf8');
  const game = valueOf(Game.load(text));
  expect(game.rules).toMatchObject({ turn: 'salvo', hits: 'named', notation: 'cyrillic' });
  expect(game.shots.map(({ by, at, ship }) => [by, at.row, at.column, ship])).toEqual([
    ['p1', 0, 1, 'Cruiser'],
    ['p1', 3, 5, undefined],
    ['p2', 2, 0, 'Destroyer'],
  ]);
  expect(game.view()).toMatchObject({ winner: 'p1', resigned: 'p2' });
  expect(game.save()).toBe(savedAgain(text));
});

test('a record is written in the newest format, whatever its rules', () => {
  expect(JSON.parse(new Game().save()).format).toBe(3);
});

test('a saved match with invisible names opens, replays and has a rematch', () => {
  const text = readFileSync('test/fixtures/format-1-invisible.json', 'utf8');
  const game = valueOf(Game.load(text));
  expect([game.save(), game.replay(0).save()]).toEqual([savedAgain(text), savedAgain(text)]);
  expect(game.rematch().view().players.p1).toMatchObject({
    name: '\u200b',
    ships: [{ name: '\u2060' }],
  });
});

test('a record of exactly the limit opens', () => {
  expect(valueOf(Game.load(FORMAT_1.padEnd(1_000_000))).save()).toBe(savedAgain(FORMAT_1));
});

test("after a shot, a save and a load it is still the other player's turn", () => {
  expect(valueOf(Game.load(fireAll(duel(), 'A1').save())).turn).toBe('p2');
});

test.each([
  ['a byte-order mark', `\ufeff${FORMAT_1}`],
  [
    'words in capitals',
    FORMAT_1.replace(/never|vertical|againOnHit/g, (word) => word.toUpperCase()),
  ],
  ['CRLF', FORMAT_1.replaceAll('\n', '\r\n')],
  ['lower-case cells', FORMAT_1.replace(/"[A-D]\d"/g, (cell) => cell.toLowerCase())],
  ["an adapter's meta", edited({ meta: { anything: [1] } })],
])('a record loads with %s', (_, text) => {
  expect(valueOf(Game.load(text)).save()).toBe(savedAgain(FORMAT_1));
});

test.each([
  ['is empty', ' \n'],
  ['is cut short', FORMAT_1.slice(0, 200)],
  ['is not a JSON object', '7'],
  ['larger than the limit of 1 MB', FORMAT_1.padEnd(1_000_001)],
  ['larger than the limit of 1 MB', edited({ meta: { note: '海'.repeat(400_000) } })],
  ['format 4, which is newer', '{ "format": 4 }'],
  ['is wrong at format', edited({ format: 1.5 })],
  ['is wrong at format', edited({ format: 0 })],
  ['must be text, but it is missing', undefined],
  [
    'wrong at resigned: The match is over',
    edited({ shots: 'A1 A2 A3 C1 D1'.split(' '), resigned: 'p1' }),
  ],
  ['has no "format" field', '{}'],
  ['unknown field, "rules.salvo"', FORMAT_1.replace('"rows"', '"salvo": true, "rows"')],
  ['unknown field, "fleets.p1.0.to"', FORMAT_1.replace('"from"', '"to": "C1", "from"')],
  ['has no "shots" field', edited({ shots: undefined })],
  ['wrong at first: it must be "p1" or "p2", not "p3"', edited({ first: 'p3' })],
  ['wrong at shots.1: it must be text, not 7', edited({ shots: ['A1', 7] })],
  ['wrong at rules: A board has 1 to 100 rows', FORMAT_1.replace('"rows": 4', '"rows": 400')],
  ['wrong at names:', edited({ names: { p1: '\x1b[2J', p2: 'Bo' } })],
  [
    'wrong at fleets.p2: The Cruiser does not fit',
    edited({ fleets: { p1: [], p2: [across('Cruiser', 'A6')] } }),
  ],
  ['wrong at shot 1: Nobody can fire', edited({ fleets: { p1: [], p2: [] } })],
  ['wrong at shot 2: A1 has already been fired at', edited({ shots: ['A1', 'A1'] })],
  ['wrong at shot 6: The match is over', edited({ shots: 'A1 A2 A3 C1 D1 D6'.split(' ') })],
])('a record is refused because it %s', (cause, text) => {
  expect(Game.load(text).error).toMatchObject({
    code: 'invalid-record',
    message: expect.stringContaining(cause),
  });
});

test('the longest match on the largest board fits within the limit (slow)', () => {
  const game = new Game({ rules: { rows: 100, columns: 100, fleet: Array(100).fill(100) } });
  for (const player of ['p1', 'p2']) valueOf(game.placeRandomly(player, { seed: 1 }));
  for (const cell of game.targets()) ['p1', 'p2'].forEach((player) => game.fire(player, cell));
  expect(valueOf(Game.load(game.save())).shots).toHaveLength(19_999);
});

test('a record whose meta would swell past the limit is written tightly, or not at all', () => {
  const game = fireAll(duel(), 'A1');
  const write = (meta) => formatWithinLimit({ ...game.record(), meta });
  const nest = (depth, core) => JSON.parse(`${'['.repeat(depth)}${core}${']'.repeat(depth)}`);
  expect(valueOf(write({ none: null }))).toContain('"meta": { "none": null }');
  expect(valueOf(write(undefined))).toBe(game.save());
  expect(valueOf(Game.load(valueOf(write(nest(600, Array(900).fill('[]')))))).save()).toBe(
    game.save(),
  );
  for (const meta of [nest(100_000, ''), 'x'.repeat(1_000_000)]) {
    expect(write(meta).error.message).toBe(
      'The record would be too large or too deeply nested to open again.',
    );
  }
});

test.each([
  ['{\n"shots": ["A1",\n]\n}', 'has a stray comma on line 2'],
  ['\ufeff\r\n{\r\n"a": [], "b": {},\r\n}', 'has a stray comma on line 3'],
  ['{\n"a": 1\n"b": 2\n}', 'is not JSON, from line 3'],
  ['{\n"a": [1,, 2]\n}', 'is not JSON, from line 2'],
  ['{\n1: "B7"\n}', 'is not JSON, from line 2'],
  ['{\n"from": B7\n}', 'is not JSON, from line 2'],
  ['{}\n,', 'is not JSON, from line 2'],
  ['Carrier at B7', 'is not JSON, from line 1'],
])('%j is refused with its line, and nothing of it is quoted', (text, fault) => {
  expect(Game.load(text).error.message).toBe(`The record ${fault}.`);
});

test('a record that is cut at any character is said to be cut short', () => {
  const text = FORMAT_1.trim();
  const messages = Array.from(
    text.slice(1),
    (_, index) => Game.load(text.slice(0, index + 1)).error.message,
  );
  expect([...new Set(messages)]).toEqual(['The record is cut short.']);
});
