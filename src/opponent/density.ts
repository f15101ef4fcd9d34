import type { Touching } from '../domain/geometry.js';
import { createRandom } from '../domain/random.js';
import { covers } from '../domain/space.js';
import { believe } from './belief.js';
import { afterMisses, type Enemy, type Strategy } from './enemy.js';
import type { Habit } from './habits.js';
import { Heat, TOLERANCE } from './heat.js';
import { Survey } from './survey.js';

// These were tuned on layouts that the benchmark does not use.

/** Short ships take longest to find, so a ship's share of the search is its length to this power. */
const LENGTH_POWER = -3;
/**
 * Finding a ship of this length is worth as much as striking a damaged one. Where ships keep apart,
 * striking is worth more, for it also clears the water around.
 */
const PAR_LENGTH: Readonly<Record<Touching, number>> = { allowed: 3, corners: 2, never: 2 };
/** A boat of one cell is no more urgent than this, or the search for it would outweigh a sure hit. */
const SHORTEST_URGENT = 2;
/** The bonus for a cell on the diagonals that would find the shortest ship soonest. */
const DIAGONAL_BONUS = 1.15;
/**
 * What a position is still worth for each shot of the volley that is already aimed at it: 1 would
 * stake the turn on one guess, and 0 would finish ships too slowly.
 */
const SECOND_SHOT = 0.5;
/** A seed likes each cell better by up to this many thousandths, so that no layout is always found last. */
const JITTER = 120;

/**
 * Fires where ships most probably lie, if their owner has one of these habits. The chance of striking
 * a damaged ship is weighed against that of finding a new one, and a seed varies the search a little.
 */
export function byDensity(enemy: Enemy, habits: readonly Habit[], seed?: number): Strategy {
  const survey = new Survey(enemy);
  const belief = believe(survey, habits);

  return (chosen) => {
    const aimed = chosen.map((cell) => survey.coordinateOf(cell));
    const finishing = new Heat(enemy.rules);
    for (const [position, chance] of belief.wounded) {
      const shots = aimed.filter((at) => covers(position, at)).length;
      finishing.add(position, chance * SECOND_SHOT ** shots);
    }

    // A ship needs finding only once, so the search skips every position that is aimed at.
    const rest = chosen.length > 0 ? new Survey(afterMisses(enemy, chosen)) : survey;
    const searching = new Heat(enemy.rules);
    for (const { length, chanceAt } of belief.undamaged) {
      const urgency =
        (Math.max(length, SHORTEST_URGENT) / PAR_LENGTH[enemy.rules.touching]) ** LENGTH_POWER;
      rest.eachOpenPosition(length, (position) =>
        searching.add(position, chanceAt(position) * urgency),
      );
    }

    const finish = finishing.totals();
    const search = jittered(favourDiagonals(rest, searching.totals()), seed);
    return best(rest.unfired, (cell) => finish[cell] + search[cell]);
  };
}

/**
 * Every ship crosses a set of diagonals spaced by the shortest ship's length. Of those sets, this
 * favours the one with the fewest cells left to try.
 */
function favourDiagonals({ rules, afloat, unfired }: Survey, heat: Float64Array): Float64Array {
  const spacing = Math.max(2, Math.min(...afloat.keys()));
  const open = unfired.filter((cell) => heat[cell] > TOLERANCE);

  let fewest = open;
  for (const slope of [1, spacing - 1]) {
    const sets = Array.from({ length: spacing }, (): number[] => []);
    for (const cell of open) {
      const diagonal = Math.floor(cell / rules.columns) * slope + (cell % rules.columns);
      sets[diagonal % spacing].push(cell);
    }
    for (const set of sets) if (set.length < fewest.length) fewest = set;
  }
  for (const cell of fewest) heat[cell] *= DIAGONAL_BONUS;
  return heat;
}

function jittered(heat: Float64Array, seed?: number): Float64Array {
  if (seed === undefined) return heat;
  const random = createRandom(seed);
  return heat.map((weight) => weight * (1 + random(JITTER) / 1000));
}

/** The cells that share the highest score. */
function best(cells: readonly number[], score: (cell: number) => number): number[] {
  const top = cells.reduce((highest, cell) => Math.max(highest, score(cell)), 0);
  return cells.filter((cell) => score(cell) >= top * (1 - TOLERANCE));
}
