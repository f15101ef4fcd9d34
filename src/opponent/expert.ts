import { createRandom } from '../domain/random.js';
import { believe, type Belief } from './belief.js';
import { HABITS } from './habits.js';
import { hard } from './hard.js';
import { favourDiagonals, finishOrHunt, Heat } from './heat.js';
import type { Survey } from './survey.js';

// These were tuned on layouts that the benchmark does not use; `hard` explains the first.
const DIAGONAL_BONUS = 1.15;
/** A seed likes each cell better by up to this many thousandths, so that no layout is always found last. */
const JITTER = 120;

/** The cells where the remaining ships most probably lie, whichever way their owner hides ships. */
export function expert(survey: Survey, seed: number): number[] {
  const belief = believe(survey, HABITS);
  if (!belief) return hard(survey);

  const finishing = new Heat(survey.rules);
  for (const { run, chance } of belief.wounded) finishing.add(run, chance);
  return finishOrHunt(survey, finishing.totals(), searchOf(belief, survey, seed));
}

/** What each cell is worth in the search for undamaged ships; a seed varies that a little. */
export function searchOf(belief: Belief, survey: Survey, seed?: number): Float64Array {
  const hunt = favourDiagonals(survey, belief.hunt(survey.openRuns), DIAGONAL_BONUS);
  if (seed === undefined) return hunt;
  const random = createRandom(seed);
  return hunt.map((heat) => heat * (1 + random(JITTER) / 1000));
}
