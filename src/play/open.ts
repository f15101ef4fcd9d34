import type { Entry } from '../../machines/play/entry.js';
import type { Found, Source } from '../../machines/play/sessionContext.js';
import { printable } from '../domain/input.js';
import { andThen } from '../domain/result.js';
import { LARGEST_RECORD, parseRecord } from '../game/record.js';
import { decodeFile, openEntry } from '../storage/entry.js';
import type { Store } from '../storage/store.js';
import type { Asker } from './http.js';
import { formatLink } from './link.js';
import { create, openLink } from './remote.js';
import { newEntry } from './effects.js';

/** A file that a person has picked. One byte past the limit is enough to refuse any size. */
export async function fileSource(file: File): Promise<Source> {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_RECORD + 1).arrayBuffer());
  return { from: 'file', name: file.name, bytes: [...bytes] };
}

/** Finds or begins the match that a source names, and has the store keep it. */
export async function open(store: Store, source: Source, asker: Asker): Promise<Found> {
  switch (source.from) {
    case 'store':
      return openKept(store, source.id, asker);
    case 'new': {
      const { server, options } = source;
      return store.keep(server ? await create(server, options, asker) : newEntry(options));
    }
    case 'file':
      return openFile(store, source.name, Uint8Array.from(source.bytes));
    case 'link':
      return openLink(store, source, asker);
  }
}

/** An invitation that was put off may have been taken up since, so the server is asked again. */
async function openKept(store: Store, id: string, asker: Asker): Promise<Found> {
  const entry = store.read(id);
  const isOffer = entry.kind === 'remote' && !entry.seat && entry.invitation;
  return isOffer ? openLink(store, { link: formatLink(entry) }, asker) : { id, entry };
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
  const kept = twin ? { id: twin.id, entry: store.read(twin.id) } : store.keep(entry);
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
