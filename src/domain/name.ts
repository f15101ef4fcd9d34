import { printable, quote } from './input.js';
import { ok, refuse, type Result } from './result.js';

const LONGEST_NAME = 40;

/** Accepts the name of a player or a ship, without its surrounding spaces. */
export function parseName(value: unknown, owner: 'player' | 'ship'): Result<string> {
  const fault = (rule: string): Result<never> =>
    refuse('invalid-rules', `A ${owner}'s name ${rule}, so ${quote(value)} cannot be used.`);

  if (typeof value !== 'string') return fault('must be text');
  const name = value.trim();
  if (name === '') return fault('cannot be empty');
  // A character takes one or two UTF-16 units, so the first test spares counting a huge text.
  if (name.length > 2 * LONGEST_NAME || Array.from(name).length > LONGEST_NAME) {
    return fault(`has at most ${LONGEST_NAME} characters`);
  }
  return printable(name) === name ? ok(name) : fault('cannot hold control characters');
}

/** The form in which names are compared, so that case, spacing and width make no difference. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();
}
