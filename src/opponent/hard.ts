import { favourDiagonals, finishOrHunt, Heat } from './heat.js';
import type { Survey } from './survey.js';

// These three were tuned on layouts that the benchmark does not use.

/** How much likelier a berth becomes for each wound that it explains. */
const WOUND_WEIGHT = 30;
/** The bonus for a cell on the diagonals that would find the shortest ship soonest. */
const DIAGONAL_BONUS = 1.15;
/** Short ships take longest to find, so a ship's share of the hunt is its length to this power. */
const LENGTH_POWER = -2.5;

const USUAL_LENGTH = 3;

/** The cells where the remaining ships most probably lie. */
export function hard(survey: Survey): number[] {
  const hunting = new Heat(survey.rules);
  const finishing = new Heat(survey.rules);
  let finishingTotal = 0;

  for (const [length, ships] of survey.afloat) {
    // A ship is in exactly one of its berths, so the fewer it has, the more each one weighs.
    const berths = survey.openRuns.reduce(
      (sum, { size }) => sum + Math.max(0, size - length + 1),
      1,
    );
    const chance = ships / berths;
    const urgency = (length / USUAL_LENGTH) ** LENGTH_POWER;

    for (const run of survey.openRuns) hunting.add(run, chance * urgency, length);
    survey.eachWoundedPosition(length, (berth, wounds) => {
      const weight = chance * WOUND_WEIGHT ** wounds;
      finishing.add(berth, weight);
      finishingTotal += weight;
    });
  }

  const hunt = favourDiagonals(survey, hunting.totals(), DIAGONAL_BONUS);

  const finish = finishing.totals().map((weight) => weight / finishingTotal);
  return finishOrHunt(survey, finish, hunt);
}
