import { callFor, isStale, updated } from '../../machines/play/connectionContext.js';
import type { RemoteEntry } from '../../machines/play/entry.js';
import type { AnyRefusal, State } from '../../machines/play/report.js';
import type { Contacts } from '../../machines/play/sessionContext.js';
import type { Contact } from '../../machines/play/tableContext.js';
import { remoteEntry } from '../storage/entry.js';
import type { Store } from '../storage/store.js';
import { ask, isForGood, type Asker } from './http.js';

/** The refusals after which the same move may yet be taken. */
const PASSING: readonly AnyRefusal['code'][] = [
  'stale',
  'too-many',
  'server-error',
  'not-saved',
  'damaged',
  'closed',
];

/** Brings kept matches up to date with their servers, and sends any move that is waiting in one. */
export async function check(store: Store, ids: readonly string[], asker: Asker): Promise<Contacts> {
  const contacts = await Promise.all(
    ids.map((id) => checkOne(store, id, asker).catch((): Contact => 'lost')),
  );
  return Object.fromEntries(ids.map((id, index) => [id, contacts[index]]));
}

async function checkOne(store: Store, id: string, asker: Asker): Promise<Contact> {
  const seen = await ask<State>(read(store, id), asker, 1);
  if (!seen.ok) return isForGood(seen.error) ? 'gone' : 'lost';
  const entry = note(store, id, seen.value);
  if (!entry.pending) return 'live';

  const reply = await ask<State>(callFor(entry, seen.value), asker, 1);
  if (!reply.ok && PASSING.includes(reply.error.code)) return 'lost';
  note(store, id, reply.ok ? reply.value : seen.value, entry.pending.key);
  return 'live';
}

/** Keeps a state. The entry is read afresh, since another tab may have written it meanwhile. */
function note(store: Store, id: string, state: State, answeredKey?: string): RemoteEntry {
  const kept = read(store, id);
  const isSettled = kept.pending?.key === answeredKey || isStale({ entry: kept, state });
  const entry = { ...kept, pending: isSettled ? undefined : kept.pending };
  // An older state is left for the connection, which tells the player if the server has gone back.
  const isOlder = state.version < (kept.version ?? 0);
  store.put(id, isOlder ? entry : remoteEntry(updated(entry, state), state));
  return entry;
}

function read(store: Store, id: string): RemoteEntry {
  const entry = store.get(id);
  if (entry.kind === 'local') throw new Error('That match is not on a server.');
  return entry;
}
