import type { ServerState } from '../referee/report.js';
import type { PendingMove, RemoteEntry } from '../storage/entry.js';
import { withState } from '../storage/remoteEntry.js';
import { GONE } from './context.js';
import type { DeliveryResult } from './delivery.chart.js';
import { dropping } from './pendingMove.js';

/** A change to what is kept of a series on a server. The `save` actor answers with STORED. */
export type SeatChange =
  | { type: 'KEEP_STATE'; state: ServerState; isSetback?: boolean }
  | { type: 'KEEP_DRAFT'; draft: RemoteEntry['draft'] }
  | { type: 'KEEP_MARKS'; marked: RemoteEntry['marked'] }
  | { type: 'KEEP_MOVE'; pending: PendingMove }
  | { type: 'SETTLE'; outcome: DeliveryResult }
  | { type: 'GONE' };

const SECOND_MOVE =
  'Your move did not count. One that you made in another tab was already waiting to be sent.';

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
