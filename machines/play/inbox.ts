import { opponentOf } from '../../src/domain/player.js';
import { isOffer, type Entry, type Listed } from './entry.js';
import type { SessionContext } from './sessionContext.js';

// The list of matches as an inbox: which of them wait for this device, and which to ask a server about.

/** Whom a kept match waits for: someone at this device, someone elsewhere, or nobody. */
export type Wait = 'here' | 'elsewhere' | 'nobody';

const WAITS: readonly Wait[] = ['here', 'elsewhere', 'nobody'];

/** Whom a kept match waits for. A request for a rematch counts. */
export function waitOf(entry: Entry): Wait {
  const { phase, turn, ready, rematchAskedBy = [], isSeatFree } = entry.summary;
  if (entry.kind === 'local') return phase === 'won' ? 'nobody' : 'here';
  if (isOffer(entry) && isSeatFree) return 'here';
  if (!entry.seat) return phase === 'won' ? 'nobody' : 'elsewhere';

  const { player } = entry.seat;
  if (entry.pending) return 'elsewhere';
  if (phase === 'setup') return ready?.includes(player) ? 'elsewhere' : 'here';
  if (phase === 'inProgress') return turn === player ? 'here' : 'elsewhere';
  if (rematchAskedBy.includes(opponentOf(player))) return 'here';
  return rematchAskedBy.includes(player) ? 'elsewhere' : 'nobody';
}

/** Whether a match waits for this device while someone else waits on theirs. */
export function isFriendWaiting({ entry }: Listed): boolean {
  return entry.kind === 'remote' && waitOf(entry) === 'here';
}

/** The matches that wait for this device first, led by those in which a friend is waiting. */
export function inInboxOrder(matches: readonly Listed[]): Listed[] {
  const rankOf = ({ entry }: Listed): number => WAITS.indexOf(waitOf(entry));
  return matches.toSorted(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      Number(isFriendWaiting(b)) - Number(isFriendWaiting(a)) ||
      b.time - a.time,
  );
}

/** Whether a move was made in a match, and its server has yet to answer. */
export function hasUnsentMove({ entry }: Pick<Listed, 'entry'>): boolean {
  return entry.kind === 'remote' && entry.pending !== undefined;
}

/**
 * The matches to ask their servers about: any with an unsent move and, while the list is shown, the
 * others too. One answer is enough for a finished match, and the open one has its own connection.
 */
export function matchesToCheck({ matches, contacts, open, source }: SessionContext): Listed[] {
  const isListShown = open === null && source === null;
  return matches.filter((kept) => {
    const { id, entry } = kept;
    if (entry.kind === 'local' || id === open?.id || contacts[id] === 'gone') return false;
    return (
      hasUnsentMove(kept) ||
      (isListShown && (waitOf(entry) !== 'nobody' || contacts[id] !== 'live'))
    );
  });
}
