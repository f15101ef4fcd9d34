/**
 * An immutable set of cell indexes, as pages of bit masks.
 * Adding a cell copies one page and the short list of pages, so a shot costs nearly the same on
 * any board, and the set is still plain JSON.
 */
export type CellSet = readonly (readonly number[])[];

// Thirty bits keep a mask within the integers that JavaScript engines store without boxing.
const CELLS_PER_MASK = 30;
const MASKS_PER_PAGE = 16;
const CELLS_PER_PAGE = CELLS_PER_MASK * MASKS_PER_PAGE;

/** An empty set with room for this many cells. */
export function emptySet(cells: number): CellSet {
  const pages: number[][] = [];
  for (let first = 0; first < cells; first += CELLS_PER_PAGE) {
    pages.push(new Array<number>(MASKS_PER_PAGE).fill(0));
  }
  return pages;
}

/** Visits the cells that the set holds. */
export function eachIn(set: CellSet, visit: (cell: number) => void): void {
  let first = 0;
  for (const page of set) {
    for (let mask of page) {
      for (; mask !== 0; mask &= mask - 1) visit(first + 31 - Math.clz32(mask & -mask));
      first += CELLS_PER_MASK;
    }
  }
}

/** How many cells the set holds. */
export function sizeOf(set: CellSet): number {
  let size = 0;
  eachIn(set, () => size++);
  return size;
}

/** Whether the set holds this cell. */
export function has(set: CellSet, cell: number): boolean {
  return (set[pageOf(cell)][maskOf(cell)] & bitOf(cell)) !== 0;
}

/** A new set that also holds this cell. */
export function add(set: CellSet, cell: number): CellSet {
  const page = set[pageOf(cell)].slice();
  page[maskOf(cell)] |= bitOf(cell);
  const pages = set.slice();
  pages[pageOf(cell)] = page;
  return pages;
}

function pageOf(cell: number): number {
  return Math.floor(cell / CELLS_PER_PAGE);
}

function maskOf(cell: number): number {
  return Math.floor(cell / CELLS_PER_MASK) % MASKS_PER_PAGE;
}

function bitOf(cell: number): number {
  return 1 << (cell % CELLS_PER_MASK);
}
