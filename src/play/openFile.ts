import type { Entry } from '../../machines/play/entry.js';
import type { Found, Source } from '../../machines/play/sessionContext.js';
import { printable } from '../domain/input.js';
import { andThen, orThrow } from '../domain/result.js';
import { parseRecord } from '../game/record.js';
import { decodeFile, openEntry, parseEntry } from '../storage/entry.js';
import type { Store } from '../storage/store.js';

type PickedFile = Extract<Source, { from: 'file' }>;

/** Opens a file that a person has picked, and has the store keep it unless it has that match already. */
export function openFile(store: Store, source: PickedFile): Found {
  const [file, bytes] = [printable(source.name), Uint8Array.from(source.bytes)];
  const text = decodeFile(bytes);
  const parsed = andThen(text, openEntry);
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
  const id = twin?.id ?? store.newId();
  if (!twin) store.put(id, entry, undefined, playedAt(source, orThrow(text)));
  const kept = { id, entry: twin ? store.get(id) : entry };
  return copies.every((copy) => leadsTo(copy.entry, entry))
    ? kept
    : {
        ...kept,
        remark: `${file} is an older copy of a match in your list, which has gone further. Both are kept.`,
      };
}

/** When a match was last played: as its text says, or the name that it was downloaded under, or else the file's date. */
function playedAt({ name, modified }: PickedFile, text: string): number | undefined {
  const day = /\d{4}-\d\d-\d\d/.exec(name)?.[0];
  return [parseEntry(text)?.time, Date.parse(`${day ?? ''}T00:00`), modified].find(
    (time) => time !== undefined && time > 0 && time <= Date.now(),
  );
}

/** Whether a match is another, or an earlier position of it. Before any fleet is placed, only its text can tell. */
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
