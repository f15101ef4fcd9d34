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
import { errorOf } from '../connection/problem.js';
import { known } from '../domain/result.js';
import { identityOf, presentOf } from '../storage/entry.js';
import { idOf } from '../storage/identity.js';
import { update } from '../storage/remoteEntry.js';
import type { Store } from '../storage/store.js';
import { tableOn } from '../table/effects.js';
import type { TableActor } from '../table/screenOf.js';
import { check, resign } from './check.js';
import type { OpenMatch, Source, StoreEvent, StoreRequest } from './context.js';
import { waitOf } from './inbox.js';
import { open } from './open.js';
import { sessionMachine } from './session.chart.js';

/** A running session, which is all that an adapter talks to. */
export type Session = Actor<typeof sessionMachine>;

type Options = {
  readonly store: Store;
  /** The match to open at once. */
  readonly source: Source | null;
  /** Without a person to watch, the table need not pause. */
  readonly pauses?: boolean;
  /** Hears every chart on the device. */
  readonly inspect?: Observer<InspectionEvent> | ((event: InspectionEvent) => void);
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
        case 'LEFT':
          return leave(store, request.match);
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

/** A request for a rematch that is left unanswered is declined, and someone else's withdrawn invitation is not kept. */
function leave(store: Store, { series, isWatching }: OpenMatch): void {
  const entry = presentOf(store.list(), series);
  if (!entry) return;
  if (entry.summary.isWithdrawn && !entry.seat) return store.remove?.(idOf(identityOf(entry)));
  const isAsked = !isWatching && entry.summary.phase === 'won' && waitOf(entry) === 'here';
  if (isAsked) store.follow({ ...entry, isDeclined: true });
}
