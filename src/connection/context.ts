import { targetsIn, type Move } from '../../machines/move.js';
import { isSameCell } from '../domain/geometry.js';
import { opponentOf, perPlayer } from '../domain/player.js';
import { known, type Refusal } from '../domain/result.js';
import { aimInView } from '../domain/view.js';
import type { AnyRefusal } from '../referee/refusal.js';
import type { Report, ServerState } from '../referee/report.js';
import { matchesPlayed } from '../referee/score.js';
import type { Address } from '../storage/address.js';
import type { PendingMove, RemoteEntry } from '../storage/entry.js';
import type { DeliveryResult } from './delivery.chart.js';
import type { Problem } from './problem.js';

/** The series to follow, as a player or a watcher, and what makes this visit's keys and deals its own. */
export type ConnectionInput = {
  readonly series: string;
  readonly address: Address;
  readonly key: string;
  readonly seed: number;
};

/** What the store last said that it keeps for the seat. The connection only reads it. */
export type StoredSeat = Pick<RemoteEntry, 'version' | 'pending' | 'draft' | 'marked'>;

/** What a connection holds. Whatever must outlive a reload is with the store. */
export type ConnectionContext = ConnectionInput & {
  readonly stored: StoredSeat;
  readonly state: ServerState | null;
  readonly moves: number;
  readonly drops: number;
  /** What the server said when it last refused the stream. */
  readonly streamReason: Problem | null;
  /** What it said when it last put the move off. */
  readonly moveReason: Problem | null;
  /** The reason that the table has been given. */
  readonly toldReason: Problem | null;
  /** The version that was known when the stream was asked for. A sound server sends none older. */
  readonly minVersion: number;
  readonly isSetBack: boolean;
};

/** A change to what is kept of a series on a server. The `save` actor answers with STORED. */
export type SeatChange =
  | { type: 'KEEP_STATE'; state: ServerState; isSetback?: boolean }
  | { type: 'KEEP_DRAFT'; draft: RemoteEntry['draft'] }
  | { type: 'KEEP_MARKS'; marked: RemoteEntry['marked'] }
  | { type: 'KEEP_MOVE'; pending: PendingMove }
  | { type: 'SETTLE'; outcome: DeliveryResult }
  | { type: 'GONE' };

/** Whether the referee can be reached; `gone` is for good. */
export type Contact = 'live' | 'lost' | 'gone';

/** What a connection says besides all that a referee does. */
export type ConnectionEvent =
  { type: 'CONTACT'; contact: Contact; reason: Problem | null } | { type: 'SENDING'; move: Move };

/** A stream that the server is to end after so many seconds. */
export type StreamInput = Address & { readonly seconds: number };

/** What the stream tells the chart; a heartbeat has no state. */
export type StreamEvent =
  | { type: 'HEARD'; state?: ServerState }
  | { type: 'ENDED' }
  | { type: 'DROPPED' | 'GONE'; reason?: Problem };

/** Whether a state undoes something that the server has told of, as after a backup is restored. */
export function undoes(
  { state: before, minVersion }: ConnectionContext,
  state: ServerState,
): boolean {
  if (state.version < minVersion) return true;
  if (!before || matchesPlayed(before.score) !== matchesPlayed(state.score)) return false;
  return before.shots.some(
    ({ at }, index) => index >= state.shots.length || !isSameCell(at, state.shots[index].at),
  );
}

/** Why a shot is certain to be refused. It is then not kept, where it would stand in the way of a real one. */
export function flawIn(move: Move, { view }: ServerState): Refusal | undefined {
  const targets = targetsIn(move);
  if (!targets || !view.viewer) return undefined;
  const aimed = aimInView(view, opponentOf(view.viewer), targets);
  return aimed.ok ? undefined : aimed.error;
}

/** The server's reason for the present trouble, if it has given one. */
export function reasonOf({ streamReason, moveReason }: ConnectionContext): Problem | null {
  return streamReason ?? moveReason;
}

/** The refusal of a move for a match or a seat that the server no longer has. */
export const GONE: AnyRefusal = {
  code: 'no-such-match',
  message: 'The server no longer has this match, or your seat.',
};

/** The server's last state, as a referee would report it. */
export function reportIn({ state, address, stored, isSetBack }: ConnectionContext): Report {
  const seats = perPlayer((player) => (player === address.seat?.player ? 'here' : 'elsewhere'));
  return { ...known(state), seats, marked: stored.marked, isSetBack };
}
