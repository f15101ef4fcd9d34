import * as v from 'valibot';
import { eitherOf, oneOf, quote } from '../domain/input.js';
import { ok, refuse, type ErrorCode, type Result } from '../domain/result.js';

const TYPE_WORDS: Readonly<Partial<Record<string, string>>> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  Array: 'a list',
  Object: 'an object',
};

/** Checks the shape of outside data. A refusal is about `subject`, and names the first wrong field. */
export function parseShape<T>(
  code: ErrorCode,
  subject: string,
  schema: v.GenericSchema<unknown, T>,
  data: unknown,
): Result<T> {
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (parsed.success) return ok(parsed.output);
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue);
  return refuse(
    code,
    `The ${subject} ${describeIssue(issue, field)}.`,
    field ? { field } : undefined,
  );
}

/** One of several words, in any letter case. */
export function choice<T extends string>(choices: readonly T[]): v.GenericSchema<unknown, T> {
  const tidy = v.transform((word: unknown) => oneOf(choices, word) ?? word);
  return v.pipe(v.unknown(), tidy, v.picklist(choices));
}

/** A whole number. */
export const wholeNumber = v.pipe(v.number(), v.safeInteger('a whole number'));

function describeIssue(issue: v.BaseIssue<unknown>, field: string | null): string {
  if (field === null) return 'is not a JSON object';
  if (issue.expected === 'never') return `has an unknown field, ${quote(field)}`;
  if (issue.input === undefined) return `has no "${field}" field`;
  return `is wrong at ${field}: it must be ${expectedBy(issue)}, not ${quote(issue.input)}`;
}

/** What a check asks for, in ordinary words. One that has no type to name says it in its message. */
function expectedBy({ type, expected, message }: v.BaseIssue<unknown>): string {
  if (type === 'custom' || !expected) return message;
  const kinds = expected
    .replace(/^\((.*)\)$/, '$1')
    .split(' | ')
    .map((kind) => TYPE_WORDS[kind] ?? kind.replace('>=', 'at least ').replace('<=', 'at most '));
  return eitherOf(kinds);
}
