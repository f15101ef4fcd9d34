import { perPlayer, PLAYERS, type Names, type PlayerId } from '../../src/domain/player.js';
import type { Rules } from '../../src/domain/rules.js';
import type { Phase } from '../../src/domain/view.js';
import type { Move } from '../move.js';
import type { Address } from './address.js';
import type { KeptDraft } from './draft.js';
import type { Report } from './report.js';
import { matchesPlayed, NO_SCORE, scoreAfter, type Score } from './score.js';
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
};

/** A match whose record is on this device. */
export type LocalEntry = {
  readonly kind: 'local';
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
export function summaryOf({
  view,
  shots,
  score,
}: Pick<Report, 'view' | 'shots' | 'score'>): Summary {
  const { phase, winner, turn, rules } = view;
  const names = perPlayer((each) => view.players[each].name);
  return { names, phase, winner, shots: shots.length, turn, rules, score };
}

/**
 * The latest kept match that seems to follow a finished one in its series: the same players and rules,
 * played since, from a score that counts its result.
 */
export function sequelOf(id: string, matches: readonly Listed[]): Listed | undefined {
  const own = matches.find((kept) => kept.id === id);
  if (own?.entry.kind !== 'local' || !own.entry.summary.winner) return undefined;
  const scoreOf = ({ entry }: Listed): Score => entry.summary.score ?? NO_SCORE;
  const keyOf = ({ entry: { summary } }: Listed): string =>
    JSON.stringify([summary.names, summary.rules, summary.computer]);
  const least = scoreAfter(scoreOf(own), own.entry.summary.winner);
  return matches
    .filter((kept) => kept.time >= own.time && keyOf(kept) === keyOf(own))
    .filter((kept) => PLAYERS.every((player) => scoreOf(kept)[player] >= least[player]))
    .sort((a, b) => matchesPlayed(scoreOf(b)) - matchesPlayed(scoreOf(a)))
    .at(0);
}
