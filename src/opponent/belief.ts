import { orientationOf } from '../domain/geometry.js';
import type { ShipPosition } from '../domain/space.js';
import { byWound, groupsOf, type Candidate, type ShipGroup } from './groups.js';
import { spotOf, SPOTS, type Habit } from './habits.js';
import { sum } from './heat.js';
import { PartialFleet } from './partialFleet.js';
import { Puzzle } from './puzzle.js';
import type { Survey } from './survey.js';

/** Where the ships may lie, given all the shots and some habits of hiding. */
export type Belief = {
  /** Each position of a damaged ship, with its chance. */
  readonly wounded: ReadonlyMap<Candidate, number>;
  /** For each length, the chance of an undamaged ship in an open position. */
  readonly undamaged: readonly { length: number; chanceAt: (position: ShipPosition) => number }[];
};

/** Wounds that take more steps than this to explain get estimated chances. */
const MOST_STEPS = 60_000;

/** A number for each habit. */
type Weights = number[];

/** For a ship of one length, under each habit, the chance of a position in each kind of spot. */
type Prior = Weights[];

/** Under each habit, the chance that a ship of a group escaped every shot, and how many are expected to have. */
type Escape = { readonly chance: Weights; expected: Weights };

/** Weighs each habit by how well it explains the sunk ships, the wounds and the misses together. */
export function believe(survey: Survey, habits: readonly Habit[]): Belief {
  const priors: Prior[] = [];
  for (const { length } of survey.ships) priors[length] ??= priorOf(survey, habits, length);
  const odds = weighSunkShips(survey, habits, priors);

  const groups = groupsOf(survey);
  const escapes = groups.map(({ length, openCount }): Escape => {
    const chance = habits.map(() => 0);
    if (openCount > 0) {
      const counts = countSpots(survey, (visit) => survey.eachOpenPosition(length, visit));
      counts.forEach((count, spot) => addTo(chance, priors[length][spot], count));
    }
    return { chance, expected: habits.map(() => 0) };
  });

  const evidence = { survey, groups, escapes, priors };
  const wounded = explainWounds(evidence, odds) ?? estimateWounds(evidence, odds);

  return {
    wounded,
    undamaged: groups.flatMap(({ length, openCount }, g) => {
      if (openCount === 0) return [];
      const { chance, expected } = escapes[g];
      const chances = priors[length].map((weights) =>
        sum(weights.map((weight, h) => (expected[h] * weight) / chance[h])),
      );
      return { length, chanceAt: (position) => chances[spotOf(survey.rules, position)] };
    }),
  };
}

function priorOf(survey: Survey, habits: readonly Habit[], length: number): Prior {
  const counts = countSpots(survey, (visit) => survey.eachPosition(length, visit));
  const weights = SPOTS.map((spot) => habits.map(({ weigh }) => weigh(spot, length)));
  const totals = habits.map(() => 0);
  counts.forEach((count, spot) => addTo(totals, weights[spot], count));
  return weights.map((each) => each.map((weight, h) => weight / totals[h]));
}

/** The chance of each habit, given only where the sunk ships were. */
function weighSunkShips(
  { rules, ships, space }: Survey,
  habits: readonly Habit[],
  priors: readonly Prior[],
): Weights {
  let odds = shares(habits.map(({ prior }) => prior));
  for (const { length, cells, status } of ships) {
    if (status !== 'sunk' || !cells?.length) continue;
    const position = {
      row: Math.min(...cells.map(({ row }) => row)),
      column: Math.min(...cells.map(({ column }) => column)),
      hull: space.hull(length, orientationOf(cells)),
    };
    const weights = priors[length].at(spotOf(rules, position));
    if (weights) odds = shares(odds.map((odd, h) => odd * weights[h]));
  }
  return odds;
}

type Evidence = {
  readonly survey: Survey;
  readonly groups: readonly ShipGroup[];
  readonly escapes: readonly Escape[];
  readonly priors: readonly Prior[];
};

/**
 * Tries every way to cover the wounds with ships that fit together, and so sets the chance of each
 * wounded position and the escapes to expect. Undamaged ships are taken to be independent. It gives
 * nothing if no way was found, or too many.
 */
function explainWounds(
  { survey, groups, escapes, priors }: Evidence,
  odds: Weights,
): Belief['wounded'] | undefined {
  const { rules, space, wounds } = survey;
  const through = byWound(survey, groups);
  const waiting = groups.map(({ ships }) => ships.length);
  const explained = new Set<number>();
  const chances = new Map<Candidate, number>();
  let steps = 0;

  function complete(weights: Weights): number {
    const whole = weights.map((weight, h) =>
      escapes.reduce((product, { chance }, g) => product * chance[h] ** waiting[g], weight),
    );
    escapes.forEach(({ expected }, g) => addTo(expected, whole, waiting[g]));
    return sum(whole);
  }

  function extend(weights: Weights): number {
    const wound = wounds.find((cell) => !explained.has(cell));
    if (wound === undefined) return complete(weights);
    let total = 0;
    for (const position of through.get(wound) ?? []) {
      if (steps > MOST_STEPS) return NaN;
      if (waiting[position.group] === 0 || !space.occupy(position)) continue;
      steps += groups.length + position.hull.length;
      const ships = waiting[position.group]--;
      for (const cell of position.wounds) explained.add(cell);
      const prior = priors[position.hull.length][spotOf(rules, position)];
      const weight = extend(weights.map((each, h) => each * prior[h] * ships));
      for (const cell of position.wounds) explained.delete(cell);
      waiting[position.group]++;
      space.release(position);
      chances.set(position, (chances.get(position) ?? 0) + weight);
      total += weight;
    }
    return total;
  }

  const total = extend(odds);
  if (!(total > 0)) return undefined;
  for (const [position, weight] of chances) chances.set(position, weight / total);
  for (const escape of escapes) escape.expected = escape.expected.map((each) => each / total);
  return chances;
}

/** Does the same by estimate, and learns nothing of habits from the wounds. */
function estimateWounds({ survey, groups, escapes }: Evidence, odds: Weights): Belief['wounded'] {
  const { options, chances, openChances, waiting } = PartialFleet.empty(new Puzzle(survey, groups));
  groups.forEach(({ openCount }, g) => {
    escapes[g].expected = odds.map((odd) => odd * waiting[g] * openCount * openChances[g]);
  });
  return new Map(options.map((option, index) => [option, chances[index] * waiting[option.group]]));
}

/** How many of some positions are in each kind of spot. */
function countSpots(
  { rules }: Survey,
  each: (visit: (position: ShipPosition) => void) => void,
): number[] {
  const counts = SPOTS.map(() => 0);
  each((position) => counts[spotOf(rules, position)]++);
  return counts;
}

function addTo(totals: Weights, weights: Weights, times: number): void {
  for (let h = 0; h < weights.length; h++) totals[h] += weights[h] * times;
}

function shares(weights: Weights): Weights {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
