import { isSameGame, parseSavedRules, presetOf } from '../../src/domain/rules.js';
import { shotsDue } from '../../src/domain/shot.js';
import { expect, test } from '@jest/globals';
import { Coordinate, presets, Rules } from '../../src/index.js';
import { parseLengths } from '../../src/table/inputReader.js';
import { JUNK, valueOf, verdictOf } from '../support/moves.js';

const namesOf = (fleet) => valueOf(Rules.create({ fleet })).fleet.map((ship) => ship.name);

test.each([
  ['classic', '5,4,3,3,2', 'allowed', 'alternate'],
  ['house', '5,4,3,3,2', 'never', 'alternate'],
  ['duel', '3', 'allowed', 'alternate'],
  ['russian', '4,3,3,2,2,2,1,1,1,1', 'never', 'againOnHit'],
  ['german', '5,4,4,3,3,3,2,2,2,2', 'never', 'againOnHit'],
])('%s is %s on 10×10, touching %s, turn %s', (name, lengths, touching, turn) => {
  const rules = valueOf(Rules.create(name.toUpperCase()));
  expect(rules).toMatchObject({ rows: 10, columns: 10, touching, turn });
  expect(rules.fleet.map((ship) => ship.length).join()).toBe(lengths);
  expect(valueOf(Rules.create({ ...rules }))).toEqual(presets[name]);
});

test('box names hits, salvo adds its turn rule, and a default rule is left out', () => {
  expect(presets.box).toStrictEqual({ ...presets.classic, hits: 'named' });
  expect(presets.salvo).toStrictEqual({ ...presets.box, turn: 'salvo' });
  const spelledOut = valueOf(Rules.create({ hits: 'unnamed', notation: 'rowLetters' }));
  expect(Object.keys(spelledOut).join()).toBe('rows,columns,fleet,touching,turn');
});

test('what is left out is classic', () => {
  expect(valueOf(Rules.create())).toBe(presets.classic);
  expect(valueOf(Rules.create({ rows: 8, turn: undefined }))).toEqual({
    ...presets.classic,
    rows: 8,
  });
});

test('bare lengths get distinct names, also beside named ships', () => {
  expect(namesOf([7, 4, 3, 3])).toEqual(['Dreadnought', 'Battleship', 'Cruiser 1', 'Cruiser 2']);
  expect(namesOf([3, { name: 'cruiser', length: 2 }])).toEqual(['Cruiser 1', 'cruiser']);
  expect(namesOf([3, 3, { name: 'Cruiser 1', length: 2 }])).toEqual([
    'Cruiser 2',
    'Cruiser 3',
    'Cruiser 1',
  ]);
});

test('a name is any text of up to 40 characters', () => {
  const names = ['🚢'.repeat(40), '<b>Ægir</b>', '__proto__', '戦艦', '👩‍✈️'];
  expect(namesOf(names.map((name) => ({ name, length: 1 })))).toEqual(names);
});

test.each([
  [{ rows: 0 }, '1 to 100 rows, not 0'],
  [{ columns: 101 }, '1 to 100 columns, not 101'],
  [{ rows: '8' }, 'not "8"'],
  [{ size: 8 }, 'no rule called "size"'],
  [{ fleet: [] }, '1 to 100 ships'],
  [{ fleet: Array(101).fill(1) }, '1 to 100 ships'],
  [{ fleet: [2.5] }, 'whole number'],
  [{ fleet: [0] }, 'whole number'],
  [{ fleet: [{ length: 2 }] }, 'must be text'],
  [{ fleet: [{ name: ' ', length: 2 }] }, 'cannot be empty'],
  [{ fleet: [{ name: 'x'.repeat(41), length: 2 }] }, 'at most 40'],
  [{ fleet: [{ name: 'a\x1b[0m', length: 2 }] }, 'control characters'],
  [{ fleet: ['Raft', 'RAFT'].map((name) => ({ name, length: 2 })) }, 'Two ships are called "RAFT"'],
  [{ touching: 'sometimes' }, 'allowed, corners, never'],
  [{ turn: 'broadside' }, 'The turn rule must be one of alternate, againOnHit, salvo'],
  [{ hits: true }, 'The hits rule must be one of unnamed, named'],
  [{ notation: 'greek' }, 'The notation must be one of rowLetters, columnLetters, cyrillic'],
  [{ fleet: [{ name: 'Raft' }] }, 'from 1 up, but it is missing'],
  [{ fleet: [{ name: '\u200b', length: 2 }] }, "A ship's name cannot be made only of invisible"],
  [{ sinking: 'loud' }, 'The sinking rule must be one of announced, silent'],
  ['constructor', 'classic, house, duel, russian, german'],
])('invalid rules are refused with the cause (%#)', (input, cause) => {
  expect(Rules.create(input).error).toMatchObject({
    code: 'invalid-rules',
    message: expect.stringContaining(cause),
  });
});

test('junk in any field is invalid', () => {
  for (const field of ['rows', 'columns', 'fleet', 'touching', 'turn', 'hits', 'notation']) {
    for (const junk of JUNK)
      expect(verdictOf(Rules.create({ [field]: junk }))).toBe('invalid-rules');
  }
});

test.each([
  [{ rows: 4, columns: 4, fleet: [5] }, 'Carrier, of length 5, is too long'],
  [{ rows: 6, columns: 6, touching: 'never' }, 'no legal layout exists'],
  [{ rows: 2, touching: 'never' }, 'no legal layout exists'],
  [{ ...presets.german, rows: 8, columns: 8 }, 'gave up'],
])('a fleet that cannot fit has no room (%#)', (input, cause) => {
  expect(Rules.create(input).error).toMatchObject({
    code: 'no-room',
    message: expect.stringContaining(cause),
  });
});

test('rules are frozen copies', () => {
  const fleet = [{ name: 'Raft', length: 2 }];
  const rules = valueOf(Rules.create({ fleet }));
  fleet[0].length = 9;
  expect(rules.fleet[0].length).toBe(2);
  expect([rules, rules.fleet, rules.fleet[0], presets, presets.duel].every(Object.isFrozen)).toBe(
    true,
  );
});

test.each([
  ['allowed', ''],
  ['corners', 'A3 B1 B2'],
  ['never', 'A3 B1 B2 B3'],
])('with touching %s the margin of a ship on A1 and A2 is %j', (touching, cells) => {
  const ship = [1, 0].map((column) => ({ row: 0, column }));
  const margin = Rules.margin(valueOf(Rules.create({ touching })), ship);
  expect(margin.map(Coordinate.format).join(' ')).toBe(cells);
});

test('a typed fleet is a list of lengths, however they are separated', () => {
  expect(valueOf(parseLengths(' 5, 4;3　１２，2 '))).toEqual([5, 4, 3, 12, 2]);
  for (const text of ['', '5,x', '5x', 'x5', '-1']) {
    expect(parseLengths(text).error).toEqual({
      code: 'invalid-rules',
      message: `A fleet is a list of lengths, such as 5,4,3, not "${text}".`,
    });
  }
});

test('a fleet may have 100 ships, a word may have spaces round it, and names fold in any script', () => {
  expect(valueOf(Rules.create({ fleet: Array(100).fill(1), turn: ' salvo ' })).turn).toBe('salvo');
  for (const names of [
    ['Straße', 'STRASSE'],
    ['ẞ', 'ß'],
  ]) {
    expect(
      Rules.create({ fleet: names.map((name) => ({ name, length: 1 })) }).error.message,
    ).toContain('Two ships');
  }
});

test('rules are a preset whatever their letters, but not with another board', () => {
  const like = (fields) => presetOf(Rules.create({ ...presets.russian, ...fields }).value);
  expect([like({ notation: 'rowLetters' }), like({ rows: 11 })]).toEqual(['russian', undefined]);
});

test('only a volley in battle has several shots due at once', () => {
  const turns = [['volley', 3], ['salvo', 3], ['volley']];
  expect(turns.map(([turn, shotsLeft]) => shotsDue({ rules: { turn }, shotsLeft }))).toEqual([
    3, 1, 1,
  ]);
});

test('saved rules that are known to fit are spared the search for room', () => {
  const crowded = { rows: 2, columns: 2, fleet: [2, 2, 2] };
  expect([false, true].map((isKnown) => parseSavedRules(crowded, isKnown).ok)).toEqual([
    false,
    true,
  ]);
});

test('a fleet of bare lengths is the same game as one with names', () => {
  expect([[3], [2]].map((fleet) => isSameGame(presets.duel, { fleet }))).toEqual([true, false]);
});
