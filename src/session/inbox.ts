import { opponentOf } from '../domain/player.js';
import { isOffer, presentOf, type Entry, type StoredEntry } from '../storage/entry.js';
import type { OpenMatch, SessionContext } from './context.js';

// The list of matches as an inbox: which of them wait for this device, and which to ask a server about.

/** Whom a kept match waits for: someone at this device, someone elsewhere, or nobody. */
export type Wait = 'here' | 'elsewhere' | 'nobody';

const WAITS: readonly Wait[] = ['here', 'elsewhere', 'nobody'];

/** A rematch is listened for in so many finished series. Older ones are asked about when the list opens. */
const LATEST_FINISHED = 10;

/** Whom a kept match waits for. A request for a rematch counts, until it is declined. */
export function waitOf(entry: Entry): Wait {
  const { phase, turn, ready, rematchAskedBy = [], isSeatFree } = entry.summary;
  if (entry.kind === 'local') return phase === 'won' ? 'nobody' : 'here';
  if (entry.isGone) return 'nobody';
  if (isOffer(entry)) return isSeatFree ? 'here' : 'nobody';
  if (!entry.seat) return phase === 'won' ? 'nobody' : 'elsewhere';

  const { player } = entry.seat;
  if (entry.pending) return 'elsewhere';
  if (phase === 'setup') return ready?.includes(player) ? 'elsewhere' : 'here';
  if (phase === 'inProgress') return turn === player ? 'here' : 'elsewhere';
  if (rematchAskedBy.includes(opponentOf(player))) return entry.isDeclined ? 'nobody' : 'here';
  return rematchAskedBy.includes(player) ? 'elsewhere' : 'nobody';
}

/** Whether this device has a seat in a match on a server that someone may be waiting to finish. */
export function isUnderWay(entry: Entry): boolean {
  return entry.kind === 'remote' && !!entry.seat && !entry.isGone && entry.summary.phase !== 'won';
}

/** The matches in which someone elsewhere waits for this device, apart from the one that is being played. */
export function waitingMatches(
  matches: readonly StoredEntry[],
  open: OpenMatch | null,
): StoredEntry[] {
  return matches.filter((kept) => isFriendWaiting(kept) && !isPlayed(kept.entry, open));
}

/** The match to go on with: the first that waits for this device, or else one in which it will move again. */
export function matchToContinue(matches: readonly StoredEntry[]): StoredEntry | undefined {
  return matches.find(({ entry }) => waitOf(entry) === 'here' || isUnderWay(entry));
}

/** The matches that wait for this device first, led by those in which a friend is waiting. */
export function inInboxOrder(matches: readonly StoredEntry[]): StoredEntry[] {
  const rankOf = ({ entry }: StoredEntry): number => WAITS.indexOf(waitOf(entry));
  return matches.toSorted(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      Number(isFriendWaiting(b)) - Number(isFriendWaiting(a)) ||
      b.time - a.time,
  );
}

/** Whether a move was made in a match, and its server has yet to answer. */
export function hasUnsentMove(entry: Entry): boolean {
  return entry.kind === 'remote' && entry.pending !== undefined;
}

/** The entries to ask their servers about. The open match has a connection of its own. */
export function entriesToCheck({ matches, contacts, open }: SessionContext): Entry[] {
  const remote = matches.map(({ entry }) => entry).filter((entry) => entry.kind === 'remote');
  const old = remote.filter((entry) => waitOf(entry) === 'nobody').slice(LATEST_FINISHED);
  return remote.filter((entry) => {
    const wasLeftBehind = entry !== presentOf(matches, entry.series);
    if (wasLeftBehind) return true;
    if (entry.series === open?.series) return open.isWatching && hasUnsentMove(entry);
    if (old.includes(entry)) return open === null && contacts[entry.series] !== 'live';
    return open === null || entry.seat !== undefined || isOffer(entry);
  });
}

function isFriendWaiting({ entry }: StoredEntry): boolean {
  return entry.kind === 'remote' && waitOf(entry) === 'here';
}

function isPlayed({ series }: Entry, open: OpenMatch | null): boolean {
  return series === open?.series && !open.isWatching;
}
