import { hasFields, printable, printableLines } from '../domain/input.js';

/** The reasons for which a bot forfeits a game in the arena. */
export const FORFEITS = ['crash', 'timeout', 'flood', 'malformed', 'illegal'] as const;

/** One of those reasons. */
export type Forfeit = (typeof FORFEITS)[number];

/** What went wrong in a forfeit: a sentence, the line that the bot wrote, and the end of its standard error. */
export type Fault = { readonly cause: string; readonly line?: string; readonly errors?: string };

/** A fault from a bot or a file, as text that is safe to show. Only the bot's standard error has several lines. */
export function faultIn(given: unknown): Fault | undefined {
  if (!hasFields(given) || typeof given.cause !== 'string') return undefined;
  const { cause, line, errors } = given;
  return {
    cause: printable(cause),
    line: typeof line === 'string' ? printable(line) : undefined,
    errors: typeof errors === 'string' ? printableLines(errors).join('\n') : undefined,
  };
}
