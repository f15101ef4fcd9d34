import { line, margin, ORIENTATIONS, type Sea } from '../domain/geometry.js';
import { firstOf, isUpright, type Berth, type Lying, type Squad } from './berths.js';

/** Some hidden ships on a scratch board, which tells quickly whether another fits among them. */
export class Layout {
  /** The ships, in the order in which they were added. */
  readonly ships: Lying[] = [];
  /** For each squad, how many of its ships are not among them. */
  readonly waiting: number[];

  readonly #squads: readonly Squad[];
  /** The board has a rim, so that a margin needs no test for the edge. */
  readonly #width: number;
  readonly #rimmed: Int32Array;
  /** For each cell, how many ships lie on it or too near it. */
  readonly #occupancy: Uint8Array;
  /** For each squad and direction, the cells that a ship occupies, from its first. */
  readonly #footprints: readonly (readonly number[])[];

  constructor({ rows, columns, touching }: Sea, squads: readonly Squad[]) {
    const width = columns + 2;
    this.#squads = squads;
    this.#width = width;
    this.waiting = squads.map(({ ships }) => ships.length);
    this.#occupancy = new Uint8Array((rows + 2) * width);
    this.#rimmed = Int32Array.from(
      { length: rows * columns },
      (_, cell) => cell + 2 * Math.floor(cell / columns) + width + 1,
    );
    this.#footprints = squads.flatMap(({ length }) =>
      ORIENTATIONS.map((orientation) => {
        const cells = line({ row: 1, column: 1 }, orientation, length);
        const around = margin({ rows: Infinity, columns: Infinity, touching }, cells);
        return [...cells, ...around].map(({ row, column }) => (row - 1) * width + column - 1);
      }),
    );
  }

  /** Whether a ship lies on a wound. No berth has one in its margin. */
  covers(wound: number): boolean {
    return this.#occupancy[this.#rimmed[wound]] > 0;
  }

  /** Whether a ship of a squad could be added in a berth. */
  fits(squad: number, berth: Berth): boolean {
    const step = isUpright(berth) ? this.#width : 1;
    let cell = this.#rimmed[firstOf(berth)];
    for (let left = this.#squads[squad].length; left > 0; left--, cell += step) {
      if (this.#occupancy[cell] > 0) return false;
    }
    return true;
  }

  /** Occupies a ship's cells and its margin or, with -1, gives them up. */
  occupy({ squad, berth }: Lying, change: 1 | -1): void {
    const first = this.#rimmed[firstOf(berth)];
    for (const offset of this.#footprints[2 * squad + Number(isUpright(berth))]) {
      this.#occupancy[first + offset] += change;
    }
    this.waiting[squad] -= change;
  }

  /** Moves one ship to another berth, if it fits there, and says whether it did. */
  swap(from: Lying, to: Lying): boolean {
    this.occupy(from, -1);
    const fits = this.fits(to.squad, to.berth);
    this.occupy(fits ? to : from, 1);
    return fits;
  }

  /** Becomes another layout, leaving alone the ships with which both begin. */
  become(last: Chain | undefined): void {
    const added: Chain[] = [];
    let shared = last;
    for (; shared && this.ships[shared.count - 1] !== shared; shared = shared.before) {
      added.push(shared);
    }
    for (let index = this.ships.length - 1; index >= (shared?.count ?? 0); index--) {
      this.occupy(this.ships[index], -1);
      this.ships.pop();
    }
    for (const ship of added.reverse()) {
      this.occupy(ship, 1);
      this.ships.push(ship);
    }
  }
}

/** A ship with those that were placed before it: `count` in all. */
export type Chain = Lying & { readonly before: Chain | undefined; readonly count: number };
