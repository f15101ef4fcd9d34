import { Coordinate } from '../domain/coordinate.js';
import type { PlayerId } from '../domain/player.js';
import type { Shot } from '../domain/shot.js';
import type { View } from '../domain/view.js';
import type { Fault, Forfeit } from './forfeit.js';
import { matchesPlayed, type Score } from './score.js';
import type { Seats } from './seats.js';

// What passes between a referee and the players, on one device or over a network.

/** Whether a player has yet to take their seat at a server, and if not, whether they are there. */
export type Presence = 'invited' | 'connected' | 'away';

/** A match as a server tells it to one viewer. */
export type ServerState = {
  readonly version: number;
  readonly view: View;
  readonly shots: readonly Shot[];
  /** How many shots come before those in `shots`; a stream leaves out what it has sent. */
  readonly shotsBefore: number;
  readonly score: Score;
  readonly presence: Readonly<Record<PlayerId, Presence>>;
  readonly rematchAskedBy: readonly PlayerId[];
};

/** A match as a referee tells it to the table. */
export type Report = Pick<ServerState, 'view' | 'shots' | 'score'> &
  Partial<Pick<ServerState, 'presence' | 'rematchAskedBy'>> & {
    readonly seats: Seats;
    /** The cells that were marked for a volley when the match was last open on this device. */
    readonly marked?: readonly Coordinate[];
    /** Why the player who resigned was made to, in a record from the arena. */
    readonly forfeit?: Forfeit;
    readonly fault?: Fault;
    /** Whether the server has lost moves that it had told of, since the last move from here. */
    readonly isSetBack?: boolean;
  };

/** Whether a match on a server can still be joined. */
export function isSeatFree({ presence, view }: Pick<Report, 'presence' | 'view'>): boolean {
  return presence?.p2 === 'invited' && view.phase !== 'won';
}

/** Whether a match has ended before anyone joined it, which is no defeat. */
export function isWithdrawn({ presence, view }: Pick<Report, 'presence' | 'view'>): boolean {
  return presence?.p2 === 'invited' && view.phase === 'won';
}

/** Names how far a series has come. Whatever is said about one position ends when this changes. */
export function positionKey({
  score,
  view,
  shots,
}: Pick<Report, 'score' | 'view' | 'shots'>): string {
  return [matchesPlayed(score), view.phase, shots.length].join();
}
