import type { Run } from './survey.js';

/** Adds weights up over the cells of many berths, at a cost that does not grow with their length. */
export class Heat {
  readonly #size: number;
  readonly #columns: number;
  // A berth is noted only where it starts and stops; `totals` fills in the cells between.
  readonly #across: Float64Array;
  readonly #down: Float64Array;

  constructor({ rows, columns }: { rows: number; columns: number }) {
    this.#size = rows * columns;
    this.#columns = columns;
    this.#across = new Float64Array(this.#size + columns);
    this.#down = new Float64Array(this.#size + columns);
  }

  /** Adds a weight for every berth of this length within a run; by default, the run is the berth. */
  add({ first, step, size }: Run, weight: number, length = size): void {
    const changes = step === 1 ? this.#across : this.#down;
    for (let start = 0; start + length <= size; start++) {
      changes[first + start * step] += weight;
      changes[first + (start + length) * step] -= weight;
    }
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
