import {
  createActor,
  fromCallback,
  fromPromise,
  waitFor,
  type Actor,
  type CallbackActorLogic,
  type InspectionEvent,
  type Observer,
} from 'xstate';
import { errorOf } from '../connection/http.js';
import { known } from '../referee/assumptions.js';
import { mayPass } from '../referee/report.js';
import { presentOf, sequelOf, type Listed, type RemoteEntry } from '../storage/entry.js';
import { update } from '../storage/remoteEntry.js';
import type { Store } from '../storage/store.js';
import { tableOn } from '../table/effects.js';
import type { TableActor } from '../table/screenOf.js';
import { check, resign } from './check.js';
import type { SessionContext, Source, StoreEvent, StoreRequest } from './context.js';
import { waitingMatches, waitOf } from './inbox.js';
import { open } from './open.js';
import { sessionMachine, type SessionInput, type SessionSnapshot } from './session.chart.js';

export type { MatchOptions } from './context.js';
export type { SessionInput, Source };

/** A running session, which is all that an adapter talks to. */
export type Session = Actor<typeof sessionMachine>;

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
  readonly waiting: readonly Listed[];
  /** The match whose deletion is to be confirmed. */
  readonly toDelete: string | null;
  /** Whether its server is being told that it is given up. */
  readonly isResigning: boolean;
  /** Why the last match could not be opened. */
  readonly problem: string | null;
  /** Whether that is because a server gave no answer or was busy, so that trying again may help. */
  readonly isUnreachable: boolean;
  /** The latest match of the series, if that has gone on since the open one. */
  readonly sequel: Listed | undefined;
  /** Whether the player is being asked about a rematch from the open one all the same. */
  readonly isForking: boolean;
  readonly isSettling: boolean;
};

type Options = {
  readonly store: Store;
  /** The match to open at once. */
  readonly source: Source | null;
  /** Without a person to watch, the table need not pause. */
  readonly pauses?: boolean;
  /** Hears every chart on the device. */
  readonly inspect?: Observer<InspectionEvent> | ((event: InspectionEvent) => void);
};

/** A problem stays on the screen, so one that soon passes is told in the past tense. */
const PAST: Partial<Record<string, string>> = {
  'no-server': 'The server could not be reached. Check your connection, and try again.',
  closed: 'The server was closed just now. Try again in a moment.',
};

/** Gives the session chart its store, its table and its opening of matches. */
export function createSession({ store, source, pauses = true, inspect }: Options): Session {
  const machine = sessionMachine.provide({
    actors: {
      store: storeActor(store),
      open: fromPromise(({ input, self, signal }) => open(store, input, { self, signal })),
      check: fromPromise(({ input, self, signal }) => check(store, input, { self, signal })),
      resign: fromPromise(({ input, self, signal }) => resign(store, input, { self, signal })),
      table: tableOn(store, pauses),
    },
  });
  return createActor(machine, { input: { source }, inspect });
}

/** The table of a session that was started with a source. It rejects if the match could not be opened. */
export async function tableOf(session: Session): Promise<TableActor> {
  const { children, context } = await waitFor(
    session,
    (next) => !next.matches({ match: 'opening' }),
  );
  if (children.table) return children.table;
  throw errorOf(known(context.problem));
}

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

function storeActor(store: Store): CallbackActorLogic<StoreRequest> {
  return fromCallback(({ sendBack, receive }) => {
    const tell = (event: StoreEvent): void => sendBack(event);
    const list = (): void => tell({ type: 'LISTED', matches: store.list() });
    receive((request) => {
      switch (request.type) {
        case 'RETRY':
          return store.retry((cause) =>
            tell(cause ? { type: 'NOT_SAVED', cause } : { type: 'SAVED' }),
          );
        case 'REMOVE':
          return store.remove?.(request.id);
        case 'DECLINE':
          return update(store, request.series, declined);
        case 'DISMISS':
          update(store, request.series, (entry) => ({ ...entry, notice: undefined }));
          return list();
        case 'LIST':
          return list();
      }
    });
    return store.watch?.((conflicts) => {
      for (const conflict of conflicts) tell({ type: 'CONFLICT', conflict });
      list();
    });
  });
}

function declined(entry: RemoteEntry): RemoteEntry {
  const isAsked = entry.summary.phase === 'won' && waitOf(entry) === 'here';
  return isAsked ? { ...entry, isDeclined: true } : entry;
}
