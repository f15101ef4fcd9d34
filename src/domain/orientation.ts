import type { Coordinate } from './coordinate.js';

/** The way a ship runs from its first cell: rightward or downward. */
export type Orientation = 'horizontal' | 'vertical';

/** Both orientations. */
export const ORIENTATIONS: readonly Orientation[] = ['horizontal', 'vertical'];

/** The cell that lies `distance` cells further along. */
export function along(from: Coordinate, orientation: Orientation, distance: number): Coordinate {
  return orientation === 'horizontal'
    ? { row: from.row, column: from.column + distance }
    : { row: from.row + distance, column: from.column };
}

/** The cells of a straight line, which may leave the board. */
export function line(from: Coordinate, orientation: Orientation, length: number): Coordinate[] {
  const cells: Coordinate[] = [];
  for (let distance = 0; distance < length; distance++) {
    cells.push(along(from, orientation, distance));
  }
  return cells;
}

/** The way a line of cells runs; a single cell counts as horizontal. */
export function orientationOf(cells: readonly Coordinate[]): Orientation {
  return cells[0].row === cells[cells.length - 1].row ? 'horizontal' : 'vertical';
}
