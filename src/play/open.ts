import { dealSeed } from '../../machines/play/draft.js';
import { isOffer, type Entry, type Kept } from '../../machines/play/entry.js';
import { COMPUTER } from '../../machines/play/seats.js';
import { namesFor, rematchOf, type Series } from '../../machines/play/series.js';
import type { Found, MatchOptions, Opened, Source } from '../../machines/play/sessionContext.js';
import type { TableStart } from '../../machines/play/table.js';
import { printable } from '../domain/input.js';
import { andThen, ok, orThrow, type Result } from '../domain/result.js';
import { parseRules, Rules } from '../domain/rules.js';
import { parseRecord } from '../game/record.js';
import { beginSeries } from '../game/series.js';
import { chooseFleet } from '../opponent/choose.js';
import { decodeFile, localEntry, openEntry, parseSeries } from '../storage/entry.js';
import { randomKey, type Store } from '../storage/store.js';
import type { Asker } from './http.js';
import { formatLink } from './link.js';
import { create, openLink } from './remote.js';

/** The one door by which a match comes to the table. It throws if the source leads to none. */
export async function open(store: Store, source: Source, asker: Asker): Promise<Opened> {
  const { series, ...found } = await find(store, source, asker);
  return {
    ...found,
    start: startOf(found, source.from !== 'new' && source.from !== 'fork', series),
  };
}

/** The options with their rules and names complete, or why those cannot work. */
export function checkOptions(options: MatchOptions): Result<MatchOptions & { rules: Rules }> {
  return andThen(parseRules(options.rules), (rules) =>
    andThen(namesFor(options.names, options.computer), (names) => ok({ ...options, rules, names })),
  );
}

/** Begins a match on this device; it throws if the options cannot work. */
export function newSeries(options: MatchOptions): Series {
  const { computer, rules, names, first, seed = Math.random() } = orThrow(checkOptions(options));
  const fleet =
    computer && chooseFleet(rules, { level: computer, seed: dealSeed(seed, COMPUTER, 0) });
  const rest = { id: randomKey(), computer, seed, meta: { computer, seed: options.seed } };
  return beginSeries({ rules, names, first }, rest, fleet);
}

/** What the table for a kept match starts from. A series that has just been begun need not be read back. */
export function startOf({ id, entry }: Kept, isResumed: boolean, begun?: Series): TableStart {
  if (entry.kind === 'remote') {
    const invitation = entry.invitation && formatLink(entry);
    const connection = { id, entry, key: randomKey(), seed: Math.random() };
    return { isResumed, invitation, connection };
  }
  const series = begun ?? orThrow(parseSeries(entry));
  const person = entry.origin ? 'elsewhere' : 'here';
  const seats = { p1: person, p2: series.computer ? 'computer' : person } as const;
  return { isResumed, referee: { id, series, seats, host: 'device' } };
}

/** Finds or begins the match that a source names, and has the store keep it. */
async function find(
  store: Store,
  source: Source,
  asker: Asker,
): Promise<Found & { series?: Series }> {
  switch (source.from) {
    case 'store':
      return openKept(store, source.id, asker);
    case 'new': {
      const { server, options } = source;
      return server
        ? keep(store, await create(server, options, asker))
        : begin(store, newSeries(options));
    }
    case 'fork': {
      const series = rematchOf(orThrow(parseSeries(source.entry)));
      return begin(store, { ...series, id: randomKey() });
    }
    case 'memory':
      return keep(store, source.kept.entry, source.kept.id);
    case 'text':
      return keep(store, orThrow(openEntry(source.text)));
    case 'file':
      return openFile(store, source.name, Uint8Array.from(source.bytes));
    case 'link':
      return openLink(store, source, asker);
  }
}

function begin(store: Store, series: Series): Kept & { series: Series } {
  return { ...keep(store, orThrow(localEntry(series))), series };
}

function keep(store: Store, entry: Entry, id = store.newId()): Kept {
  store.put(id, entry);
  return { id, entry };
}

/** An invitation that was put off may have been taken up since, so the server is asked again. */
async function openKept(store: Store, id: string, asker: Asker): Promise<Found> {
  const entry = store.get(id);
  return entry.kind === 'remote' && isOffer(entry)
    ? openLink(store, { link: formatLink(entry) }, asker)
    : { id, entry };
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
  const kept = twin ? { id: twin.id, entry: store.get(twin.id) } : keep(store, entry);
  return copies.every((copy) => leadsTo(copy.entry, entry))
    ? kept
    : {
        ...kept,
        remark: `${file} is an older copy of a match in your list, which has gone further. Both are kept.`,
      };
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
