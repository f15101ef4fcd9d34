import type { Size } from '../domain/geometry.js';
import type { ShipPosition } from '../domain/space.js';

/** Differences smaller than this are rounding errors. */
export const TOLERANCE = 1e-9;

/** Adds weights up over the cells of many positions, at a cost that does not grow with their length. */
export class Heat {
  readonly #size: number;
  readonly #columns: number;
  // A position is noted only where it starts and stops; `totals` fills in the cells between.
  readonly #across: Float64Array;
  readonly #down: Float64Array;

  constructor({ rows, columns }: Size) {
    this.#size = rows * columns;
    this.#columns = columns;
    this.#across = new Float64Array(this.#size + columns);
    this.#down = new Float64Array(this.#size + columns);
  }

  /** Adds a weight to each cell of a position. */
  add({ row, column, hull }: ShipPosition, weight: number): void {
    const isAcross = hull.orientation === 'horizontal';
    const changes = isAcross ? this.#across : this.#down;
    const first = row * this.#columns + column;
    changes[first] += weight;
    changes[first + hull.length * (isAcross ? 1 : this.#columns)] -= weight;
  }

  /** The weight on each cell. */
  totals(): Float64Array {
    const totals = this.#down.slice(0, this.#size);
    for (let cell = this.#columns; cell < this.#size; cell++)
      totals[cell] += totals[cell - this.#columns];
    for (let cell = 0, across = 0; cell < this.#size; cell++) {
      across += this.#across[cell];
      totals[cell] += across;
    }
    return totals;
  }
}

/** The total of some weights. */
export function sum(values: readonly number[]): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
