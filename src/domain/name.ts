import { instead, printable, quote } from './input.js';
import { andThen, ok, refuse, type Result } from './result.js';

/** Accepts the name of a player or a ship, without its surrounding spaces. */
export type NameParser = (value: unknown, owner: 'player' | 'ship') => Result<string>;

const LONGEST_NAME = 40;
// U+2800 is the Braille pattern with no dots.
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]/u;

/** Reads a name from a saved match, which may be one that a new match would refuse. */
export const parseSavedName: NameParser = (value, owner) => {
  if (typeof value !== 'string') {
    return refuse('invalid-rules', `A ${owner}'s name must be text, ${instead(value)}.`);
  }
  const name = value.trim();
  if (name === '') return unusable(value, owner, 'cannot be empty');
  // A character takes one or two UTF-16 units, so the first test spares counting a huge text.
  if (name.length > 2 * LONGEST_NAME || Array.from(name).length > LONGEST_NAME) {
    return unusable(value, owner, `has at most ${LONGEST_NAME} characters`);
  }
  return printable(name) === name
    ? ok(name)
    : unusable(value, owner, 'cannot hold control characters');
};

/** Reads a new name, which must also show something. */
export const parseName: NameParser = (value, owner) =>
  andThen(parseSavedName(value, owner), (name) =>
    VISIBLE.test(name)
      ? ok(name)
      : refuse('invalid-rules', `A ${owner}'s name cannot be made only of invisible characters.`),
  );

/** The form in which names are compared, so that case, spacing and width make no difference. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();
}

function unusable(name: string, owner: string, rule: string): Result<never> {
  return refuse('invalid-rules', `A ${owner}'s name ${rule}, so ${quote(name)} cannot be used.`);
}
