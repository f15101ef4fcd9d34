import { createActor, fromCallback, fromPromise, type Actor, type InspectionEvent } from 'xstate';
import { sessionMachine, type SessionInput } from '../../machines/session.js';
import type {
  Kept,
  Listed,
  LocalEntry,
  Entry,
  RemoteEntry,
} from '../../machines/sessionContext.js';
import type { SessionContext, Source } from '../../machines/sessionContext.js';
import type { StoreEvent, StoreRequest } from '../../machines/sessionContext.js';
import { tableMachine } from '../../machines/table.js';
import { known, type Request } from '../../machines/tableContext.js';
import { printable, quote } from '../domain/input.js';
import { andThen } from '../domain/result.js';
import type { GameOptions } from '../game/options.js';
import { LARGEST_RECORD } from '../game/record.js';
import { createMatch, fetchState, join, parseLink, randomKey } from '../client/http.js';
import { newLocalMatch, refereeLocally, type Keeper } from '../table/localReferee.js';
import { decodeFile, openEntry, summaryOf } from '../storage/entry.js';
import { refereeRemotely } from '../table/remoteReferee.js';

export type { Listed, Entry, MatchOptions, Source } from '../../machines/sessionContext.js';
export type { Answer, TableInput } from '../../machines/tableContext.js';
export type { SessionInput };

/** A running session, which is all that an adapter talks to. */
export type Session = Actor<typeof sessionMachine>;

/** Where a device keeps its matches. It tells of a failure to write, and throws one to read. */
export type Store = {
  watch(tell: (event: StoreEvent) => void): () => void;
  hear(request: StoreRequest): void;
  read(id: string): Entry;
  /** Keeps a match that it has not had before, and names it. */
  add(match: Entry): string;
  /** The kept matches that an opened file or link might be one of. */
  list(): readonly Listed[];
};

type Options = {
  readonly store: Store;
  /** The match to open at once. */
  readonly source: Source | null;
  /** Without a person to watch, the computer does not pause. */
  readonly isWatched?: boolean;
  readonly inspectMatch?: GameOptions['inspect'];
  readonly inspect?: (event: InspectionEvent) => void;
};

/** Gives the charts what they need from the world: a store, and both kinds of referee. */
export function createSession(options: Options): Session {
  const { store, source, isWatched = true, inspectMatch, inspect } = options;
  // A match never changes its kind, so a referee goes on finding the kind that it was chosen for.
  const keeper = <M extends Entry>(): Keeper<M> => ({
    match: () => known(session.getSnapshot().context.open).match as M,
    tell: (event) => session.send(event),
  });
  const referee = fromCallback<Request>((line) =>
    keeper().match().kind === 'local'
      ? refereeLocally(keeper<LocalEntry>(), line, inspectMatch)
      : refereeRemotely(keeper<RemoteEntry>(), line),
  );

  const machine = sessionMachine.provide({
    actors: {
      store: fromCallback<StoreRequest>(({ sendBack, receive }) => {
        receive((request) => store.hear(request));
        return store.watch(sendBack);
      }),
      open: fromPromise<SessionContext['open'], Source>(async ({ input }) => ({
        ...(await open(store, input)),
        isResumed: input.from !== 'new',
      })),
      table: tableMachine.provide({
        actors: { referee },
        delays: isWatched ? {} : { computerPause: 0 },
      }),
    },
  });
  const session: Session = createActor(machine, { input: { source }, inspect });
  return session;
}

/** A file that a person has picked. One byte past the limit is enough to refuse any size. */
export async function fileSource(file: File): Promise<Source> {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_RECORD + 1).arrayBuffer());
  return { from: 'file', name: file.name, bytes: [...bytes] };
}

async function open(store: Store, source: Source): Promise<Kept> {
  switch (source.from) {
    case 'store':
      return { id: source.id, match: store.read(source.id) };
    case 'new': {
      const { server, options } = source;
      return added(store, server ? await createMatch(server, options) : newLocalMatch(options));
    }
    case 'file':
      return openFile(store, source.name, Uint8Array.from(source.bytes));
    case 'link':
      return openLink(store, source.link, source.guest);
  }
}

function added(store: Store, match: Entry): Kept {
  return { id: store.add(match), match };
}

function openFile(store: Store, name: string, bytes: Uint8Array): Kept {
  const parsed = andThen(decodeFile(bytes), openEntry);
  if (!parsed.ok) {
    const cause = parsed.error.message.replace('This is not a saved match. ', '');
    throw new Error(`${printable(name)} is not a saved match. ${cause}`);
  }
  const { kind, record } = parsed.value;
  const twin = store.list().find(({ match }) => kind === 'local' && match.record === record);
  return twin ? { id: twin.id, match: store.read(twin.id) } : added(store, parsed.value);
}

async function openLink(store: Store, link: string, guest?: { name?: string }): Promise<Kept> {
  const address = parseLink(link);
  if (!address) throw new Error(`${quote(link)} is not a link to a match.`);
  const { id, server, invitation } = address;
  const kept = store.list().find(({ match }) => match.kind === 'remote' && match.id === id);
  const before = kept && store.read(kept.id);
  const earlier = before?.kind === 'remote' ? before : undefined;
  if (kept && earlier?.seat) return { id: kept.id, match: earlier };

  const state = await fetchState(address);
  const joinKey = earlier?.joinKey ?? randomKey();
  const summary = summaryOf(state);
  const offer: RemoteEntry = {
    ...earlier,
    kind: 'remote',
    server,
    id,
    invitation,
    joinKey,
    summary,
  };
  // The key is kept first, so that a seat whose answer is lost can still be claimed.
  const keptId = kept?.id ?? store.add(offer);
  if (kept) store.hear({ type: 'WRITE', kept: { id: keptId, match: offer } });
  if (!invitation || (!guest && state.presence.p2 === 'invited'))
    return { id: keptId, match: offer };

  const seat = await join(offer, guest?.name);
  const seated = {
    id: keptId,
    match: { ...offer, seat, invitation: undefined, joinKey: undefined },
  };
  store.hear({ type: 'WRITE', kept: seated });
  return seated;
}
