import type { MatchSnapshot } from '../../machines/match.js';
import type { PlayerId } from '../domain/player.js';

/** How far a match has come. */
export type Phase = 'setup' | 'inProgress' | 'won';

/** The chart's top-level state. */
export function phaseOf({ value }: MatchSnapshot): Phase {
  return typeof value === 'string' ? value : 'inProgress';
}

/** The active child state of `inProgress`. */
export function turnOf({ value }: MatchSnapshot): PlayerId | null {
  return typeof value === 'string' ? null : value.inProgress;
}

/** The player whose shot ended the match. */
export function winnerOf({ value, context: { lastShot } }: MatchSnapshot): PlayerId | null {
  return value === 'won' && lastShot ? lastShot.by : null;
}
