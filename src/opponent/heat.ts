import type { Run, Survey } from './survey.js';

/** Differences smaller than this are rounding errors. */
export const TOLERANCE = 1e-9;

/** Adds weights up over the cells of many positions, at a cost that does not grow with their length. */
export class Heat {
  readonly #size: number;
  readonly #columns: number;
  // A position is noted only where it starts and stops; `totals` fills in the cells between.
  readonly #across: Float64Array;
  readonly #down: Float64Array;

  constructor({ rows, columns }: { rows: number; columns: number }) {
    this.#size = rows * columns;
    this.#columns = columns;
    this.#across = new Float64Array(this.#size + columns);
    this.#down = new Float64Array(this.#size + columns);
  }

  /** Adds a weight for every position of this length within a run; by default, the run is the position. */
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

/**
 * Every ship crosses a set of diagonals spaced by the shortest ship's length. Of those sets, this
 * favours the one with the fewest cells left to try.
 */
export function favourDiagonals(
  { rules, afloat, unfired }: Survey,
  heat: Float64Array,
  bonus: number,
): Float64Array {
  const spacing = Math.max(2, Math.min(...afloat.keys()));
  const open = unfired.filter((cell) => heat[cell] > TOLERANCE);

  let fewest = open;
  for (const slope of [1, spacing - 1]) {
    const sets = Array.from({ length: spacing }, (): number[] => []);
    for (const cell of open) {
      sets[(Math.floor(cell / rules.columns) * slope + (cell % rules.columns)) % spacing].push(
        cell,
      );
    }
    for (const set of sets) if (set.length < fewest.length) fewest = set;
  }
  for (const cell of fewest) heat[cell] *= bonus;
  return heat;
}

/** Of the shots that may finish a ship, those that would also help the search most if they missed. */
export function finishOrHunt(
  { unfired }: Survey,
  finish: Float64Array,
  hunt: Float64Array,
): number[] {
  const candidates = unfired.filter((cell) => finish[cell] > TOLERANCE);
  return candidates.length > 0
    ? best(candidates, (cell) => finish[cell] + hunt[cell])
    : best(unfired, (cell) => hunt[cell]);
}

/** The cells that share the highest score. */
export function best(cells: readonly number[], score: (cell: number) => number): number[] {
  const top = cells.reduce((highest, cell) => Math.max(highest, score(cell)), 0);
  return cells.filter((cell) => score(cell) >= top * (1 - TOLERANCE));
}

/** The total of some weights. */
export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
