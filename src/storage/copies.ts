import { matchesOf, type Entry, type Listed, type LocalEntry } from '../../machines/play/entry.js';
import { numberOf } from '../../machines/play/identity.js';
import { NO_SCORE, scoreAfter } from '../../machines/play/score.js';
import type { MatchRecord } from '../../machines/record.js';
import { PLAYERS } from '../domain/player.js';
import { parseRecord } from '../game/record.js';
import { forkOf } from './seriesId.js';

// A second copy of a match can come from a file, another tab or an earlier release.

/** How a copy stands to the match that is kept under its identity. */
export type Standing = 'ahead' | 'level' | 'behind' | 'diverged';

/** What is to be kept once a copy has come, and how the copy stood. A new match is ahead. */
export type Merged = { readonly entry: Entry; readonly standing: Standing };

/** Brings a kept match forward to its copy. One that has gone another way gets a series of its own. */
export function merge(copy: LocalEntry, matches: readonly Listed[]): Merged {
  const series = matchesOf(matches, copy.series).map(({ entry }) => entry);
  const kept = series.find(({ summary }) => numberOf(summary) === numberOf(copy.summary));
  const standing = kept?.record ? standingOf(copy.record, kept.record) : 'ahead';

  if (standing === 'diverged' || series.some((other) => contradicts(copy, other))) {
    const fork = merge({ ...copy, series: forkOf(copy.series) }, matches);
    return { ...fork, standing: fork.standing === 'behind' ? 'behind' : 'diverged' };
  }
  if (kept && standing !== 'ahead') return { entry: kept, standing };
  const { record, summary } = copy;
  return { entry: kept?.kind === 'remote' ? { ...kept, record, summary } : copy, standing };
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

/** Whether two matches cannot be of one series, since the later one's score lacks a win from before it. */
function contradicts(a: Entry, b: Entry): boolean {
  const [earlier, later] = [a.summary, b.summary].sort((x, y) => numberOf(x) - numberOf(y));
  const { score: before = NO_SCORE, winner } = earlier;
  const { score = NO_SCORE } = later;
  const least = numberOf(earlier) < numberOf(later) ? scoreAfter(before, winner) : before;
  return PLAYERS.some((player) => score[player] < least[player]);
}
