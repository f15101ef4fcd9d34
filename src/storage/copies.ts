import type { MatchRecord } from '../../machines/record.js';
import { PLAYERS } from '../domain/player.js';
import { parseRecord } from '../game/record.js';
import { NO_SCORE, scoreAfter } from '../referee/score.js';
import { matchesOf, type Entry, type StoredEntry, type LocalEntry } from './entry.js';
import { numberOf } from './identity.js';
import { forkOf, rootOf } from './seriesId.js';

// A second copy of a match can come from a file, another tab or an earlier release.

/** How a copy stands to the match that is kept under its identity. */
export type Standing = 'ahead' | 'level' | 'behind' | 'diverged';

/** What is to be kept once a copy has come, and how the copy stood. A new match is ahead. */
export type MergeResult = { readonly entry: Entry; readonly standing: Standing };

/** Brings a kept match forward to its copy. One that has gone another way gets a series of its own. */
export function merge(copy: LocalEntry, matches: readonly StoredEntry[]): MergeResult {
  // A fork that was made on another device may be the original here.
  const twins = matches
    .map(({ entry }) => entry)
    .filter((kept) => rootOf(kept.series) === rootOf(copy.series) && isSameScore(kept, copy))
    .sort((a, b) => Number(b.series === copy.series) - Number(a.series === copy.series));
  for (const kept of twins) {
    const standing = kept.record ? standingOf(copy.record, kept.record) : 'ahead';
    if (standing === 'diverged') continue;
    if (standing !== 'ahead') return { entry: kept, standing };
    const { record, summary } = copy;
    return { entry: { ...kept, record, summary }, standing };
  }

  let { series } = copy;
  while (matchesOf(matches, series).some(({ entry }) => excludes(entry, copy))) {
    series = forkOf(series);
  }
  return series === copy.series
    ? { entry: copy, standing: 'ahead' }
    : { entry: { ...copy, series }, standing: 'diverged' };
}

/** How one record stands to another. */
export function standingOf(record: string, other: string): Standing {
  if (record === other) return 'level';
  const [a, b] = [parseRecord(record, true), parseRecord(other, true)];
  if (!a.ok || !b.ok) return 'diverged';
  const [own, others] = [stepsOf(a.value), stepsOf(b.value)];
  const hasAll = [...others].every((step) => own.has(step));
  const hasMore = [...own].some((step) => !others.has(step));
  if (hasAll && !hasMore) return 'level';
  // Nothing follows a resignation.
  if (hasAll && !b.value.resigned) return 'ahead';
  return hasMore || a.value.resigned ? 'diverged' : 'behind';
}

/** All that has happened in a match. A fleet counts once it is whole, since until then it can be changed. */
function stepsOf({ rules, first, fleets, shots, resigned }: MatchRecord): Set<string> {
  const placed = PLAYERS.filter((player) => fleets[player].length === rules.fleet.length);
  const steps = [
    rules,
    ...placed.map((player) => [player, fleets[player]]),
    ...shots.map((cell, index) => [first, index, cell]),
    ...(resigned ? [resigned] : []),
  ];
  return new Set(steps.map((step) => JSON.stringify(step).toLowerCase()));
}

function isSameScore({ summary: a }: Entry, { summary: b }: Entry): boolean {
  return PLAYERS.every((player) => (a.score ?? NO_SCORE)[player] === (b.score ?? NO_SCORE)[player]);
}

/** Whether two matches cannot be of one series: they have one number, or the later one's score lacks a win from before it. */
function excludes(a: Entry, b: Entry): boolean {
  const [earlier, later] = [a.summary, b.summary].sort((x, y) => numberOf(x) - numberOf(y));
  const least = scoreAfter(earlier.score ?? NO_SCORE, earlier.winner);
  const { score = NO_SCORE } = later;
  return numberOf(earlier) === numberOf(later) || PLAYERS.some((id) => score[id] < least[id]);
}
