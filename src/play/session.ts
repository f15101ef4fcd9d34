import { createActor, fromCallback, fromPromise, type Actor, type InspectionEvent } from 'xstate';
import { sequelOf, type Listed } from '../../machines/play/entry.js';
import {
  sessionMachine,
  type SessionInput,
  type SessionSnapshot,
} from '../../machines/play/session.js';
import type { SessionContext, Source } from '../../machines/play/sessionContext.js';
import type { Store } from '../storage/store.js';
import { open } from './open.js';
import type { TableActor } from './screenOf.js';
import { startOf, tableOn } from './effects.js';

export type { MatchOptions } from '../../machines/play/sessionContext.js';
export type { SessionInput, Source };

/** A running session, which is all that an adapter talks to. */
export type Session = Actor<typeof sessionMachine>;

/** All that an adapter is told of what lies around the table. */
export type SessionScreen = Pick<
  SessionContext,
  'source' | 'open' | 'matches' | 'problem' | 'cause' | 'taken'
> & {
  readonly kind: 'lobby' | 'opening' | 'invited' | 'playing' | 'elsewhere';
  readonly table: TableActor | undefined;
  /** The match whose deletion is to be confirmed. */
  readonly toDelete: string | null;
  /** The latest match of the series, while the player is asked about a rematch from an earlier one. */
  readonly sequel: Listed | undefined;
  /** The series on a server from which the open match was set aside, if this device still keeps it. */
  readonly origin: Listed | undefined;
  readonly isSettling: boolean;
};

type Options = {
  readonly store: Store;
  /** The match to open at once. */
  readonly source: Source | null;
  /** Without a person to watch, the table need not pause. */
  readonly pauses?: boolean;
  /** Hears every chart on the device. */
  readonly inspect?: (event: InspectionEvent) => void;
};

/** Gives the session chart its store, its table and a way to open matches. */
export function createSession({ store, source, pauses = true, inspect }: Options): Session {
  const machine = sessionMachine.provide({
    actors: {
      store: fromCallback(({ sendBack, receive }) => {
        receive((request) => store.hear(request));
        return store.watch(sendBack);
      }),
      open: fromPromise(async ({ input, self, signal }) => {
        const kept = await open(store, input, { self, signal });
        return { ...kept, start: startOf(kept, input.from !== 'new', inspect) };
      }),
      table: tableOn(store, pauses),
    },
  });
  return createActor(machine, { input: { source }, inspect });
}

/** Reads its screen off the session chart. */
export function sessionScreenOf(snapshot: SessionSnapshot): SessionScreen {
  const { source, open, matches, problem, cause, taken, toDelete } = snapshot.context;
  const kinds = ['opening', 'invited', 'playing', 'elsewhere'] as const;
  const kind = kinds.find((state) => snapshot.matches({ match: state })) ?? 'lobby';
  return {
    kind,
    table: snapshot.children.table,
    source,
    open,
    matches,
    problem,
    cause,
    taken,
    toDelete: snapshot.matches({ match: 'deleting' }) ? toDelete : null,
    sequel:
      open && snapshot.matches({ match: { playing: 'forking' } })
        ? sequelOf(open.id, matches)
        : undefined,
    origin: matches.find(
      ({ entry }) =>
        entry.kind === 'remote' && open?.entry.kind === 'local' && entry.id === open.entry.origin,
    ),
    isSettling: snapshot.matches({ input: 'settling' }),
  };
}
