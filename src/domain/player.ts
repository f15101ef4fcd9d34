import { hasFields, instead } from './input.js';
import { nameKey, parseName, type NameParser } from './name.js';
import { andThen, each, inField, ok, refuse, type Result } from './result.js';

/** One of the two seats in a match. */
export type PlayerId = 'p1' | 'p2';

/** What the players are called. */
export type Names = Readonly<Record<PlayerId, string>>;

/** Both players, in seating order. */
export const PLAYERS: readonly PlayerId[] = ['p1', 'p2'];

/** The names of players who gave none. */
export const DEFAULT_NAMES: Names = { p1: 'Player 1', p2: 'Player 2' };

/** Accepts a caller's value if it names a seat. */
export function parsePlayer(value: unknown): Result<PlayerId> {
  return value === 'p1' || value === 'p2'
    ? ok(value)
    : refuse('unknown-player', `A player is "p1" or "p2", ${instead(value)}.`);
}

/** Checks the names that a caller gave and fills in the others. */
export function parseNames(value: unknown = {}, parse: NameParser = parseName): Result<Names> {
  if (!hasFields(value)) {
    return refuse('invalid-rules', 'Names are given by player, as in { p1: "Ada", p2: "Bo" }.', {
      field: 'names',
    });
  }
  const { p1 = DEFAULT_NAMES.p1, p2 = DEFAULT_NAMES.p2 } = value;
  const names = andThen(each(Object.keys(value), parsePlayer), () =>
    each([p1, p2], (name) => parse(name, 'player')),
  );
  return andThen(inField('names', names), ([first, second]) => ok({ p1: first, p2: second }));
}

/** Refuses names that the screens could not tell apart. */
export function distinct(names: Names): Result<Names> {
  return nameKey(names.p1) === nameKey(names.p2)
    ? refuse('invalid-rules', `Both players are called ${names.p1}; give one another name.`, {
        field: 'names',
      })
    : ok(names);
}

/** The other player. */
export function opponentOf(player: PlayerId): PlayerId {
  return player === 'p1' ? 'p2' : 'p1';
}

/** Builds one value for each player. */
export function perPlayer<T>(make: (player: PlayerId) => T): Record<PlayerId, T> {
  return { p1: make('p1'), p2: make('p2') };
}
