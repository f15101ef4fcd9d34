import { hasFields } from '../domain/input.js';
import { parseName } from '../domain/name.js';
import { parsePlayer, type PlayerId } from '../domain/player.js';
import { andThen, each, ok, refuse, type Result } from '../domain/result.js';

/** What the players are called. */
export type Names = Readonly<Record<PlayerId, string>>;

/** Checks the names that a caller gave and fills in the others. */
export function parseNames(value: unknown = {}): Result<Names> {
  if (!hasFields(value)) {
    return refuse('invalid-rules', 'Names are given by player, as in { p1: "Ada", p2: "Bo" }.');
  }
  const { p1 = 'Player 1', p2 = 'Player 2' } = value;
  const names = andThen(each(Object.keys(value), parsePlayer), () =>
    each([p1, p2], (name) => parseName(name, 'player')),
  );
  return andThen(names, ([first, second]) => ok({ p1: first, p2: second }));
}
