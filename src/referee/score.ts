import type { PlayerId } from '../domain/player.js';

/** How many earlier matches each player has won, in a run of rematches. */
export type Score = Readonly<Record<PlayerId, number>>;

/** The score before a first match. */
export const NO_SCORE: Score = { p1: 0, p2: 0 };

/** The score once a match's winner, if it has one, is counted. */
export function scoreAfter(score: Score, winner: PlayerId | null): Score {
  return winner ? { ...score, [winner]: score[winner] + 1 } : score;
}

/** How many matches a score counts. */
export function matchesPlayed({ p1, p2 }: Score): number {
  return p1 + p2;
}
