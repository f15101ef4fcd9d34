import { quote } from './input.js';
import { ok, refuse, type Result } from './result.js';

/** One of the two seats in a match. */
export type PlayerId = 'p1' | 'p2';

/** Both players, in seating order. */
export const PLAYERS: readonly PlayerId[] = ['p1', 'p2'];

/** Accepts a caller's value if it names a seat. */
export function parsePlayer(value: unknown): Result<PlayerId> {
  return value === 'p1' || value === 'p2'
    ? ok(value)
    : refuse('unknown-player', `The players are "p1" and "p2", not ${quote(value)}.`);
}

/** The other player. */
export function opponentOf(player: PlayerId): PlayerId {
  return player === 'p1' ? 'p2' : 'p1';
}

/** Builds one value for each player. */
export function perPlayer<T>(make: (player: PlayerId) => T): Record<PlayerId, T> {
  return { p1: make('p1'), p2: make('p2') };
}
