import type { Details, Refusal } from '../domain/result.js';
import type { AnyRefusal, ServerErrorCode } from '../referee/refusal.js';

/** Why something failed, as plain data. There is a code only if the failure was foreseen. */
export type Problem = Refusal<string | undefined>;

/** What was thrown, in a form that a context can hold. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof Error)) return { code: undefined, message: String(error) };
  const { code, message, details }: Error & Partial<Refusal<unknown>> = error;
  return { code: typeof code === 'string' ? code : undefined, message, details };
}

const PASSING: readonly (string | undefined)[] = [
  'too-many',
  'server-error',
  'not-saved',
  'damaged',
  'closed',
] satisfies ServerErrorCode[];

/** Whether the same request may yet be granted. */
export function mayPass({ code }: Refusal<string | undefined>): boolean {
  return PASSING.includes(code);
}

/** Why a match could not be opened: a code for programs, and a sentence for players. */
export class ProblemError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details?: Details,
  ) {
    super(message);
  }
}

/** A problem as something to throw. */
export function errorOf({ code, message, details }: Problem): Error {
  return code ? new ProblemError(code, message, details) : new Error(message);
}

/** Whether a refusal means that the server has no such match or seat, so that asking again cannot help. */
export function isForGood({ code }: AnyRefusal): boolean {
  return code === 'bad-token' || code === 'no-such-match';
}
