import { refuse, type ErrorCode, type Result } from './result.js';

const LONGEST_QUOTE = 40;

/** Whether a caller's value is an object with fields to read. */
export function hasFields(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether a caller's value is a whole number. */
export function isWhole(value: unknown): value is number {
  return Number.isSafeInteger(value);
}

/** The choices that a table has entries for. */
export function keysOf<T extends string>(table: Readonly<Partial<Record<T, unknown>>>): T[] {
  return Object.keys(table).filter((key): key is T => Object.hasOwn(table, key));
}

/** The first field of a caller's object that is not among the known ones. */
export function strayKey(value: object, known: readonly string[]): string | undefined {
  return Object.keys(value).find((key) => !known.includes(key));
}

/** Finds the choice that a caller named, in any letter case. */
export function oneOf<T extends string>(choices: readonly T[], value: unknown): T | undefined {
  const wanted = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  return choices.find((choice) => choice.toLowerCase() === wanted);
}

/** Reads a caller's value, turning a getter or proxy that throws into a refusal. */
export function readSafely<T>(
  code: ErrorCode,
  read: (value: unknown) => Result<T>,
  value: unknown,
): Result<T> {
  try {
    return read(value);
  } catch {
    return refuse(code, 'That value could not be read.');
  }
}

/** Spells out the characters that could command a terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The lines of a program's output, each made printable, with its tabs as spaces. */
export function printableLines(text: string): string[] {
  return text.replaceAll('\t', '  ').split(/\r?\n/).map(printable);
}

/** Names any value briefly and harmlessly, for use in a message. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    const cut = value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value;
    return `"${printable(cut)}"`;
  }
  const speaksForItself = value == null || typeof value === 'number' || typeof value === 'boolean';
  return speaksForItself ? String(value) : `that ${typeof value}`;
}

/** Ends a sentence that has said what a value must be: `not "x"`, or `but it is missing`. */
export function instead(value: unknown): string {
  return value === undefined ? 'but it is missing' : `not ${quote(value)}`;
}

/** Some words as a choice: "a, b or c". */
export function eitherOf(words: readonly string[]): string {
  return [words.slice(0, -1).join(', '), words.at(-1)].filter(Boolean).join(' or ');
}
