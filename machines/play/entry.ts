import { Coordinate } from '../../src/domain/coordinate.js';
import { perPlayer, PLAYERS, type Names, type PlayerId } from '../../src/domain/player.js';
import type { Rules } from '../../src/domain/rules.js';
import type { Phase } from '../../src/domain/view.js';
import type { Move } from '../move.js';
import type { Address } from './address.js';
import type { KeptDraft } from './draft.js';
import { isSeatFree, type Report } from './report.js';
import { matchesPlayed, NO_SCORE, type Score } from './score.js';
import type { Level } from './seats.js';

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
};

/** A match whose record is on this device. */
export type LocalEntry = {
  readonly kind: 'local';
  /** The id of its series. An entry from version 1 of the package has none. */
  readonly series?: string;
  readonly summary: Summary;
  readonly record: string;
  readonly score: Score;
  /** For a finished match that was played on a server, the id there of its series. */
  readonly origin?: string;
};

/** A move that a server has yet to answer, the key that makes it count once, and its player's progress when it was chosen. */
export type PendingMove = { readonly move: Move; readonly key: string; readonly progress: string };

/** The way back to a match on a server. */
export type RemoteEntry = Address & {
  readonly kind: 'remote';
  readonly summary: Summary;
  /** With a seat, the one to pass on; without, the one yet to be taken up. */
  readonly invitation?: string;
  /** Lets a request to join be repeated, if its answer is lost. */
  readonly joinKey?: string;
  readonly draft?: KeptDraft;
  readonly marked?: readonly Coordinate[];
  readonly pending?: PendingMove;
  /** The version of the server's last state, so that a step back is noticed. */
  readonly version?: number;
  /** The server gives the fleets away only at the end. */
  readonly record?: string;
};

/** What a device keeps of a match. */
export type Entry = LocalEntry | RemoteEntry;

/** An entry in a store, under the name that the store gave it. */
export type Kept = { readonly id: string; readonly entry: Entry };

/** A kept entry, and when it was last played, in milliseconds since 1970. */
export type Listed = Kept & { readonly time: number };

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
  };
}

/** Whether an entry is an invitation that has yet to be taken up. */
export function isOffer(entry: Entry): boolean {
  return entry.kind === 'remote' && !entry.seat && entry.invitation !== undefined;
}

/** Whether the people at this device only watch a match. */
export function isWatched(entry: Entry): boolean {
  return entry.kind === 'remote' && !entry.seat && entry.invitation === undefined;
}

/** The id of an entry's series: a server's, or this device's own. */
export function seriesIdOf(entry: Entry): string | undefined {
  return entry.kind === 'remote' ? entry.id : (entry.origin ?? entry.series);
}

/** A finished match as a record that needs no server. */
export function asRecord(entry: Entry, record: string): LocalEntry {
  const { summary } = entry;
  const origin = entry.kind === 'remote' ? entry.id : undefined;
  const score = summary.score ?? NO_SCORE;
  return { kind: 'local', series: seriesIdOf(entry), summary, record, score, origin };
}

/** The latest kept match of the same series, if the series has gone on since this one. */
export function sequelOf({ id, entry }: Kept, matches: readonly Listed[]): Listed | undefined {
  const series = seriesIdOf(entry);
  const numberOf = ({ summary }: Entry): number => matchesPlayed(summary.score ?? NO_SCORE);
  if (entry.kind === 'remote' || series === undefined) return undefined;
  return matches
    .filter((kept) => kept.id !== id && seriesIdOf(kept.entry) === series)
    .filter((kept) => numberOf(kept.entry) > numberOf(entry))
    .sort(
      (a, b) =>
        numberOf(b.entry) - numberOf(a.entry) ||
        Number(isWatched(a.entry)) - Number(isWatched(b.entry)),
    )
    .at(0);
}

/** What another tab did to a match that this one had open: played on, moved at the same time, or deleted it. */
export type Conflict = { readonly id: string } & (
  { readonly how: 'played' | 'raced' } | { readonly how: 'deleted'; readonly entry: Entry }
);
