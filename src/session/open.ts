import type { MatchOptions, Source } from '../../machines/sessionContext.js';
import type { Call, Reply } from '../../machines/request.js';
import { ask, type Asker } from '../client/http.js';
import { parseLink } from '../client/link.js';
import { summaryOf, type Entry, type Kept, type RemoteEntry, type Seat } from '../domain/entry.js';
import { printable, quote } from '../domain/input.js';
import type { State } from '../domain/report.js';
import { andThen } from '../domain/result.js';
import { LARGEST_RECORD } from '../game/record.js';
import { decodeFile, openEntry, remoteEntry } from '../storage/entry.js';
import { randomKey, type Store } from '../storage/store.js';
import { newEntry } from '../table/table.js';

/** A file that a person has picked. One byte past the limit is enough to refuse any size. */
export async function fileSource(file: File): Promise<Source> {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_RECORD + 1).arrayBuffer());
  return { from: 'file', name: file.name, bytes: [...bytes] };
}

/** Finds or begins the match that a source names, and has the store keep it. */
export async function open(store: Store, source: Source, asker: Asker): Promise<Kept> {
  switch (source.from) {
    case 'store':
      return { id: source.id, entry: store.read(source.id) };
    case 'new': {
      const { server, options } = source;
      return added(store, server ? await create(server, options, asker) : newEntry(options));
    }
    case 'file':
      return openFile(store, source.name, Uint8Array.from(source.bytes));
    case 'link':
      return openLink(store, source, asker);
  }
}

function added(store: Store, entry: Entry): Kept {
  return { id: store.add(entry), entry };
}

function openFile(store: Store, name: string, bytes: Uint8Array): Kept {
  const parsed = andThen(decodeFile(bytes), openEntry);
  if (!parsed.ok) {
    const cause = parsed.error.message.replace('This is not a saved match. ', '');
    throw new Error(`${printable(name)} is not a saved match. ${cause}`);
  }
  const { kind, record } = parsed.value;
  const twin = store.list().find(({ entry }) => kind === 'local' && entry.record === record);
  return twin ? { id: twin.id, entry: store.read(twin.id) } : added(store, parsed.value);
}

async function create(server: string, options: MatchOptions, asker: Asker): Promise<RemoteEntry> {
  const body = { rules: options.rules, name: options.names?.p1, computer: options.computer };
  const { id, invitation, player, token } = valueOf(
    await ask<Seat & { id: string; invitation?: string }>(
      { server, body, key: randomKey() },
      asker,
    ),
  );
  const address = { server, id, seat: { player, token } };
  const summary = summaryOf(valueOf(await ask<State>(address, asker)));
  return { kind: 'remote', ...address, invitation, summary };
}

async function openLink(
  store: Store,
  { link, guest }: Extract<Source, { from: 'link' }>,
  asker: Asker,
): Promise<Kept> {
  const address = parseLink(link);
  if (!address) throw new Error(`${quote(link)} is not a link to a match.`);
  const { invitation } = address;
  const kept = store.list().find(({ entry }) => entry.kind === 'remote' && entry.id === address.id);
  const before = kept && store.read(kept.id);
  const earlier = before?.kind === 'remote' ? before : undefined;
  if (kept && earlier?.seat) return { id: kept.id, entry: earlier };

  const state = valueOf(await ask<State>(address, asker));
  const joinKey = earlier?.joinKey ?? randomKey();
  const known = { ...earlier, ...address, joinKey, summary: summaryOf(state) };
  const offer = remoteEntry({ ...known, kind: 'remote' }, state);
  // The key is kept first, so that a seat whose answer is lost can still be claimed.
  const id = kept?.id ?? store.add(offer);
  if (kept) store.write(id, offer);
  if (!invitation || (!guest && state.presence.p2 === 'invited')) return { id, entry: offer };

  const call: Call = {
    ...address,
    route: 'join',
    body: { invitation, name: guest?.name },
    key: joinKey,
  };
  const reply = await ask<Seat>(call, asker);
  const seat = !reply.ok && reply.error.code === 'seat-taken' ? undefined : valueOf(reply);
  const entry = { ...offer, seat, invitation: undefined, joinKey: undefined };
  store.write(id, entry);
  return { id, entry };
}

function valueOf<T>(reply: Reply<T>): T {
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value;
}
