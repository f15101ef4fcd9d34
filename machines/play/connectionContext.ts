import { isSameCell } from '../../src/domain/geometry.js';
import { perPlayer } from '../../src/domain/player.js';
import type { Address } from './address.js';
import { known } from './assumptions.js';
import { summaryOf, type RemoteEntry } from './entry.js';
import type { Problem } from './problem.js';
import type { Report, State } from './report.js';
import type { Call } from './request.js';
import { matchesPlayed } from './score.js';

/** The entry that a store keeps under `id`, and what makes this visit's keys and deals its own. */
export type ConnectionInput = {
  readonly id: string;
  readonly entry: RemoteEntry;
  readonly key: string;
  readonly seed: number;
};

/** What a connection holds. Whatever must outlive a reload is in its `entry`. */
export type ConnectionContext = ConnectionInput & {
  readonly state: State | null;
  readonly moves: number;
  readonly drops: number;
  /** What the server said when it last refused the stream. */
  readonly reason: Problem | null;
  /** The version that was known when the stream was asked for. A sound server sends none older. */
  readonly minVersion: number;
  readonly isSetBack: boolean;
};

/** A stream that the server is to end after so many seconds. */
export type StreamInput = Address & { readonly seconds: number };

/** What the stream tells the chart; a heartbeat has no state. */
export type StreamEvent =
  | { type: 'HEARD'; state?: State }
  | { type: 'ENDED' }
  | { type: 'DROPPED' | 'GONE'; reason?: Problem };

/** Names how far a player has come. A move is stale once this changes: it has counted, or they played elsewhere. */
export function progressOf({ view, shots, score }: State): string {
  const isReady = view.viewer !== null && view.players[view.viewer].ready;
  const fired = shots.filter(({ by }) => by === view.viewer).length;
  return [matchesPlayed(score), isReady, fired].join();
}

/** Whether a state undoes something that the server has told of, as after a backup is restored. */
export function undoes({ state: before, entry }: ConnectionContext, state: State): boolean {
  if (state.version < (entry.version ?? 0)) return true;
  if (!before || matchesPlayed(before.score) !== matchesPlayed(state.score)) return false;
  return before.shots.some(
    ({ at }, index) => index >= state.shots.length || !isSameCell(at, state.shots[index].at),
  );
}

/** An entry for the `save` actor, with the state from which it can write a finished match's record. */
export type SaveSeat = { type: 'SAVE'; entry: RemoteEntry; state: State };

/** Whether the pending move has counted already, or the match has left it behind. */
export function isStale({
  entry: { pending },
  state,
}: Pick<ConnectionContext, 'entry' | 'state'>): boolean {
  if (!state || !pending) return false;
  const isTooLate = state.view.phase === 'won' && pending.move.type !== 'rematch';
  return isTooLate || progressOf(state) !== pending.progress;
}

/** The call that sends the pending move. A shot that is held up on its way must not be spent on a later turn. */
export function callFor(entry: RemoteEntry, { version }: State): Call {
  const { move, key } = known(entry.pending ?? null);
  const isShot = move.type === 'fire' || move.type === 'fireVolley';
  return { ...entry, route: isShot ? `moves?version=${version}` : 'moves', body: move, key };
}

/** The entry as a state leaves it. A draft and a volley's marks last only while they are still of use. */
export function updated(entry: RemoteEntry, state: State): RemoteEntry {
  const { version, view, shots } = state;
  const isPlacing = view.phase === 'setup' && view.viewer && !view.players[view.viewer].ready;
  const isSameTurn = view.turn === view.viewer && shots.length === entry.summary.shots;
  return {
    ...entry,
    version,
    summary: summaryOf(state),
    draft: isPlacing ? entry.draft : undefined,
    marked: isSameTurn ? entry.marked : undefined,
  };
}

/** The server's last state, as a referee would report it. */
export function reportIn({ state, entry: { seat, marked }, isSetBack }: ConnectionContext): Report {
  const seats = perPlayer((player) => (player === seat?.player ? 'here' : 'elsewhere'));
  return { ...known(state), seats, marked, isSetBack };
}
