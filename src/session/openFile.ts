import { printable } from '../domain/input.js';
import { andThen, orThrow } from '../domain/result.js';
import { parseRecord } from '../game/record.js';
import { merge, standingOf, type Standing } from '../storage/copies.js';
import type { Entry, StoredEntry, LocalEntry } from '../storage/entry.js';
import { decodeFile, openEntry, parseEntry } from '../storage/entryText.js';
import { impliedSeries } from '../storage/seriesId.js';
import type { Store } from '../storage/store.js';
import type { Source } from './context.js';
import { keepSeat } from './remote.js';

type PickedFile = Extract<Source, { from: 'file' }>;

const REMARKS: Partial<Record<Standing, string>> = {
  behind: 'is an older copy of a match in your list, so the newer one has opened.',
  diverged: 'has gone another way than the match in your list, so both are kept.',
};

/** Opens a file that a person has picked. If its match is kept already, the two become one. */
export function openFile(
  store: Store,
  source: PickedFile,
): { entry: Entry; remark?: string; isWritten?: boolean } {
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
  if (parsed.value.kind === 'remote') return { entry: keepSeat(store, parsed.value) };

  const matches = store.list();
  const { entry, standing } = merge(identified(parsed.value, matches), matches);
  const isKept = matches.some((kept) => kept.entry === entry);
  if (!isKept) store.put(entry, undefined, playedAt(source, orThrow(text)));
  return {
    entry,
    isWritten: !isKept && entry.kind === 'local',
    remark: REMARKS[standing] && `${file} ${REMARKS[standing]}`,
  };
}

/** A record that named no series, as from `Game.save`, takes that of a kept match with the same fleets and shots. */
function identified(copy: LocalEntry, matches: readonly StoredEntry[]): LocalEntry {
  const twin = matches.find(({ entry: { record } }) => {
    const kept = parseRecord(record, true);
    if (!record || !kept.ok || impliedSeries(kept.value) !== copy.series) return false;
    return standingOf(copy.record, record) !== 'diverged';
  });
  if (!twin) return copy;
  const { score = copy.score } = twin.entry.summary;
  return { ...copy, series: twin.entry.series, score, summary: { ...copy.summary, score } };
}

/** When a match was last played: as its text says, or the name that it was downloaded under, or else the file's date. */
function playedAt({ name, modified }: PickedFile, text: string): number | undefined {
  const day = /\d{4}-\d\d-\d\d/.exec(name)?.[0];
  return [parseEntry(text)?.time, Date.parse(`${day ?? ''}T00:00`), modified].find(
    (time) => time !== undefined && time > 0 && time <= Date.now(),
  );
}
