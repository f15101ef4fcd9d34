import { isOnBoard, type Coordinate, type Size } from './coordinate.js';

/** How close two ships may lie; `'corners'` allows diagonal contact only. */
export type Touching = 'allowed' | 'corners' | 'never';

/** A board's size with its touching rule: all that decides where ships can lie. */
export type Sea = Size & { readonly touching: Touching };

/** What no two ships may share: a cell (0), the side of a cell (1) or even a corner (2). */
export const REACH: Readonly<Record<Touching, number>> = { allowed: 0, corners: 1, never: 2 };

/** The cells around a ship in which the touching rule lets no other ship lie. */
export function margin(sea: Sea, ship: readonly Coordinate[]): Coordinate[] {
  if (REACH[sea.touching] === 0) return [];
  const [top, bottom] = extent(ship.map(({ row }) => row));
  const [left, right] = extent(ship.map(({ column }) => column));
  const cells: Coordinate[] = [];
  for (let row = top - 1; row <= bottom + 1; row++) {
    for (let column = left - 1; column <= right + 1; column++) {
      const steps = Number(row < top || row > bottom) + Number(column < left || column > right);
      if (steps > 0 && steps <= REACH[sea.touching] && isOnBoard(sea, { row, column })) {
        cells.push({ row, column });
      }
    }
  }
  return cells;
}

function extent(values: readonly number[]): [least: number, most: number] {
  return [Math.min(...values), Math.max(...values)];
}
