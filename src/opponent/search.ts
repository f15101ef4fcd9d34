import { fraction, type Random } from '../domain/random.js';
import type { Candidate } from './groups.js';
import type { ShipList, PartialFleet } from './partialFleet.js';

/** Something that stands for a share of all the fleets. */
export type Weighted<T> = { readonly value: T; readonly weight: number };

/** Lists every fleet, unless that takes more than so much work. */
export function everyFleet(empty: PartialFleet, effort: number): ShipList[] | undefined {
  const { puzzle } = empty;
  const limit = puzzle.effort + effort;
  const fleets: ShipList[] = [];

  function extend(part: PartialFleet, first: number): void {
    if (!part.isPossible || puzzle.effort > limit) return;
    const { nextWound, options, waiting, water, fleet } = part;
    const group = waiting.findIndex((count) => count > 0);
    if (group < 0) {
      fleets.push(fleet);
    } else if (nextWound !== undefined) {
      for (const ship of options) {
        if (puzzle.effort <= limit && ship.wounds.includes(nextWound)) extend(part.with(ship), 0);
      }
    } else {
      const open = puzzle.open[group];
      for (let index = first; index < open.length && puzzle.effort <= limit; index++) {
        // Ships of one group take open positions in order, or each fleet would be found many times.
        if (water.holds(open[index]))
          extend(part.with(open[index]), waiting[group] > 1 ? index + 1 : 0);
      }
    }
  }
  extend(empty, 0);
  return puzzle.effort > limit ? undefined : fleets;
}

/**
 * A weighted sample of about so many fleets, by sequential Monte Carlo. The fleets grow a ship at a
 * time, first through the wounds and then in open water, and after each step the promising ones go on.
 * The weights add up to 1, unless every fleet came to a dead end.
 */
export function growFleets(
  empty: PartialFleet,
  count: number,
  random: Random,
): Weighted<ShipList>[] {
  let particles: Weighted<PartialFleet>[] = [{ value: empty, weight: 1 }];
  for (let laid = 0; laid < empty.puzzle.shipCount; laid++) {
    const choices = particles.map((particle) => nextShips(particle, count, random));
    const least = thresholdOf(choices, count);
    const grown: Weighted<PartialFleet>[] = [];
    choices.forEach((ships, index) => {
      for (const { value: ship, weight } of thin(ships, least, random)) {
        const value = particles[index].value.with(ship);
        if (value.gain > 0) grown.push({ value, weight: weight * value.gain });
      }
    });
    const total = totalOf(grown);
    particles = grown.map(({ value, weight }) => ({ value, weight: weight / total }));
  }
  return particles.map(({ value, weight }) => ({ value: value.fleet, weight }));
}

/** Every way to explain the next wound, or else random open positions, more for a heavier particle. */
function nextShips(
  { value: part, weight }: Weighted<PartialFleet>,
  count: number,
  random: Random,
): Weighted<Candidate>[] {
  const { nextWound, options, chances, waiting, water, puzzle } = part;
  const ships: Weighted<Candidate>[] = [];
  if (nextWound !== undefined) {
    options.forEach((value, index) => {
      if (!value.wounds.includes(nextWound)) return;
      ships.push({ value, weight: weight * chances[index] * waiting[value.group] });
    });
    return ships;
  }
  const open = puzzle.open[waiting.findIndex((left) => left > 0)];
  const draws = Math.max(1, Math.round(count * weight));
  while (ships.length < draws) {
    const value = open[random(open.length)];
    if (water.holds(value)) ships.push({ value, weight: weight / draws });
  }
  return ships;
}

/** The weight to thin by, so that about so many items are kept (Fearnhead and Clifford's rule). */
function thresholdOf(lists: readonly (readonly { weight: number }[])[], count: number): number {
  let [least, heavy] = [Infinity, -1];
  for (;;) {
    let [light, above] = [0, 0];
    for (const items of lists)
      for (const { weight } of items) {
        if (weight >= least) above++;
        else light += weight;
      }
    if (above <= heavy || above >= count) return least;
    [least, heavy] = [light / (count - above), above];
  }
}

/** Keeps the heavy items, and enough of the light ones to stand for them all. */
function thin<T>(items: readonly Weighted<T>[], least: number, random: Random): Weighted<T>[] {
  const kept: Weighted<T>[] = [];
  let gap = fraction(random) * least;
  for (const item of items) {
    if (item.weight >= least) kept.push(item);
    else if ((gap -= item.weight) < 0) {
      gap += least;
      kept.push({ value: item.value, weight: least });
    }
  }
  return kept;
}

/** Draws so many values, each in proportion to its weight, with as few repeats as that allows. */
export function resample<T>(items: readonly Weighted<T>[], count: number, random: Random): T[] {
  const total = totalOf(items);
  const drawn: T[] = [];
  let reached = fraction(random);
  for (const [index, { value, weight }] of items.entries()) {
    reached += (weight / total) * count;
    const due = index === items.length - 1 ? count : Math.min(Math.floor(reached), count);
    while (drawn.length < due) drawn.push(value);
  }
  return drawn;
}

function totalOf(items: readonly { weight: number }[]): number {
  return items.reduce((total, { weight }) => total + weight, 0);
}
