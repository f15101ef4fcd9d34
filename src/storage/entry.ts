import type { Move } from '../../machines/move.js';
import { Coordinate } from '../domain/coordinate.js';
import { perPlayer, PLAYERS, type Names, type PlayerId } from '../domain/player.js';
import type { Rules } from '../domain/rules.js';
import type { Phase } from '../domain/view.js';
import type { Level } from '../opponent/level.js';
import { isSeatFree, isWithdrawn, type Report } from '../referee/report.js';
import { NO_SCORE, type Score } from '../referee/score.js';
import type { SavedDraft } from '../referee/series.js';
import type { Address } from './address.js';
import { idOf, numberOf, type Identity } from './identity.js';

/** What a list of matches says of one, without opening it. An older entry has only the first four. */
export type Summary = {
  readonly names: Names;
  readonly phase: Phase;
  readonly winner: PlayerId | null;
  readonly shots: number;
  readonly turn?: PlayerId | null;
  readonly rules?: Rules;
  /** The wins before this match. */
  readonly score?: Score;
  readonly computer?: Level;
  readonly resigned?: PlayerId;
  /** Who has placed their fleet. */
  readonly ready?: readonly PlayerId[];
  readonly rematchAskedBy?: readonly PlayerId[];
  readonly isSeatFree?: boolean;
  readonly isWithdrawn?: boolean;
};

/** A match whose record is on this device. */
export type LocalEntry = {
  readonly kind: 'local';
  readonly series: string;
  readonly summary: Summary;
  readonly record: string;
  readonly score: Score;
};

/** A move that a server has yet to answer. It may count only at the moment for which it was chosen. */
export type PendingMove = {
  readonly move: Move;
  /** Makes it count once, however often it arrives. */
  readonly key: string;
  /** How far its player had come. The other player's moves do not change that. */
  readonly progress: string;
  /** A resignation that was chosen before anyone had joined, and so must not become a defeat. */
  readonly isWithdrawal?: boolean;
};

/** The way back to a match on a server. The seat is with the present match of its series. */
export type RemoteEntry = Address & {
  readonly kind: 'remote';
  readonly series: string;
  readonly summary: Summary;
  /** With a seat, the one to pass on; without, the one yet to be taken up. */
  readonly invitation?: string;
  /** Lets a request to join be repeated, if its answer is lost. */
  readonly joinKey?: string;
  readonly draft?: SavedDraft;
  readonly marked?: readonly Coordinate[];
  readonly pending?: PendingMove;
  /** The version of the server's last state, so that a step back is noticed. */
  readonly version?: number;
  /** The server gives the fleets away only at the end. */
  readonly record?: string;
  /** What the player has yet to read, such as why a move did not count. */
  readonly notice?: string;
  /** Whether the server had no such match or seat when it was last asked. */
  readonly isGone?: boolean;
  /** Whether the player has walked away from a request for a rematch. */
  readonly isDeclined?: boolean;
};

/** What a device keeps of a match. */
export type Entry = LocalEntry | RemoteEntry;

/** A kept entry, its name in the store, and when it was last played, in milliseconds since 1970. */
export type StoredEntry = { readonly id: string; readonly entry: Entry; readonly time: number };

/** What a list says of a match. */
export function summaryOf(report: Omit<Report, 'seats'>): Summary {
  const { view, shots, score, rematchAskedBy } = report;
  const { phase, winner, turn, rules, resigned, players } = view;
  return {
    ...{ phase, winner, turn, rules, resigned, score, rematchAskedBy },
    names: perPlayer((each) => players[each].name),
    shots: shots.length,
    ready: PLAYERS.filter((each) => players[each].ready),
    isSeatFree: isSeatFree(report) || undefined,
    isWithdrawn: isWithdrawn(report) || undefined,
  };
}

/** Whether an entry is an invitation that has yet to be taken up. */
export function isOffer(entry: Entry | undefined): boolean {
  return entry?.kind === 'remote' && !entry.seat && entry.invitation !== undefined;
}

/** Whether the people at this device only watch a match. */
export function isWatched(entry: Entry): boolean {
  return entry.kind === 'remote' && !entry.seat && entry.invitation === undefined;
}

/** Which match an entry is. */
export function identityOf({ series, summary }: Entry): Identity {
  return { series, number: numberOf(summary) };
}

/** Where a kept match is, and nothing else of its entry. */
export function addressOf({ server, id, seat }: RemoteEntry): Address {
  return { server, id, seat };
}

/** An entry as a store lists it. */
export function storedEntry(entry: Entry, time = 0): StoredEntry {
  return { id: idOf(identityOf(entry)), entry, time };
}

/** A finished match as a record that needs no server. */
export function asRecord({ series, summary }: Entry, record: string): LocalEntry {
  return { kind: 'local', series, summary, record, score: summary.score ?? NO_SCORE };
}

/** The kept matches of a series, in the order in which they were played. */
export function matchesOf(matches: readonly StoredEntry[], series: string): StoredEntry[] {
  return matches
    .filter(({ entry }) => entry.series === series)
    .sort((a, b) => numberOf(a.entry.summary) - numberOf(b.entry.summary));
}

/** The match at which a series on a server stands, as far as this device knows. */
export function presentOf(
  matches: readonly StoredEntry[],
  series: string,
): RemoteEntry | undefined {
  return matchesOf(matches, series)
    .map(({ entry }) => entry)
    .findLast((entry) => entry.kind === 'remote');
}

/** The latest kept match of the same series, if the series has gone on since this one. */
export function sequelOf(
  matches: readonly StoredEntry[],
  match: Identity,
): StoredEntry | undefined {
  return matchesOf(matches, match.series).findLast(
    ({ entry }) => numberOf(entry.summary) > match.number,
  );
}

/** What another tab did to a match that this one had open: played on, moved at the same time, or deleted it. */
export type Conflict = { readonly how: 'played' | 'raced' | 'deleted'; readonly entry: Entry };
