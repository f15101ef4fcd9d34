import { quote } from '../domain/input.js';
import { ok, refuse, type Result } from '../domain/result.js';

/** Reads a fleet as people type it, such as "5, 4, 3". */
export function parseLengths(text: string): Result<number[]> {
  const words = text
    .normalize('NFKC')
    .split(/[\s,;]+/)
    .filter(Boolean);
  return words.length > 0 && words.every((word) => /^\d+$/.test(word))
    ? ok(words.map(Number))
    : refuse('invalid-rules', `A fleet is a list of lengths, such as 5,4,3, not ${quote(text)}.`);
}
