import { dealSeed } from '../../machines/play/draft.js';
import { asRecord, isOffer, type Entry, type Kept } from '../../machines/play/entry.js';
import { COMPUTER } from '../../machines/play/seats.js';
import { namesFor, rematchOf, type Series } from '../../machines/play/series.js';
import type { Found, MatchOptions, Opened, Source } from '../../machines/play/sessionContext.js';
import type { TableStart } from '../../machines/play/table.js';
import { andThen, ok, orThrow, type Result } from '../domain/result.js';
import { parseRules, Rules } from '../domain/rules.js';
import { beginSeries } from '../game/series.js';
import { chooseFleet } from '../opponent/choose.js';
import { localEntry, openEntry, parseSeries } from '../storage/entry.js';
import { randomKey, type Store } from '../storage/store.js';
import type { Asker } from './http.js';
import { formatLink } from './link.js';
import { openFile } from './openFile.js';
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
    case 'record': {
      const entry = store.get(source.id);
      return { id: source.id, entry: asRecord(entry, entry.record ?? '') };
    }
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
      return openFile(store, source);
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
