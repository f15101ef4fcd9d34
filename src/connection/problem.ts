import type { Refusal } from '../domain/result.js';

/** Why something failed, as plain data. There is a code only if the failure was foreseen. */
export type Problem = Refusal<string | undefined>;

/** What was thrown, in a form that a context can hold. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof Error)) return { code: undefined, message: String(error) };
  const { code, message, details }: Error & Partial<Refusal<unknown>> = error;
  return { code: typeof code === 'string' ? code : undefined, message, details };
}
