import type { Candidate } from './groups.js';
import type { Puzzle } from './puzzle.js';

/** The cells on which an undamaged ship could still lie, once some ships are laid. */
export class OpenWater {
  /** For each group with a ship to lay, how many of its open positions are left. */
  readonly counts: number[];

  readonly #puzzle: Puzzle;
  /** A bit for each cell, sixteen to a number, since a search copies them at every step. */
  readonly #bits: number[];

  private constructor(puzzle: Puzzle, bits: number[], counts: number[]) {
    this.#puzzle = puzzle;
    this.#bits = bits;
    this.counts = counts;
  }

  /** The open water before any ship is laid. */
  static of(puzzle: Puzzle): OpenWater {
    const { survey, groups } = puzzle;
    const { rows, columns } = survey.rules;
    const bits = Array.from({ length: Math.ceil((rows * columns) / 16) }, () => 0);
    const water = new OpenWater(
      puzzle,
      bits,
      groups.map(({ openCount }) => openCount),
    );
    survey.eachOpenPosition(1, ({ row, column }) => water.#flip(row * columns + column));
    return water;
  }

  /** Whether one of the puzzle's open positions is left. */
  holds({ row, column, hull }: Candidate): boolean {
    const { columns } = this.#puzzle.survey.rules;
    const step = hull.orientation === 'horizontal' ? 1 : columns;
    this.#puzzle.effort += 5;
    return this.#openCells(row * columns + column, step, hull.length) === hull.length;
  }

  /** What is left for the ships that still wait, once one lies in a position. */
  without(ship: Candidate, waiting: readonly number[]): OpenWater {
    const counts = this.counts.map((count, group) => (waiting[group] > 0 ? count : 0));
    const rest = new OpenWater(this.#puzzle, this.#bits.slice(), counts);
    this.#puzzle.effort += this.#bits.length / 3;
    // The groups are in order of length.
    const longest = counts.findIndex((count) => count > 0);
    if (longest < 0) return rest;
    for (const { row, column } of this.#puzzle.footprintOf(ship.hull)) {
      rest.#close(ship.row + row, ship.column + column, longest);
    }
    return rest;
  }

  /** Closes a cell if it is open, and takes the positions through it off the counts, from the longest group on. */
  #close(row: number, column: number, longest: number): void {
    const { survey, groups } = this.#puzzle;
    const { rows, columns } = survey.rules;
    const cell = row * columns + column;
    if (row < 0 || row >= rows || column < 0 || column >= columns || !this.#isOpen(cell)) return;
    const reach = groups[longest].length - 1;
    const left = this.#openCells(cell - 1, -1, Math.min(reach, column));
    const right = this.#openCells(cell + 1, 1, Math.min(reach, columns - 1 - column));
    const up = this.#openCells(cell - columns, -columns, Math.min(reach, row));
    const down = this.#openCells(cell + columns, columns, Math.min(reach, rows - 1 - row));

    this.#flip(cell);
    for (let group = longest; group < groups.length; group++) {
      if (this.counts[group] === 0) continue;
      const { length } = groups[group];
      const across = positionsThrough(left, right, length);
      this.counts[group] -= length === 1 ? across : across + positionsThrough(up, down, length);
    }
    this.#puzzle.effort += 5 + groups.length - longest + (left + right + up + down) / 3;
  }

  /** How many cells in a line are open, from a first one on, up to a limit. */
  #openCells(first: number, step: number, most: number): number {
    let count = 0;
    while (count < most && this.#isOpen(first + count * step)) count++;
    return count;
  }

  #isOpen(cell: number): boolean {
    return (this.#bits[cell >> 4] & (1 << (cell & 15))) !== 0;
  }

  #flip(cell: number): void {
    this.#bits[cell >> 4] ^= 1 << (cell & 15);
  }
}

/** In how many ways a ship can lie along a line through a cell that has so many open ones on either side. */
function positionsThrough(before: number, after: number, length: number): number {
  return Math.max(0, Math.min(before, length - 1) + Math.min(after, length - 1) + 2 - length);
}
