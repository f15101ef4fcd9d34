import type { Random } from '../domain/random.js';
import { BattleshipError } from '../domain/result.js';
import { squadsOf, woundsInOrder, type Lying, type Squad } from './berths.js';
import type { Enemy } from './enemy.js';
import { grow, picker, type Branch } from './particles.js';
import { sum } from './heat.js';
import { Layout } from './layout.js';
import { metropolisSweep } from './metropolis.js';
import { Survey } from './survey.js';

// The work for a classic fleet. It is counted, never timed, so that a seed repeats.
const BRANCHES = 10_000;
const TRIES = 12;
const SAMPLES = 20_000;
/** Ships with margins hinder each other more, so a small fleet of them gets this many times the work. */
const FOR_MARGINS = 2;
/** A fleet of more cells than this gets less work in proportion. */
const MOST_CELLS = { branches: 40, samples: 700 };

/** The ways in which the hidden ships can lie, all of them or a fair sample. */
export class Fleets {
  readonly enemy: Enemy;
  readonly survey: Survey;
  readonly squads: readonly Squad[];
  /** Whether every way was found, so that nothing need be sampled. */
  readonly isExact: boolean;
  readonly samplesForOdds: number;
  readonly #fleets: readonly Branch[];
  readonly #layout: Layout;
  readonly #random: Random;

  constructor(enemy: Enemy, random: Random) {
    // After the end, even a ship afloat is shown.
    const ships = enemy.ships.map((ship) =>
      ship.cells ? { ...ship, status: 'sunk' as const } : ship,
    );
    this.enemy = { ...enemy, ships };
    this.survey = new Survey(this.enemy);
    const wounds = woundsInOrder(this.survey);
    const squads = (this.squads = squadsOf(this.survey, wounds));
    const layout = (this.#layout = new Layout(enemy.rules, squads));
    this.#random = random;

    const area = sum(squads.map(({ ships, length }) => ships.length * length)) || 1;
    const boost =
      enemy.rules.touching !== 'allowed' && area <= MOST_CELLS.branches ? FOR_MARGINS : 1;
    const scaled = (work: number, cells: number): number =>
      Math.ceil(work * boost * Math.min(1, cells / area));
    const puzzle = { squads, wounds, layout, bonus: 1 + this.survey.unfired.length / area };
    const branches = scaled(BRANCHES, MOST_CELLS.branches);
    let population = grow(puzzle, { branches, tries: TRIES }, random);
    // Only a crowded board leaves so few.
    if (!population.isExact && population.fleets.length < branches / 4) {
      population = grow(puzzle, { branches: 2 * branches, tries: 16 * TRIES }, random);
    }
    [this.#fleets, this.isExact] = [population.fleets, population.isExact];
    this.samplesForOdds = scaled(SAMPLES, MOST_CELLS.samples);

    if (population.fleets.length > 0 && !contradictsItself(this.enemy, wounds.length)) return;
    throw new BattleshipError(
      'no-room',
      population.isExact || population.fleets.length > 0
        ? 'No fleet agrees with this view.'
        : 'No fleet was found that agrees with this view, though the search was cut short.',
    );
  }

  /** Visits every fleet that was found, with its weight. */
  visitAll(visit: (hidden: readonly Lying[], weight: number) => void): void {
    for (const { last, weight } of this.#fleets) {
      this.#layout.become(last);
      visit(this.#layout.ships, weight);
    }
  }

  /** Visits so many fleets, all equally likely. */
  draw(count: number, stirs: number, visit: (hidden: readonly Lying[]) => void): void {
    const fleets = this.#fleets;
    const pick = picker(sum(fleets.map(({ weight }) => weight)), count, this.#random);
    for (const { last, weight } of fleets) {
      const times = pick(weight);
      if (times === 0) continue;
      this.#layout.become(undefined);
      this.#layout.become(last);
      for (let time = 0; time < times; time++) {
        for (let round = 0; round < stirs; round++)
          metropolisSweep(this.#layout, this.squads, this.#random);
        visit(this.#layout.ships);
      }
    }
  }
}

/** Whether a shown ship lies on a miss, or a hit lies where no ship can. */
function contradictsItself({ cells, ships }: Enemy, wounds: number): boolean {
  const shown = ships
    .flatMap((ship) => ship.cells ?? [])
    .map(({ row, column }) => cells[row][column]);
  const hitsIn = (states: readonly string[]): number =>
    states.filter((state) => state === 'hit').length;
  return shown.includes('miss') || hitsIn(shown) + wounds !== hitsIn(cells.flat());
}
