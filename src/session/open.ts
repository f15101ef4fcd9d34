import type { Asker } from '../connection/http.js';
import { formatLink } from '../connection/link.js';
import { andThen, ok, orThrow, type Result } from '../domain/result.js';
import { parseRules, Rules } from '../domain/rules.js';
import { chooseFleet } from '../opponent/choose.js';
import { beginSeries } from '../referee/opening.js';
import { COMPUTER } from '../referee/seats.js';
import { dealSeed, namesFor, rematchOf, type Series } from '../referee/series.js';
import {
  addressOf,
  asRecord,
  identityOf,
  isOffer,
  presentOf,
  type Entry,
} from '../storage/entry.js';
import { localEntry, openEntry, seriesIn } from '../storage/entryText.js';
import { idOf, isOnline } from '../storage/identity.js';
import { randomKey, type Store } from '../storage/store.js';
import type { TableStart } from '../table/table.chart.js';
import type { MatchOptions, OpenResult, Source } from './context.js';
import { openFile } from './openFile.js';
import { create, openLink, type ResolvedSource } from './remote.js';

/** The one door by which a match comes to the table. It throws if the source leads to none. */
export async function open(store: Store, source: Source, asker: Asker): Promise<OpenResult> {
  const found = await find(store, source, asker);
  const { entry, remark } = found;
  const isNew = source.from === 'new' || source.from === 'fork';
  const isInvited = isOffer(entry) && !found.isWatching;
  const isWatching = entry.kind === 'remote' && (found.isWatching === true || !entry.seat);
  return {
    match: { ...identityOf(entry), isWatching: isWatching && !isInvited, isNew, remark },
    start: isInvited ? undefined : startOf({ ...found, isWatching }, !isNew),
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

/** What the table for a kept match starts from. */
export function startOf({ entry, isWatching }: ResolvedSource, isResumed: boolean): TableStart {
  if (entry.kind === 'remote') {
    const address = addressOf(isWatching ? { ...entry, seat: undefined } : entry);
    const invitation = address.seat && entry.invitation && formatLink(entry);
    const connection = { series: entry.series, address, key: randomKey(), seed: Math.random() };
    return { isResumed, invitation, connection };
  }
  const series = seriesIn(entry);
  const person = isOnline(series.id) ? 'elsewhere' : 'here';
  const seats = { p1: person, p2: series.computer ? 'computer' : person } as const;
  return { isResumed, referee: { series, seats } };
}

/** Finds or begins the match that a source names, and has the store keep it. */
async function find(store: Store, source: Source, asker: Asker): Promise<ResolvedSource> {
  switch (source.from) {
    case 'store':
      return openKept(store, source, asker);
    case 'record': {
      const entry = store.get(source.id);
      return { entry: asRecord(entry, entry.record ?? '') };
    }
    case 'new': {
      const { server, options } = source;
      return server
        ? keep(store, await create(server, options, asker))
        : begin(store, newSeries(options));
    }
    case 'fork':
      return begin(store, { ...rematchOf(seriesIn(store.get(source.id))), id: randomKey() });
    case 'memory':
      return keep(store, source.entry);
    case 'text':
      return keep(store, orThrow(openEntry(source.text)));
    case 'file': {
      const { entry, remark, isWritten } = openFile(store, source);
      if (isWritten) return { entry, remark };
      return { remark, ...(await openKept(store, { id: idOf(identityOf(entry)) }, asker)) };
    }
    case 'link':
      return openLink(store, source, asker);
  }
}

function begin(store: Store, series: Series): ResolvedSource {
  return keep(store, orThrow(localEntry(series)));
}

function keep(store: Store, entry: Entry): ResolvedSource {
  store.put(entry);
  return { entry };
}

/** An invitation that was put off may have been taken up since, so the server is asked again. */
async function openKept(
  store: Store,
  { id, isWatching }: { id: string; isWatching?: boolean },
  asker: Asker,
): Promise<ResolvedSource> {
  const kept = store.get(id);
  if (kept.kind === 'local') return { entry: kept };
  const entry = presentOf(store.list(), kept.series) ?? kept;
  return isOffer(entry) && !isWatching
    ? openLink(store, { link: formatLink(entry) }, asker)
    : { entry, isWatching };
}
