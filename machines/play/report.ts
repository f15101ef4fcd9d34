import type { Target } from '../../src/domain/coordinate.js';
import type { Placement } from '../../src/domain/placement.js';
import { PLAYERS, type PlayerId } from '../../src/domain/player.js';
import type { Shot } from '../../src/domain/shot.js';
import type { View } from '../../src/domain/view.js';

// What passes between a referee and the players, on one device or over a network.

/** All that a player can ask a referee to do. */
export type Move =
  | { type: 'placeFleet'; placements: readonly Placement[] }
  | { type: 'fire'; target: Target }
  | { type: 'fireVolley'; targets: readonly Target[] }
  | { type: 'resign' }
  | { type: 'rematch' };

/** How well the computer plays. */
export type Level = 'easy' | 'medium' | 'hard' | 'expert';

/** The levels, weakest first. */
export const LEVELS: readonly Level[] = ['easy', 'medium', 'hard', 'expert'];

/** The reasons for which a bot forfeits a game in the arena. */
export const FORFEITS = ['crash', 'timeout', 'flood', 'malformed', 'illegal'] as const;

/** One of those reasons. */
export type Forfeit = (typeof FORFEITS)[number];

/** The seat that a computer opponent takes. */
export const COMPUTER: PlayerId = 'p2';

/** Who plays each side: a person at this device, its computer, or someone elsewhere. */
export type Seats = Readonly<Record<PlayerId, 'here' | 'computer' | 'elsewhere'>>;

/** How many earlier matches each player has won, in a run of rematches. */
export type Score = Readonly<Record<PlayerId, number>>;

/** The score before a first match. */
export const NO_SCORE: Score = { p1: 0, p2: 0 };

/** Whether a player has yet to take their seat at a server, and if not, whether they are there. */
export type Presence = 'invited' | 'connected' | 'away';

/** A match as a server tells it to one viewer. */
export type State = {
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
export type Report = Pick<State, 'view' | 'shots' | 'score'> &
  Partial<Pick<State, 'presence' | 'rematchAskedBy'>> & {
    readonly seats: Seats;
    /** Why the player who resigned was made to, in a record from the arena. */
    readonly forfeit?: Forfeit;
    /** Whether the server has lost moves that it had told of, since the last move from here. */
    readonly isSetBack?: boolean;
  };

/** The players who are at this device. */
export function playersHere(seats: Seats): PlayerId[] {
  return PLAYERS.filter((player) => seats[player] === 'here');
}

/** Whether a match on a server can still be joined. */
export function isSeatFree({ presence, view }: Pick<Report, 'presence' | 'view'>): boolean {
  return presence?.p2 === 'invited' && view.phase !== 'won';
}

/** The one player whose fleet may stay on the screen, because they have the device to themselves. */
export function soleViewer(seats: Seats): PlayerId | null {
  const here = playersHere(seats);
  return here.length === 1 ? here[0] : null;
}

/** The score once a match's winner, if it has one, is counted. */
export function scoreAfter(score: Score, winner: PlayerId | null): Score {
  return winner ? { ...score, [winner]: score[winner] + 1 } : score;
}

/** How many matches a score counts. */
export function matchesPlayed({ p1, p2 }: Score): number {
  return p1 + p2;
}
