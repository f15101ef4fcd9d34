import { getSystemErrorMap } from 'node:util';
import { printable } from '../domain/input.js';

/** The command's exit statuses. */
export const EXIT = { ok: 0, failed: 1, wrongCall: 2 };

/** Ends the command with a sentence on standard error. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status = EXIT.failed) {
    super(message);
    this.status = status;
  }
}

/** The cause of an error in plain words, such as "permission denied". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return printable(String(error));
  const known = 'errno' in error && getSystemErrorMap().get(Number(error.errno));
  return known ? known[1] : printable(error.message);
}
