import { believe } from './belief.js';
import { afterMisses, type Enemy } from './enemy.js';
import { searchOf } from './expert.js';
import type { Habit } from './habits.js';
import { best, Heat, TOLERANCE } from './heat.js';
import { Survey } from './survey.js';

/**
 * What a berth is still worth for each shot of the volley that is already aimed at it: 1 would stake
 * the turn on one guess, and 0 would finish ships too slowly. Tuned on layouts that the benchmark does not use.
 */
const SECOND_SHOT = 0.5;

/** Gives the cells that are worth a shot, when some of the turn's shots have been chosen already. */
export type Planner = (chosen: readonly number[]) => number[];

/**
 * Plans a volley, or a shot where ships sink in silence. In both a hit need not be followed up at
 * once, so the chance of striking a damaged ship is weighed against that of finding a new one.
 */
export function planner(
  enemy: Enemy,
  habits: readonly Habit[],
  seed?: number,
): Planner | undefined {
  const survey = new Survey(enemy);
  const belief = believe(survey, habits);
  if (!belief) return undefined;

  return (chosen) => {
    // A ship needs finding only once, so the search skips every berth that a chosen cell is in.
    const rest = chosen.length > 0 ? new Survey(afterMisses(enemy, chosen)) : survey;
    const hunt = searchOf(belief, rest, seed);

    const finishing = new Heat(enemy.rules);
    for (const { run, cells, chance } of belief.wounded) {
      const shots = cells.filter((cell) => chosen.includes(cell)).length;
      finishing.add(run, chance * SECOND_SHOT ** shots);
    }
    const finish = finishing.totals();
    const score = (cell: number): number => finish[cell] + hunt[cell];
    return best(
      rest.unfired.filter((cell) => score(cell) > TOLERANCE),
      score,
    );
  };
}
