import { stripVTControlCharacters, styleText } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';
import { printable } from '../domain/input.js';

/** A colour or weight of text. */
export type Style = Parameters<typeof styleText>[0];

/** The room that a page has, and whether it may use colour. */
export type Canvas = {
  readonly columns: number;
  /** Infinite for a transcript, which scrolls, so that nothing need be left out. */
  readonly rows: number;
  readonly paint: (style: Style, text: string) => string;
};

const USUAL = { columns: 80, rows: 24 };
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/gu;

/** Output that may not be a terminal: no escape codes and no height. */
export function plainCanvas(): Canvas {
  return {
    columns: process.stdout.columns || USUAL.columns,
    rows: Infinity,
    paint: (_, text) => text,
  };
}

/** The terminal as it is now. */
export function terminalCanvas(): Canvas {
  const plain = plainCanvas();
  return {
    columns: plain.columns,
    rows: process.stdout.rows || USUAL.rows,
    paint: process.env.NO_COLOR ? plain.paint : (style, text) => styleText(style, text),
  };
}

/** How many rows some lines take up, once the terminal has folded those that are too long. */
export function heightOf(lines: readonly string[], { columns }: Canvas): number {
  return lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(widthOf(line) / columns)), 0);
}

/** A path as one word that a shell will take literally. */
export function shellWord(path: string): string {
  const word = printable(path).replace(/^-/, './-');
  if (process.platform === 'win32') {
    if (/^[\w./:\\-]+$/.test(word)) return word;
    return /[$`%]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
  }
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

/** How many columns of a terminal a line takes up. */
export function widthOf(line: string): number {
  let width = 0;
  for (const character of stripVTControlCharacters(line).replace(ZERO_WIDTH, '')) {
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}

/** Joins pieces into lines no wider than `width`, breaking only between pieces. */
export function flow(pieces: readonly string[], width: number, gap = ' '): string[] {
  const lines = pieces.slice(0, 1);
  for (const piece of pieces.slice(1)) {
    const joined = lines[lines.length - 1] + gap + piece;
    if (widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(piece);
  }
  return lines;
}

/** Breaks a sentence between its words. */
export function wrap(text: string, width: number): string[] {
  return flow(text.split(' '), width);
}

/** Sets two blocks of lines side by side. */
export function beside(left: readonly string[], right: readonly string[], gap: number): string[] {
  const width = Math.max(...left.map(widthOf)) + gap;
  return Array.from({ length: Math.max(left.length, right.length) }, (_, index) => {
    const start = left.at(index) ?? '';
    return (start + ' '.repeat(width - widthOf(start)) + (right.at(index) ?? '')).trimEnd();
  });
}

/** Sets rows out in columns: the first to the left, and the others, which are figures, to the right. */
export function tabulate(rows: readonly (readonly string[])[], between = '  '): string[] {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => widthOf(row[at]))));
  return rows.map((row) =>
    row
      .map((text, at) => {
        const gap = ' '.repeat(widths[at] - widthOf(text));
        return at === 0 ? text + gap : gap + text;
      })
      .join(between)
      .trimEnd(),
  );
}

/** Rewrites a line of progress, or erases it, if standard error is a terminal. */
export function showProgress(text = ''): void {
  if (process.stderr.isTTY && process.env.TERM !== 'dumb') process.stderr.write(`\r\x1b[K${text}`);
}
