import type { RemoteEntry } from '../storage/entry.js';
import { withState } from '../storage/remoteEntry.js';
import { GONE, type SeatChange } from './context.js';
import { dropping } from './pendingMove.js';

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
