import { formatCell } from '../domain/coordinate.js';
import { placementsOf } from '../domain/placement.js';
import { perPlayer } from '../domain/player.js';
import { formatRecord } from '../game/record.js';
import { isWithdrawn, type ServerState } from '../referee/report.js';
import type { Address } from './address.js';
import { presentOf, summaryOf, type StoredEntry, type RemoteEntry } from './entry.js';
import { numberOf } from './identity.js';
import { forkOf, onlineSeries } from './seriesId.js';
import type { Done, Store } from './store.js';

// What a device keeps of a series on a server. Any tab may write it, so each change is made to the stored entry.

/** The series under which this device keeps a match. Another server with that id, or its other seat, gets its own. */
export function seriesAt(matches: readonly StoredEntry[], address: Address): string {
  let series = onlineSeries(address);
  for (; ; series = forkOf(series)) {
    const kept = presentOf(matches, series);
    if (!kept) return series;
    const { player } = address.seat ?? kept.seat ?? {};
    if (kept.server === address.server && (kept.seat?.player ?? player) === player) return series;
  }
}

/** Changes the entry of a series' present match, unless it has been deleted. */
export function update(
  store: Store,
  series: string,
  change: (entry: RemoteEntry) => RemoteEntry,
  done?: Done,
): void {
  const entry = presentOf(store.list(), series);
  if (entry) store.follow(change(entry), done);
}

/** An entry as a state leaves it. A draft and a volley's marks last only while they are still of use. */
export function withState(
  entry: Omit<RemoteEntry, 'summary'> & Partial<RemoteEntry>,
  state: ServerState,
): RemoteEntry {
  const { version, view, shots } = state;
  const player = entry.seat?.player;
  const isSameMatch = numberOf(entry.summary ?? state) === numberOf(state);
  const isPlacing = view.phase === 'setup' && player && !view.players[player].ready;
  const isSameTurn = view.turn === player && shots.length === entry.summary?.shots;
  return {
    ...entry,
    version,
    summary: summaryOf(state),
    record: view.phase === 'won' && !isWithdrawn(state) ? recordIn(state) : undefined,
    draft: isSameMatch && isPlacing ? entry.draft : undefined,
    marked: isSameMatch && isSameTurn ? entry.marked : undefined,
    isDeclined: isSameMatch && view.phase === 'won' ? entry.isDeclined : undefined,
    isGone: undefined,
  };
}

/** The last view of a match shows both fleets, and so holds all of its record. */
function recordIn({ view, shots }: ServerState): string {
  const { rules, players, resigned } = view;
  return formatRecord({
    rules,
    names: perPlayer((player) => players[player].name),
    first: shots.at(0)?.by ?? 'p1',
    fleets: perPlayer((player) => placementsOf(rules, players[player].ships)),
    shots: shots.map(({ at }) => formatCell(rules, at)),
    resigned,
  });
}
