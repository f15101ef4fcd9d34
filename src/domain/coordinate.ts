import { hasFields, isWhole, quote, readSafely } from './input.js';
import { ok, refuse, type Result } from './result.js';

/** A cell's position, counted from zero. */
export type Coordinate = { row: number; column: number };

/** A coordinate, or its A1 notation: `'B7'` is row B, column 7. */
export type Target = Coordinate | string;

/** The extent of a board. */
export type Size = { readonly rows: number; readonly columns: number };

const LONGEST_TEXT = 100;
const LETTERS = 26;
const CODE_OF_A = 65;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
const NOTATION = /^([a-z]{1,3})\s*(?:[-,\u2010-\u2015\u2212]\s*)?(\d{1,6})$/i;

/** Reads and writes A1 notation. */
export const Coordinate = {
  /** Reads a cell as people type it, or copies a `{ row, column }`. */
  parse(target: unknown): Result<Coordinate> {
    return typeof target === 'string'
      ? parseText(target)
      : readSafely('bad-coordinate', parseFields, target);
  },

  /** Writes a cell in A1 notation. */
  format({ row, column }: Coordinate): string {
    return `${rowLabel(row)}${column + 1}`;
  },
};

/** The letters of a row: A to Z, then AA, AB and so on. */
export function rowLabel(row: number): string {
  const last = String.fromCharCode(CODE_OF_A + (row % LETTERS));
  return row < LETTERS ? last : rowLabel(Math.floor(row / LETTERS) - 1) + last;
}

/** Whether a cell lies on a board of this size. */
export function isOnBoard({ rows, columns }: Size, { row, column }: Coordinate): boolean {
  return row >= 0 && row < rows && column >= 0 && column < columns;
}

/** Names a cell in a message, even one that A1 notation cannot express. */
export function cellName(at: Coordinate): string {
  return at.row < 0 || at.column < -1 ? `(${at.row}, ${at.column})` : Coordinate.format(at);
}

/** Refuses a cell that is off the board, with `subject` saying what went there. */
export function offBoard(size: Size, at: Coordinate, subject = ''): Result<never> {
  const last = Coordinate.format({ row: size.rows - 1, column: size.columns - 1 });
  return refuse(
    'out-of-bounds',
    `${subject}${cellName(at)} is off the board, which runs from A1 to ${last}.`,
  );
}

/** A cell's place when the board is read row by row. */
export function indexOf({ columns }: Size, { row, column }: Coordinate): number {
  return row * columns + column;
}

function parseText(text: string): Result<Coordinate> {
  const parts = text.length <= LONGEST_TEXT && NOTATION.exec(narrow(text).trim());
  if (!parts) return notACell(text);
  let row = 0;
  for (const letter of parts[1].toUpperCase()) {
    row = row * LETTERS + letter.charCodeAt(0) - CODE_OF_A + 1;
  }
  return ok({ row: row - 1, column: Number(parts[2]) - 1 });
}

function narrow(text: string): string {
  return text.replace(FULL_WIDTH, (wide) =>
    String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET),
  );
}

function parseFields(value: unknown): Result<Coordinate> {
  if (!hasFields(value)) return notACell(value);
  const { row, column } = value;
  // Adding zero turns -0 into the 0 that a saved match would give back.
  return isWhole(row) && isWhole(column)
    ? ok({ row: row + 0, column: column + 0 })
    : refuse('bad-coordinate', 'A coordinate needs whole numbers as its row and column.');
}

function notACell(value: unknown): Result<never> {
  return refuse(
    'bad-coordinate',
    `A cell is a row letter and a column number, such as B7, not ${quote(value)}.`,
  );
}
