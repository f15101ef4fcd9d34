import { opponentOf } from '../domain/player.js';
import type { Forfeit } from '../referee/forfeit.js';
import type { GameResult } from './runner.js';

/** What one entrant has done. */
export type Totals = {
  /** Over each entrant, by its index. */
  readonly wins: number[];
  readonly forfeits: Partial<Record<Forfeit, number>>;
  /** The games, won or lost, that ended with a whole fleet sunk. */
  finished: number;
  /** The wins that sank a whole fleet, and the shots that those took. */
  sinkings: number;
  shots: number;
};

/** Adds results up as they come, and keeps only a hash of each. Their order makes no difference. */
export class Tally {
  readonly totals: readonly Totals[];
  played = 0;
  /** For each pair, with the lower index first. */
  readonly #hashes: Set<number>[][];

  constructor(readonly names: readonly string[]) {
    this.totals = names.map(() => ({
      wins: names.map(() => 0),
      forfeits: {},
      finished: 0,
      sinkings: 0,
      shots: 0,
    }));
    this.#hashes = names.map(() => names.map(() => new Set()));
  }

  add({ seats, winner, forfeit, shots, hash }: GameResult): void {
    const loser = seats[opponentOf(winner)];
    const [won, lost] = [this.totals[seats[winner]], this.totals[loser]];
    this.played++;
    this.#hashes[seats.p1][seats.p2].add(hash);
    won.wins[loser]++;
    if (forfeit) lost.forfeits[forfeit] = (lost.forfeits[forfeit] ?? 0) + 1;
    if (shots === undefined) return;
    for (const each of [won, lost]) each.finished++;
    won.sinkings++;
    won.shots += shots;
  }

  /** How many of two entrants' games differ from each other. */
  distinct(one: number, other: number): number {
    return this.#hashes[Math.min(one, other)][Math.max(one, other)].size;
  }
}
