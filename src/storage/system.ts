import { constants, homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { printable } from '../domain/input.js';

const KILLED_BY_SIGNAL = 128;

/** Makes each signal an ordinary exit, with a shell's status for it, so that `exit` listeners run. */
export function exitOn(signals: readonly NodeJS.Signals[]): void {
  for (const signal of signals) {
    process.on(signal, () => process.exit(KILLED_BY_SIGNAL + constants.signals[signal]));
  }
}

/** Where matches are kept unless the player names a place. */
export function stateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const usual = process.platform === 'darwin' ? 'Library/Application Support' : '.local/state';
  // The XDG specification says that a relative path is to be ignored.
  const given = [XDG_STATE_HOME, LOCALAPPDATA].find((path) => path && isAbsolute(path));
  return join(given ?? join(homedir(), usual), 'battleship');
}

/** Whether an error is the system's error with this code, such as `ENOENT`. */
export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}

/** The cause of an error in plain words, such as "permission denied". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return printable(String(error));
  const known = 'errno' in error && getSystemErrorMap().get(Number(error.errno));
  return known ? known[1] : printable(error.message);
}
