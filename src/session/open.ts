import type { MatchOptions, Opened, Source } from '../../machines/sessionContext.js';
import type { Call, Reply } from '../../machines/request.js';
import { ask, type Asker } from '../client/http.js';
import { parseLink } from '../client/link.js';
import type { Seat } from '../domain/address.js';
import { summaryOf, type Entry, type Kept, type RemoteEntry } from '../domain/entry.js';
import { printable, quote } from '../domain/input.js';
import type { State } from '../domain/report.js';
import { andThen } from '../domain/result.js';
import { LARGEST_RECORD, parseRecord } from '../game/record.js';
import { decodeFile, openEntry, remoteEntry } from '../storage/entry.js';
import { randomKey, type Store } from '../storage/store.js';
import { newEntry } from '../table/table.js';

type Found = Omit<Opened, 'start'>;

/** A file that a person has picked. One byte past the limit is enough to refuse any size. */
export async function fileSource(file: File): Promise<Source> {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_RECORD + 1).arrayBuffer());
  return { from: 'file', name: file.name, bytes: [...bytes] };
}

/** Finds or begins the match that a source names, and has the store keep it. */
export async function open(store: Store, source: Source, asker: Asker): Promise<Found> {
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

function openFile(store: Store, name: string, bytes: Uint8Array): Found {
  const [file, parsed] = [printable(name), andThen(decodeFile(bytes), openEntry)];
  if (!parsed.ok) {
    const seemsSaved = /"(format|entry)"\s*:\s*\d/.test(
      new TextDecoder().decode(bytes).replaceAll('\0', ''),
    );
    throw new Error(
      seemsSaved
        ? `${file} cannot be opened. ${parsed.error.message}`
        : `${file} is not a saved match. Choose a file that this game has saved.`,
    );
  }
  const entry = parsed.value;
  const copies = store
    .list()
    .filter((kept) => entry.kind === 'local' && leadsTo(entry, kept.entry));
  const twin = copies.find((kept) => leadsTo(kept.entry, entry));
  const kept = twin ? { id: twin.id, entry: store.read(twin.id) } : added(store, entry);
  return copies.every((copy) => leadsTo(copy.entry, entry))
    ? kept
    : {
        ...kept,
        remark: `${file} is an older copy of a match in your list, which has gone further. Both are kept.`,
      };
}

/** Whether a match is another, or an earlier moment of it. Before any fleet is placed, only its text can tell. */
function leadsTo(earlier: Entry, later: Entry): boolean {
  if (earlier.record === later.record) return true;
  const [a, b] = [earlier, later].map(({ record }) => parseRecord(record));
  if (!a.ok || !b.ok || a.value.fleets.p1.length === 0) return false;
  const [start, whole] = [a.value, b.value].map(
    ({ rules, names, first, fleets, shots, resigned }) =>
      [
        [rules, names, first],
        ...fleets.p1,
        ...fleets.p2,
        ...shots,
        ...(resigned ? [resigned] : []),
      ].map((part) => JSON.stringify(part)),
  );
  return start.every((part, index) => part === whole[index]);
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
