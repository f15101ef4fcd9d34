import { expect, test } from '@jest/globals';
import { Coordinate } from '../../src/index.js';
import { allCells, JUNK, valueOf, verdictOf } from '../support/moves.js';

test.each([
  'B2',
  'b2',
  'B 2',
  ' b2\r\n',
  'B\u00a02',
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
  const text = ['b', '2', '2B', 'B2C', 'B 1 0', 'B--2', 'B2.5', 'B²', 'В2'];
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
