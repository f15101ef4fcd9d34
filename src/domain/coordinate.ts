import { hasFields, instead, isWhole, quote, readSafely } from './input.js';
import { ok, refuse, type Result } from './result.js';

/** A cell's position, counted from zero. */
export type Coordinate = { row: number; column: number };

/** A coordinate, or its text: `'B7'` is row B, column 7, unless the rules letter the columns. */
export type Target = Coordinate | string;

/** Which side of a board has the letters, and from which alphabet. */
export type Notation = 'rowLetters' | 'columnLetters' | 'cyrillic';

/** The part of the rules that decides how cells are written. */
export type Lettering = { readonly notation?: Notation };

type Alphabet = { readonly script: string; readonly letters: string };
type Scheme = Alphabet & { readonly lettered: keyof Coordinate };

const LATIN = { script: 'Latin', letters: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ' };
const CYRILLIC = { script: 'Cyrillic', letters: 'АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ' };

/** What each notation means. */
export const NOTATIONS: Readonly<Record<Notation, Scheme>> = {
  rowLetters: { ...LATIN, lettered: 'row' },
  columnLetters: { ...LATIN, lettered: 'column' },
  cyrillic: { ...CYRILLIC, lettered: 'column' },
};

/** The scripts whose letters are mistaken for each other's. */
const SCRIPTS = { Latin: /\p{sc=Latin}/u, Cyrillic: /\p{sc=Cyrillic}/u, Greek: /\p{sc=Greek}/u };

const LONGEST_TEXT = 100;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const GAP = String.raw`\s*(?:[-,\u2010-\u2015\u2212]\s*)?`;
const LETTERS_FIRST = new RegExp(String.raw`^(\p{L}{1,3})${GAP}(\d{1,6})\.?$`, 'u');
const NUMBER_FIRST = new RegExp(String.raw`^(\d{1,6})${GAP}(\p{L}{1,3})\.?$`, 'u');

/** Reads and writes cells with letters for the rows, whatever a match's own notation. */
export const Coordinate = {
  /** Reads a cell as people type it, or copies a `{ row, column }`. */
  parse(target: unknown): Result<Coordinate> {
    return parseCell({}, target);
  },

  /** Writes a cell, such as B7. */
  format(at: Coordinate): string {
    return formatCell({}, at);
  },
};

/** Reads a cell as people type it in this notation, or copies a `{ row, column }`. */
export function parseCell(rules: Lettering, target: unknown): Result<Coordinate> {
  return typeof target === 'string'
    ? parseText(rules, target)
    : readSafely('bad-coordinate', (value) => parseFields(rules, value), target);
}

/** Writes a cell in this notation: its letters, then its number. */
export function formatCell(rules: Lettering, { row, column }: Coordinate): string {
  const { letters, lettered } = schemeOf(rules);
  const [letter, number] = lettered === 'row' ? [row, column] : [column, row];
  return `${spell(letters, letter)}${number + 1}`;
}

/** What a row or a column is called at the edge of a grid. */
export function axisLabel(rules: Lettering, axis: keyof Coordinate, index: number): string {
  const { letters, lettered } = schemeOf(rules);
  return axis === lettered ? spell(letters, index) : String(index + 1);
}

/** Names a cell in a message, even one that the notation cannot express. */
export function cellName(rules: Lettering, at: Coordinate): string {
  const canBeTyped = at[schemeOf(rules).lettered] >= 0 && Math.min(at.row, at.column) >= -1;
  return canBeTyped ? formatCell(rules, at) : `(${at.row}, ${at.column})`;
}

/** The cell that messages give as an example: B7, or Б7. */
export function exampleCell(rules: Lettering): string {
  return `${schemeOf(rules).letters[1]}7`;
}

function schemeOf({ notation = 'rowLetters' }: Lettering): Scheme {
  return NOTATIONS[notation];
}

/** Counts in letters: A to Z, then AA, AB and so on. */
function spell(letters: string, index: number): string {
  const last = letters.charAt(index % letters.length);
  return index >= letters.length
    ? spell(letters, Math.floor(index / letters.length) - 1) + last
    : last;
}

function parseText(rules: Lettering, text: string): Result<Coordinate> {
  const parts = text.length <= LONGEST_TEXT && split(text);
  if (!parts) return notACell(rules, text);

  const { letters, lettered } = schemeOf(rules);
  let count = 0;
  for (const letter of parts[0].toUpperCase()) {
    if (!letters.includes(letter)) return foreignLetter(rules, text, letter);
    count = count * letters.length + letters.indexOf(letter) + 1;
  }
  const [letter, number] = [count - 1, Number(parts[1]) - 1];
  return ok(lettered === 'row' ? { row: letter, column: number } : { row: number, column: letter });
}

/** A cell's letters and its digits, in whichever order they were typed. */
function split(text: string): string[] | undefined {
  const tidy = text.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC')).trim();
  return LETTERS_FIRST.exec(tidy)?.slice(1) ?? NUMBER_FIRST.exec(tidy)?.slice(1).reverse();
}

function parseFields(rules: Lettering, value: unknown): Result<Coordinate> {
  if (!hasFields(value)) return notACell(rules, value);
  const { row, column } = value;
  if (!isWhole(row)) return notWhole('row', row);
  if (!isWhole(column)) return notWhole('column', column);
  // Adding zero turns -0 into the 0 that a saved match would give back.
  return ok({ row: row + 0, column: column + 0 });
}

function notWhole(axis: keyof Coordinate, value: unknown): Result<never> {
  return refuse('bad-coordinate', `A coordinate's ${axis} is a whole number, ${instead(value)}.`);
}

function notACell(rules: Lettering, value: unknown): Result<never> {
  const { lettered } = schemeOf(rules);
  const parts = `a ${lettered} letter and a ${lettered === 'row' ? 'column' : 'row'} number`;
  return refuse(
    'bad-coordinate',
    `A cell is ${parts}, such as ${exampleCell(rules)}, ${instead(value)}.`,
  );
}

function foreignLetter(rules: Lettering, text: string, letter: string): Result<never> {
  const { script, lettered } = schemeOf(rules);
  const typed = Object.entries(SCRIPTS).find(([, pattern]) => pattern.test(letter))?.[0];
  return refuse(
    'bad-coordinate',
    typed && typed !== script
      ? `${quote(text)} has a ${typed} letter, but this board uses the ${script} alphabet, as in ${exampleCell(rules)}.`
      : `No ${lettered} has the letter ${letter}.`,
  );
}
