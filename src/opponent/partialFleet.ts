import { clash } from '../domain/space.js';
import type { Candidate } from './groups.js';
import { OpenWater } from './openWater.js';
import type { Puzzle } from './puzzle.js';

/** Some ships: the last that was laid, and those before it. */
export type ShipList = { readonly ship: Candidate; readonly before: ShipList } | undefined;

const MOST_ROUNDS = 30;
/** A fit has settled once a round changes the logarithm of its gain by less than this. */
const SETTLED = 0.1;
/** The first fit stops sooner once it has taken this much work. */
const FIRST_EFFORT = 10_000_000;

/**
 * Some of a puzzle's ships, laid down, with an estimate of where the waiting ones would lie.
 *
 * The estimate comes from iterative proportional fitting. Each ship's chances must add up to 1, and so
 * must those through each wound, so both are scaled in turn. It ignores that waiting ships can clash.
 */
export class PartialFleet {
  /** The positions through a wound that are left for the waiting ships. */
  readonly options: Candidate[] = [];
  /** For each option, the chance that a given ship of its group lies there. */
  readonly chances: number[] = [];
  /** The wound that is hardest to explain, unless all are explained. */
  nextWound: number | undefined = undefined;
  /** How many more whole fleets this seems to lead to than its last ship's chance had promised. */
  gain = 1;
  /** False if a wound or a ship has no position left. */
  isPossible = true;

  #outlook = 0;

  private constructor(
    readonly puzzle: Puzzle,
    readonly fleet: ShipList,
    /** For each group, how many of its ships are not laid. */
    readonly waiting: readonly number[],
    readonly water: OpenWater,
    /** For each group, the chance that a given ship lies in a given open position. */
    readonly openChances: number[],
    private readonly wounds: readonly number[],
  ) {}

  /** The start of every fleet. */
  static empty(puzzle: Puzzle): PartialFleet {
    const { groups, survey } = puzzle;
    const waiting = groups.map(({ ships }) => ships.length);
    const even = groups.map(({ wounded, openCount }) => 1 / (wounded.length + openCount));
    const empty = new PartialFleet(
      puzzle,
      undefined,
      waiting,
      OpenWater.of(puzzle),
      even,
      survey.wounds,
    );
    for (const option of groups.flatMap(({ wounded }) => wounded)) {
      empty.options.push(option);
      empty.chances.push(even[option.group]);
    }
    const limit = puzzle.effort + FIRST_EFFORT;
    for (let round = 0; round < MOST_ROUNDS && puzzle.effort < limit; round++) empty.#fit();
    return empty;
  }

  /** The same with one more ship, in a position that is left. */
  with(ship: Candidate): PartialFleet {
    const { puzzle, options, chances, wounds } = this;
    const waiting = this.waiting.slice();
    waiting[ship.group]--;
    const next = new PartialFleet(
      puzzle,
      { ship, before: this.fleet },
      waiting,
      this.water.without(ship, waiting),
      this.openChances.slice(),
      ship.wounds.length > 0 ? wounds.filter((wound) => !ship.wounds.includes(wound)) : wounds,
    );
    for (let index = 0; index < options.length; index++) {
      const option = options[index];
      if (waiting[option.group] === 0 || clash(puzzle.survey.rules, ship, option)) continue;
      next.options.push(option);
      next.chances.push(chances[index]);
    }
    puzzle.effort += 120 + 3 * options.length;
    next.#refit();
    next.gain *= Math.exp(next.#outlook - this.#outlook);
    return next;
  }

  /** A poor fit can promise far too much, and so crowd out better fleets: a gain must stand up to more rounds. */
  #refit(): void {
    for (let round = 0, before = Infinity; round < MOST_ROUNDS; round++, before = this.gain) {
      this.#fit();
      if (this.gain <= 1 || this.wounds.length === 0) return;
      if (Math.abs(Math.log(this.gain / before)) < SETTLED) return;
    }
  }

  /** One round of fitting. Whatever it scales the chances by, it takes out of the gain. */
  #fit(): void {
    if (this.wounds.length > 0) this.#fitWounds();
    this.#fitShips();
    if (!this.isPossible) this.gain = 0;
  }

  #fitWounds(): void {
    const { puzzle, options, chances, waiting, wounds } = this;
    const [totals, shares] = puzzle.scratch;
    for (const wound of wounds) totals[wound] = shares[wound] = 0;
    let work = 20 * wounds.length;
    for (let index = 0; index < options.length; index++) {
      const option = options[index];
      const chance = chances[index] * waiting[option.group];
      const share = chance / option.wounds.length;
      for (const wound of option.wounds) {
        totals[wound] += chance;
        shares[wound] += share;
      }
      work += 4 + 2 * option.wounds.length;
    }
    puzzle.effort += work;

    this.nextWound = wounds.reduce((hardest, wound) =>
      totals[wound] < totals[hardest] ? wound : hardest,
    );
    if (totals[this.nextWound] === 0) this.isPossible = false;
    // An option is scaled once for each of its wounds, so each takes only its share of the step.
    for (const wound of wounds) {
      totals[wound] **= shares[wound] / totals[wound];
      this.gain *= totals[wound];
    }
    for (let index = 0; index < options.length; index++) {
      let scale = 1;
      for (const wound of options[index].wounds) scale *= totals[wound];
      chances[index] /= scale;
    }
  }

  #fitShips(): void {
    const { puzzle, options, chances, openChances, waiting, water } = this;
    const [totals] = puzzle.scratch;
    for (let group = 0; group < waiting.length; group++) {
      totals[group] = water.counts[group] * openChances[group];
    }
    for (let index = 0; index < options.length; index++)
      totals[options[index].group] += chances[index];
    for (let index = 0; index < options.length; index++)
      chances[index] /= totals[options[index].group];

    this.#outlook = 0;
    for (let group = 0; group < waiting.length; group++) {
      if (waiting[group] === 0) continue;
      if (totals[group] === 0) this.isPossible = false;
      this.gain *= totals[group] ** waiting[group];
      openChances[group] /= totals[group];
      const count = water.counts[group];
      const roomLeft = count > 0 ? count / puzzle.groups[group].openCount : 1;
      this.#outlook += waiting[group] * outlookOf(openChances[group] * count, roomLeft);
      puzzle.effort += 20;
    }
  }
}

/**
 * The logarithm of what the fit overlooks about a waiting ship. A damaged one is about e times as hard
 * to place, for its wounds must fall to no other. Room for an undamaged one counts only by its square
 * root, for the others compete for it. This steers a search, and cancels out once a fleet is whole.
 */
function outlookOf(undamagedChance: number, roomLeft: number): number {
  return undamagedChance - 1 - (undamagedChance * Math.log(roomLeft)) / 2;
}

/** The ships of a fleet. */
export function shipsIn(fleet: ShipList): Candidate[] {
  const ships: Candidate[] = [];
  for (let rest = fleet; rest; rest = rest.before) ships.push(rest.ship);
  return ships;
}
