import { indexOf } from '../domain/geometry.js';
import { SPOT_COUNT, spotOf, type Habit } from './habits.js';
import { Heat, sum } from './heat.js';
import { groupsOf } from './groups.js';
import type { Run, Survey } from './survey.js';

/** Where the ships may lie, given all the shots and some habits of hiding. */
export type Belief = {
  /** Each berth of a damaged ship, with its chance. */
  readonly wounded: readonly {
    readonly run: Run;
    readonly cells: number[];
    readonly chance: number;
  }[];
  /** For each cell, the chance of an undamaged ship that lies within the open runs, by its urgency. */
  hunt(openRuns: readonly Run[]): Float64Array;
};

// These were tuned on layouts that the benchmark does not use; `hard` explains them.
const LENGTH_POWER = -3;
const USUAL_LENGTH = 3;
/** Wounds that have more partial explanations than this are left to rules of thumb. */
const MOST_STEPS = 60_000;

/** A number for each habit. */
type Weights = number[];

/** A berth in which a ship would be damaged, and the weight of the layouts that put it there. */
type Berth = {
  readonly run: Run;
  readonly cells: number[];
  readonly weights: Weights;
  mass: number;
};

/** Ships afloat that the view cannot tell apart. */
type Squad = {
  readonly length: number;
  readonly wounded: Berth[];
  /** Under each habit, the total weight of the berths that it had at the start. */
  readonly all: Weights;
  /** Under each habit, the chance that a ship would have escaped every shot so far. */
  readonly unscathed: Weights;
  /** Under each habit, the weight of the layouts in which one of them is undamaged. */
  readonly hidden: Weights;
  /** How many have not been given a wounded berth, in the explanation being built. */
  free: number;
};

/**
 * Weighs each habit by how well it explains the sunk ships, the wounds and the misses together. There
 * is no belief if nothing explains the wounds, or too much does.
 */
export function believe(survey: Survey, habits: readonly Habit[]): Belief | undefined {
  const lengths = [...new Set(survey.ships.map(({ length }) => length))];
  const totals = new Map(
    lengths.map((length) => [length, weighRuns(survey, habits, wholeLines(survey), length)]),
  );
  const allOf = (length: number): Weights => totals.get(length) ?? [];

  const squads = squadsOf(survey, habits, allOf);
  const total = explainWounds(survey, squads, weighSunkShips(survey, habits, allOf));
  if (!(total > 0)) return undefined;

  return {
    wounded: squads.flatMap(({ wounded }) =>
      wounded.map(({ run, cells, mass }) => ({ run, cells, chance: mass / total })),
    ),
    hunt(openRuns) {
      const heat = new Heat(survey.rules);
      for (const { length, all, unscathed, hidden } of squads) {
        const urgency = (length / USUAL_LENGTH) ** LENGTH_POWER / total;
        const chances = Array.from({ length: SPOT_COUNT }, (_, spot) =>
          sum(
            habits.map(
              ({ weights }, h) =>
                hidden[h] && (hidden[h] * weights[spot]) / (unscathed[h] * all[h]),
            ),
          ),
        );
        eachBerth(survey, openRuns, length, (first, step, spot) =>
          heat.add({ first, step, size: length }, chances[spot] * urgency),
        );
      }
      return heat.totals();
    },
  };
}

/** Each habit's prior, times the chance that it would put the sunk ships where they were. */
function weighSunkShips(
  { rules, ships }: Survey,
  habits: readonly Habit[],
  allOf: (length: number) => Weights,
): Weights {
  let odds = habits.map(({ prior }) => prior);
  for (const { length, cells, status } of ships) {
    if (status !== 'sunk' || !cells?.length) continue;
    const ends = [cells[0], cells[cells.length - 1]].map((at) => indexOf(rules, at));
    const spot = spotOf(rules, Math.min(...ends), Math.max(...ends));
    const next = odds.map((odd, h) => (odd * habits[h].weights[spot]) / allOf(length)[h]);
    // Only the ratios matter, and a long fleet would take the numbers below the smallest float.
    odds = next.map((odd) => odd / sum(next));
  }
  return odds;
}

/** The ships afloat, with their berths weighed under each habit. */
function squadsOf(
  survey: Survey,
  habits: readonly Habit[],
  allOf: (length: number) => Weights,
): Squad[] {
  const afloat = survey.ships.filter(({ status }) => status === 'afloat');
  return groupsOf(survey, afloat).map((kind) => {
    const { length, ships, openRuns } = kind;
    const all = allOf(length);
    const wounded = kind.wounded.map(({ run, cells }): Berth => {
      const spot = spotOf(survey.rules, cells[0], cells[length - 1]);
      const weights = habits.map((habit, h) => habit.weights[spot] / all[h]);
      return { run, cells, weights, mass: 0 };
    });
    const unscathed = weighRuns(survey, habits, openRuns, length).map((open, h) => open / all[h]);
    return { length, wounded, all, unscathed, hidden: all.map(() => 0), free: ships.length };
  });
}

/**
 * Tries every way to cover the wounds with ships that do not overlap, notes on each berth and squad
 * the weight of the ways that use it, and gives the total. Undamaged ships are taken to be independent.
 */
function explainWounds({ wounds }: Survey, squads: readonly Squad[], odds: Weights): number {
  const taken = new Set<number>();
  const through = new Map(wounds.map((wound) => [wound, [] as [Squad, Berth][]]));
  for (const squad of squads) {
    for (const berth of squad.wounded) {
      for (const cell of berth.cells) through.get(cell)?.push([squad, berth]);
    }
  }
  let steps = 0;

  function extend(weights: Weights): number {
    const wound = wounds.find((cell) => !taken.has(cell));
    if (wound === undefined) {
      const whole = weights.map((weight, h) =>
        squads.reduce((product, { unscathed, free }) => product * unscathed[h] ** free, weight),
      );
      for (const { hidden, free } of squads)
        whole.forEach((weight, h) => (hidden[h] += weight * free));
      return sum(whole);
    }
    let total = 0;
    for (const [squad, berth] of through.get(wound) ?? []) {
      if (squad.free === 0 || berth.cells.some((cell) => taken.has(cell))) continue;
      steps += squads.length + berth.cells.length;
      if (steps > MOST_STEPS) return NaN;
      const choices = squad.free--;
      for (const cell of berth.cells) taken.add(cell);
      const mass = extend(weights.map((weight, h) => weight * berth.weights[h] * choices));
      for (const cell of berth.cells) taken.delete(cell);
      squad.free++;
      berth.mass += mass;
      total += mass;
    }
    return total;
  }
  return extend(odds);
}

/** Under each habit, the total weight of the berths of one length within some runs. */
function weighRuns(
  survey: Survey,
  habits: readonly Habit[],
  runs: readonly Run[],
  length: number,
): Weights {
  const counts = new Array<number>(SPOT_COUNT).fill(0);
  eachBerth(survey, runs, length, (_, __, spot) => counts[spot]++);
  return habits.map(({ weights }) => sum(counts.map((count, spot) => count * weights[spot])));
}

function eachBerth(
  { rules }: Survey,
  runs: readonly Run[],
  length: number,
  visit: (first: number, step: number, spot: number) => void,
): void {
  for (const { first, step, size } of runs) {
    // A single cell lies in a row and in a column, but is one berth.
    if (length === 1 && step !== 1) continue;
    for (let place = 0, start = first; place + length <= size; place++, start += step) {
      visit(start, step, spotOf(rules, start, start + (length - 1) * step));
    }
  }
}

function wholeLines({ rules: { rows, columns } }: Survey): Run[] {
  return [
    ...Array.from({ length: rows }, (_, row) => ({ first: row * columns, step: 1, size: columns })),
    ...Array.from({ length: columns }, (_, first) => ({ first, step: columns, size: rows })),
  ];
}
