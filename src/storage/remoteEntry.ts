import { GONE, type SeatChange } from '../connection/context.js';
import { dropping } from '../connection/pendingMove.js';
import { formatCell } from '../domain/coordinate.js';
import { placementsOf } from '../domain/placement.js';
import { perPlayer } from '../domain/player.js';
import { formatRecord } from '../game/record.js';
import { isWithdrawn, type State } from '../referee/report.js';
import type { Address } from './address.js';
import { presentOf, summaryOf, type Listed, type RemoteEntry } from './entry.js';
import { numberOf } from './identity.js';
import { forkOf, onlineSeries } from './seriesId.js';
import type { Done, Store } from './store.js';

// What a device keeps of a series on a server. Any tab may write it, so each change is made to the stored entry.

const SECOND_MOVE =
  'Your move did not count. One that you made in another tab was already waiting to be sent.';

/** The series under which this device keeps a match. Another server with that id, or its other seat, gets its own. */
export function seriesAt(matches: readonly Listed[], address: Address): string {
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

/** An entry after a change. */
export function changed(entry: RemoteEntry, change: SeatChange): RemoteEntry {
  switch (change.type) {
    case 'KEEP_STATE': {
      // Another tab may have heard of later ones.
      const isOld = change.state.version < (entry.version ?? 0) && !change.isSetback;
      return isOld ? entry : withState(entry, change.state);
    }
    case 'KEEP_DRAFT':
      return { ...entry, draft: change.draft };
    case 'KEEP_MARKS':
      return { ...entry, marked: change.marked };
    case 'KEEP_MOVE':
      return entry.pending
        ? { ...entry, notice: SECOND_MOVE }
        : { ...entry, pending: change.pending };
    case 'SETTLE': {
      const { key, refusal } = change.outcome;
      if (key !== entry.pending?.key) return entry;
      return { ...entry, pending: undefined, notice: refusal?.message ?? entry.notice };
    }
    case 'GONE': {
      const notice = entry.pending ? dropping(entry.pending, GONE).message : entry.notice;
      return { ...entry, isGone: true, pending: undefined, notice };
    }
  }
}

/** An entry as a state leaves it. A draft and a volley's marks last only while they are still of use. */
export function withState(
  entry: Omit<RemoteEntry, 'summary'> & Partial<RemoteEntry>,
  state: State,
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
function recordIn({ view, shots }: State): string {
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
