import { GONE, type Contact } from '../../connection/context.js';
import { nameOf } from '../../connection/pendingMove.js';
import { hasFields, oneOf } from '../../domain/input.js';
import { opponentOf, perPlayer, PLAYERS, type Names, type PlayerId } from '../../domain/player.js';
import { parseRecord } from '../../game/record.js';
import { FORFEITS } from '../../referee/forfeit.js';
import { NO_SCORE, scoreAfter } from '../../referee/score.js';
import { isUnderWay, waitOf } from '../../session/inbox.js';
import {
  isOffer,
  isWatched,
  type Entry,
  type RemoteEntry,
  type StoredEntry,
} from '../../storage/entry.js';
import { isOnline } from '../../storage/identity.js';
import { capitalised, counted, nameRules } from '../../table/words.js';
import { namesApart } from '../ui/Words.js';

// What the list says of a kept match, from its summary alone.

/** Who plays, with the computer's level. The player at this device comes first, as "You". */
export function describePlayers(entry: Entry): string {
  const [first, second] = sidesOf(seatIn(entry)).map((side) => namesIn(entry, seatIn(entry))[side]);
  const { computer } = entry.summary;
  return `${first} against ${second}${computer ? ` (${capitalised(computer)})` : ''}`;
}

/** Who is to move, or how the match ended. Only the latest match of a series on a server knows the seat. */
export function describeProgress(entry: Entry, latest = entry): string {
  const { winner, turn, resigned, isSeatFree } = entry.summary;
  const seat = seatIn(latest);
  const names = namesIn(entry, seat);
  const other = seat && names[opponentOf(seat)];
  const wait = waitOf(entry);

  if (entry.kind === 'remote' && entry.pending)
    return `Your ${nameOf(entry.pending)} is yet to be sent`;
  if (entry.summary.isWithdrawn) return 'The invitation was withdrawn';
  if (entry.kind === 'remote' && entry.isGone && !winner) return 'Never finished';
  if (isOffer(entry)) return isSeatFree ? 'You are invited' : 'The seat has been taken';
  if (winner && other && wait === 'here') return `${other} asks for a rematch`;
  if (winner && wait === 'elsewhere') return `${names[winner]} won. You asked for a rematch`;
  if (winner && resigned) {
    const loser = resigned === seat ? 'you' : names[resigned];
    return `${names[winner]} won, ${loser} ${isForfeit(entry) ? 'forfeited' : 'resigned'}`;
  }
  if (winner) return `${names[winner]} won`;
  if (turn) return turn === seat ? 'Your turn' : `${names[turn]}'s turn`;
  if (!other) return 'Placing';
  if (wait === 'here') return 'Place your fleet';
  return isSeatFree ? 'Nobody has joined yet' : `${other} is placing`;
}

/** The rest of what tells a match from the others in the list. */
export function describeSetting({ entry, time }: StoredEntry): string {
  const { rules, shots, phase } = entry.summary;
  return [
    rules && nameRules(rules),
    phase !== 'setup' && counted(shots, 'shot'),
    isWatched(entry) ? 'watching' : isOnline(entry.series) && 'on two devices',
    describeDate(new Date(time)),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The wins in a match's series, as far as that match. */
export function describeSeriesScore(entry: Entry, latest = entry): string {
  const { score = NO_SCORE, winner } = entry.summary;
  return sidesOf(seatIn(latest))
    .map((side) => scoreAfter(score, winner)[side])
    .join('–');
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

/** The side of a player who has this device to themselves. */
function seatIn(entry: Entry): PlayerId | undefined {
  return entry.kind === 'remote' ? entry.seat?.player : entry.summary.computer && 'p1';
}

function sidesOf(seat: PlayerId | undefined): readonly PlayerId[] {
  return seat === 'p2' ? PLAYERS.toReversed() : PLAYERS;
}

function namesIn(entry: Entry, seat: PlayerId | undefined): Names {
  const names = namesApart(entry.summary.names);
  return perPlayer((player) => (player === seat ? 'You' : names[player]));
}

function isForfeit({ record }: Entry): boolean {
  const match = parseRecord(record, true);
  return (
    match.ok &&
    hasFields(match.value.meta) &&
    oneOf(FORFEITS, match.value.meta.forfeit) !== undefined
  );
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
