import type { Contact, SeatChange } from '../connection/context.js';
import { ask, deliver, type Asker } from '../connection/http.js';
import { pendingMove } from '../connection/pendingMove.js';
import { errorOf, isForGood, ProblemError } from '../connection/problem.js';
import { changed } from '../connection/seatChange.js';
import { orThrow } from '../domain/result.js';
import { isSeatFree, type ServerState } from '../referee/report.js';
import { NO_SCORE, scoreAfter } from '../referee/score.js';
import { merge } from '../storage/copies.js';
import { addressOf, asRecord, matchesOf, presentOf, type LocalEntry } from '../storage/entry.js';
import { recordEntry } from '../storage/entryText.js';
import { numberOf } from '../storage/identity.js';
import { update } from '../storage/remoteEntry.js';
import { randomKey, type Store } from '../storage/store.js';
import { SETBACK } from '../table/words.js';
import type { Contacts } from './context.js';

// What a device asks of servers about the matches that are not on its table.

const HAS_CHANGED = 'The match had changed since it was listed, so nothing was done. Choose again.';

/** Brings kept series up to date with their servers, and sends any move that is waiting in one. */
export async function check(store: Store, all: readonly string[], asker: Asker): Promise<Contacts> {
  const contacts = await Promise.all(
    all.map((series) => checkOne(store, series, asker).catch((): Contact => 'lost')),
  );
  return Object.fromEntries(all.map((series, index) => [series, contacts[index]]));
}

/** Gives up a listed match, or withdraws its invitation. It throws unless the match is then over. */
export async function resign(store: Store, id: string, asker: Asker): Promise<void> {
  const entry = store.get(id);
  if (entry.kind === 'local') return;
  const seen = await ask<ServerState>(addressOf(entry), asker);
  if (!seen.ok) {
    if (isForGood(seen.error)) return;
    throw errorOf(seen.error);
  }
  const state = seen.value;
  const isAsListed =
    numberOf(state) === numberOf(entry.summary) &&
    isSeatFree(state) === Boolean(entry.summary.isSeatFree);
  if (!isAsListed || state.view.phase === 'won') {
    update(store, entry.series, (kept) => changed(kept, { type: 'KEEP_STATE', state }));
    throw new ProblemError('stale', HAS_CHANGED);
  }
  const pending = pendingMove({ type: 'resign' }, randomKey(), state);
  const outcome = await deliver({ address: addressOf(entry), pending, state, mostTries: 4 }, asker);
  if (!outcome) throw new ProblemError('no-server', 'The server does not answer.');
  if (outcome.refusal) throw errorOf(outcome.refusal);
}

async function checkOne(store: Store, series: string, asker: Asker): Promise<Contact> {
  const keep = (change: SeatChange): void => update(store, series, (kept) => changed(kept, change));
  const entry = presentOf(store.list(), series);
  if (!entry) return 'gone';
  const { pending, version = 0 } = entry;
  const address = addressOf(entry);

  const outcome =
    pending && (await deliver({ address, pending, state: null, mostTries: 1 }, asker));
  if (outcome === null) return 'lost';
  if (outcome) keep({ type: 'SETTLE', outcome });

  const seen = await ask<ServerState>(address, asker, 1);
  if (!seen.ok && !isForGood(seen.error)) return 'lost';
  if (seen.ok) {
    const isSetback = seen.value.version < version;
    keep({ type: 'KEEP_STATE', state: seen.value, isSetback });
    if (isSetback) update(store, series, (kept) => ({ ...kept, notice: kept.notice ?? SETBACK }));
  } else {
    keep({ type: 'GONE' });
  }
  await fetchMissed(store, series, asker);
  return seen.ok ? 'live' : 'gone';
}

/** Fetches the matches that ended while this device was not looking, from the last that it knew of. */
async function fetchMissed(store: Store, series: string, asker: Asker): Promise<void> {
  const matches = matchesOf(store.list(), series);
  const present = presentOf(matches, series);
  const behind = matches.find(({ entry }) => entry.kind === 'remote' && entry !== present);
  if (!present || !behind) return;

  const missed: LocalEntry[] = [];
  let { score = NO_SCORE } = behind.entry.summary;
  while (numberOf({ score }) < numberOf(present.summary)) {
    const route = `record?match=${numberOf({ score })}`;
    const reply = await ask({ ...addressOf(present), route }, asker, 1);
    if (!reply.ok && !isForGood(reply.error)) throw errorOf(reply.error);
    if (!reply.ok) break;
    const entry = orThrow(recordEntry({ series, score, record: JSON.stringify(reply.value) }));
    if (!entry.summary.winner) break;
    missed.push(entry);
    score = scoreAfter(score, entry.summary.winner);
  }

  // The first is written last, since until then it marks the others as missed.
  const { id, entry, time } = behind;
  const first = missed.shift() ?? (entry.record && asRecord(entry, entry.record));
  for (const each of missed) store.put(merge(each, store.list()).entry);
  if (first) store.put(first, undefined, entry.record ? time : undefined);
  else store.remove?.(id);
}
