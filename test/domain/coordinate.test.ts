import { expect, test } from '@jest/globals';
import { axisLabel } from '../../src/domain/coordinate.js';
import { Coordinate, Rules } from '../../src/index.js';
import { allCells, JUNK, valueOf, verdictOf } from '../support/moves.js';

test.each([
  'B2',
  'b2',
  'B 2',
  ' b2\r\n',
  'B\u00a02',
  '2B',
  '2 - b',
  'b2.',
  '2b.',
  'b-2',
  'B – 2',
  'b,2',
  'B, 2',
  'Ｂ２',
  'ｂ，２',
  'Ｂ\u3000２',
  '\ufeffB02',
])('%j is B2', (text) => expect(valueOf(Coordinate.parse(text))).toEqual({ row: 1, column: 1 }));

test('B10 is not B1, and AA follows Z', () => {
  expect(valueOf(Coordinate.parse('B10'))).toEqual({ row: 1, column: 9 });
  const labels = [25, 26, 99].map((row) => Coordinate.format({ row, column: 99 }));
  expect(labels).toEqual(['Z100', 'AA100', 'CV100']);
});

test('every cell of the largest board reads back as it was written', () => {
  const cells = allCells({ rows: 100, columns: 100 });
  expect(cells.map((cell) => valueOf(Coordinate.parse(Coordinate.format(cell))))).toEqual(cells);
});

test('anything else is a bad coordinate', () => {
  const text = [
    'b',
    '2',
    '2B2',
    'B2..',
    'xB2x',
    '.2B',
    '2B!',
    'B2C',
    'B 1 0',
    'B--2',
    'B2.5',
    'B²',
    'В2',
  ];
  const fields = [{ row: 1 }, { row: 1.5, column: 1 }, { row: '1', column: 1 }, [1, 1]];
  for (const value of [...text, ...fields, ...JUNK, undefined]) {
    expect(verdictOf(Coordinate.parse(value))).toBe('bad-coordinate');
  }
});

test('a message quotes what was typed briefly, and never with its control characters', () => {
  const { message } = Coordinate.parse(`\x1b[2J\u202e${'x'.repeat(500)}`).error;
  expect(message).toContain('"\\u001b[2J\\u202exxx');
  expect(message.length).toBeLessThan(140);
});

test('negative zero is zero', () => {
  expect(valueOf(Coordinate.parse({ row: -0, column: -0 }))).toEqual({ row: 0, column: 0 });
});

const lettered = (notation) => valueOf(Rules.create({ rows: 100, columns: 100, notation }));

test.each([
  ['rowLetters', 'G2', 'CV100'],
  ['columnLetters', 'B7', 'CV100'],
  ['cyrillic', 'Б7', 'ВР100'],
])('under %s, row 7 and column 2 is %s, and every cell reads back', (notation, cell, last) => {
  const rules = lettered(notation);
  const cells = allCells(rules);
  const names = cells.map((at) => Rules.formatCell(rules, at));
  expect([names[601], names.at(-1)]).toEqual([cell, last]);
  expect(names.map((name) => valueOf(Rules.parseCell(rules, name.toLowerCase())))).toEqual(cells);
  expect(valueOf(Rules.parseCell(rules, cells[601]))).toEqual({ row: 6, column: 1 });
});

test('the Cyrillic columns leave out Ё, Й, Ъ, Ы and Ь', () => {
  const rules = lettered('cyrillic');
  const labels = allCells({ rows: 1, columns: 29 }).map((at) => Rules.formatCell(rules, at));
  expect(labels.join('').replaceAll('1', '')).toBe('АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯАА');
});

test.each([
  [
    'rowLetters',
    'В7',
    '"В7" has a Cyrillic letter, but this board uses the Latin alphabet, as in B7.',
  ],
  [
    'columnLetters',
    '7β',
    '"7β" has a Greek letter, but this board uses the Latin alphabet, as in B7.',
  ],
  [
    'cyrillic',
    'B7',
    '"B7" has a Latin letter, but this board uses the Cyrillic alphabet, as in Б7.',
  ],
  ['cyrillic', 'й7', 'No column has the letter Й.'],
  ['rowLetters', '海7', 'No row has the letter 海.'],
  ['rowLetters', '?', 'A cell is a row letter and a column number, such as B7, not "?".'],
  [
    'cyrillic',
    undefined,
    'A cell is a column letter and a row number, such as Б7, but it is missing.',
  ],
  ['rowLetters', { row: 1 }, "A coordinate's column is a whole number, but it is missing."],
  ['rowLetters', { row: 0.5 }, "A coordinate's row is a whole number, not 0.5."],
])('under %s, the refusal of %j names its cause', (notation, target, message) => {
  expect(Rules.parseCell(lettered(notation), target).error).toEqual({
    code: 'bad-coordinate',
    message,
  });
});

test('a typed cell has at most 100 characters', () => {
  const verdicts = [100, 101].map((length) => verdictOf(Coordinate.parse('B7'.padEnd(length))));
  expect(verdicts).toEqual(['ok', 'bad-coordinate']);
});

test.each([
  ['rowLetters', 'C', '3'],
  ['columnLetters', '3', 'C'],
  ['cyrillic', '3', 'В'],
])('under %s, the third row is labelled %s and the third column %s', (notation, row, column) => {
  expect(['row', 'column'].map((axis) => axisLabel({ notation }, axis, 2))).toEqual([row, column]);
});

test('a board that letters its columns says so in a refusal', () => {
  expect(Rules.parseCell(lettered('columnLetters'), '?').error.message).toContain(
    'a column letter',
  );
});
