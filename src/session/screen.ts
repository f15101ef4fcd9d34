import { mayPass } from '../connection/problem.js';
import { presentOf, sequelOf, type StoredEntry, type RemoteEntry } from '../storage/entry.js';
import type { TableActor } from '../table/screenOf.js';
import type { SessionContext } from './context.js';
import { waitingMatches } from './inbox.js';
import type { SessionSnapshot } from './session.chart.js';

/** All that an adapter is told of what lies around the table. */
export type SessionScreen = Pick<
  SessionContext,
  'source' | 'open' | 'matches' | 'contacts' | 'cause' | 'conflict'
> & {
  readonly kind: 'lobby' | 'opening' | 'badLink' | 'invited' | 'playing' | 'elsewhere';
  readonly table: TableActor | undefined;
  /** Where the open match is, if it is on a server. */
  readonly remote: RemoteEntry | undefined;
  /** The other matches in which someone elsewhere waits for this device. */
  readonly waiting: readonly StoredEntry[];
  /** The match whose deletion is to be confirmed. */
  readonly toDelete: string | null;
  /** Whether its server is being told that it is given up. */
  readonly isResigning: boolean;
  /** Why the last match could not be opened. */
  readonly problem: string | null;
  /** Whether that is because a server gave no answer or was busy, so that trying again may help. */
  readonly isUnreachable: boolean;
  /** The latest match of the series, if that has gone on since the open one. */
  readonly sequel: StoredEntry | undefined;
  /** Whether the player is being asked about a rematch from the open one all the same. */
  readonly isForking: boolean;
  readonly isSettling: boolean;
};

/** A problem stays on the screen, so one that soon passes is told in the past tense. */
const PAST: Partial<Record<string, string>> = {
  'no-server': 'The server could not be reached. Check your connection, and try again.',
  closed: 'The server was closed just now. Try again in a moment.',
};

/** Reads its screen off the session chart. */
export function sessionScreenOf(snapshot: SessionSnapshot): SessionScreen {
  const { source, open, matches, contacts, problem, cause, conflict, toDelete } = snapshot.context;
  const kinds = ['opening', 'badLink', 'invited', 'playing', 'elsewhere'] as const;
  const kind = kinds.find((state) => snapshot.matches({ match: state })) ?? 'lobby';
  const isUnreachable = problem !== null && (problem.code === 'no-server' || mayPass(problem));
  const isResigning = snapshot.matches({ match: 'resigning' });
  return {
    kind,
    table: snapshot.children.table,
    source,
    open,
    matches,
    contacts,
    remote: open ? presentOf(matches, open.series) : undefined,
    waiting: waitingMatches(matches, open),
    problem: problem && (PAST[problem.code ?? ''] ?? problem.message),
    isUnreachable,
    cause,
    conflict,
    toDelete: isResigning || snapshot.matches({ match: 'deleting' }) ? toDelete : null,
    isResigning,
    sequel: open ? sequelOf(matches, open) : undefined,
    isForking: snapshot.matches({ match: { playing: 'forking' } }),
    isSettling: snapshot.matches({ input: 'settling' }),
  };
}
