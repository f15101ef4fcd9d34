import { matchesPlayed, NO_SCORE, type Score } from '../referee/score.js';

/** What tells a match from every other: its series, and its number in that series, from 1. */
export type Identity = { readonly series: string; readonly number: number };

/** What the id of a series begins with if it is played on a server, and so can go on only there. */
export const ONLINE = 'online-';

/** The name under which a match is kept. */
export function idOf({ series, number }: Identity): string {
  return `series:${series}:match:${number}`;
}

/** The number of the match that is played at a score. */
export function numberOf({ score = NO_SCORE }: { readonly score?: Score }): number {
  return matchesPlayed(score) + 1;
}

/** Whether a series is played on a server. */
export function isOnline(series: string): boolean {
  return series.startsWith(ONLINE);
}
