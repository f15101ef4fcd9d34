import { GONE, type Contact } from '../../connection/context.js';
import { nameOf } from '../../connection/pendingMove.js';
import { opponentOf } from '../../domain/player.js';
import { matchesPlayed, NO_SCORE, scoreAfter } from '../../referee/score.js';
import { isUnderWay, waitOf } from '../../session/inbox.js';
import {
  identityOf,
  isOffer,
  isWatched,
  sequelOf,
  type Entry,
  type RemoteEntry,
  type StoredEntry,
} from '../../storage/entry.js';
import { isOnline } from '../../storage/identity.js';
import { capitalised, counted, nameRules } from '../../table/words.js';
import { namesApart } from '../ui/Words.js';

// What the list says of a kept match, from its summary alone.

/** Who plays, with the computer's level. */
export function describePlayers({ summary: { names, computer } }: Entry): string {
  const { p1, p2 } = namesApart(names);
  return `${p1} against ${p2}${computer ? ` (${capitalised(computer)})` : ''}`;
}

/** Who is to move, or how the match ended. */
export function describeProgress(entry: Entry): string {
  const { winner, turn, resigned, isSeatFree, computer } = entry.summary;
  const names = namesApart(entry.summary.names);
  const seat = entry.kind === 'remote' ? entry.seat?.player : computer && 'p1';
  const other = seat && names[opponentOf(seat)];
  const wait = waitOf(entry);

  if (entry.kind === 'remote' && entry.pending)
    return `Your ${nameOf(entry.pending)} is yet to be sent`;
  if (entry.summary.isWithdrawn) return 'The invitation was withdrawn';
  if (entry.kind === 'remote' && entry.isGone && !winner) return 'Never finished';
  if (isOffer(entry)) return isSeatFree ? 'You are invited' : 'The seat has been taken';
  if (winner && other && wait === 'here') return `${other} asks for a rematch`;
  if (winner && wait === 'elsewhere') return 'You asked for a rematch';
  if (winner) return `${names[winner]} won${resigned ? `, ${names[resigned]} resigned` : ''}`;
  if (turn) return turn === seat ? 'Your turn' : `${names[turn]}'s turn`;
  if (!other) return 'Placing';
  if (wait === 'here') return 'Place your fleet';
  return isSeatFree ? 'Nobody has joined yet' : `${other} is placing`;
}

/** The rest of what tells a match from the others in the list. */
export function describeSetting(kept: StoredEntry, matches: readonly StoredEntry[]): string {
  const { entry, time } = kept;
  const { rules, shots, phase, score = NO_SCORE } = entry.summary;
  const played = matchesPlayed(score);
  const isInSeries = played > 0 || sequelOf(matches, identityOf(entry)) !== undefined;
  return [
    rules && nameRules(rules),
    phase !== 'setup' && counted(shots, 'shot'),
    isInSeries && `match ${played + 1}, score ${describeSeriesScore(entry)}`,
    isWatched(entry) ? 'watching' : isOnline(entry.series) && 'on two devices',
    describeDate(new Date(time)),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The wins in a match's series, as far as that match. */
export function describeSeriesScore({ summary: { score = NO_SCORE, winner } }: Entry): string {
  const { p1, p2 } = scoreAfter(score, winner);
  return `${p1}–${p2}`;
}

/** Why a row about a match on a server may be out of date. */
export function describeCheck(
  entry: RemoteEntry,
  contact: Contact | undefined,
): string | undefined {
  if (entry.isGone) return GONE.message;
  if (contact === undefined) return 'Asking the server…';
  return contact === 'lost'
    ? 'The server cannot be reached, so this may be out of date.'
    : undefined;
}

/** What deleting a match means, for this device and for anyone who plays it elsewhere. */
export function describeDeletion(entry: Entry): string {
  const removed = 'It is removed from this browser for good';
  if (entry.kind === 'local' || !entry.seat) return `${removed}.`;
  const lost = `${removed}, and with it your seat at the server.`;
  if (!isUnderWay(entry)) return lost;
  const other = namesApart(entry.summary.names)[opponentOf(entry.seat.player)];
  return entry.summary.isSeatFree
    ? `${lost} Unless you withdraw the invitation, whoever joins will wait for you.`
    : `${lost} Unless you resign, or play on from another device, ${other} will be left waiting.`;
}

function describeDate(date: Date): string {
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  // A file may tell only its day.
  const hasTime = date.getTime() !== new Date(date).setHours(0, 0, 0, 0);
  return date.toLocaleString(undefined, {
    year: isThisYear ? undefined : 'numeric',
    month: 'short',
    day: 'numeric',
    ...(hasTime && { hour: 'numeric', minute: '2-digit' }),
  });
}
