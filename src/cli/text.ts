import { stripVTControlCharacters } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/gu;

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
