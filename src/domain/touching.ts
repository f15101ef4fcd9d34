import { isOnBoard, type Coordinate, type Size } from './coordinate.js';

/** How close two ships may lie; `'corners'` allows diagonal contact only. */
export type Touching = 'allowed' | 'corners' | 'never';

/** A board's size with its touching rule: all that decides where ships can lie. */
export type Sea = Size & { readonly touching: Touching };

/** What no two ships may share: a cell (0), the side of a cell (1) or even a corner (2). */
export const REACH: Readonly<Record<Touching, number>> = { allowed: 0, corners: 1, never: 2 };

/** The cells around a ship in which the touching rule lets no other ship lie. */
export function margin(sea: Sea, ship: readonly Coordinate[]): Coordinate[] {
  const first = ship[0];
  const last = ship[ship.length - 1];
  const cells: Coordinate[] = [];
  for (let row = first.row - 1; row <= last.row + 1; row++) {
    for (let column = first.column - 1; column <= last.column + 1; column++) {
      const steps =
        Number(row < first.row || row > last.row) +
        Number(column < first.column || column > last.column);
      if (steps > 0 && steps <= REACH[sea.touching] && isOnBoard(sea, { row, column })) {
        cells.push({ row, column });
      }
    }
  }
  return cells;
}
