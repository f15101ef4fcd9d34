import * as v from 'valibot';
import { oneOf, quote } from '../domain/input.js';
import { ok, refuse, type ErrorCode, type Result } from '../domain/result.js';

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
  // A check that has no type to name gives what it expects as its message.
  const expected = (issue.type !== 'custom' && issue.expected) || issue.message;
  return `is wrong at ${field}: expected ${expected}, not ${quote(issue.input)}`;
}
