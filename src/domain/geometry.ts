import { cellName, formatCell, type Coordinate, type Lettering } from './coordinate.js';
import { refuse, type Result } from './result.js';

/** The extent of a board. */
export type Size = { readonly rows: number; readonly columns: number };

/** The way a ship runs from its first cell: rightward or downward. */
export type Orientation = 'horizontal' | 'vertical';

/** How close two ships may lie; `'corners'` allows diagonal contact only. */
export type Touching = 'allowed' | 'corners' | 'never';

/** A board's size with its touching rule: all that decides where ships can lie. */
export type Sea = Size & { readonly touching: Touching };

/** Both orientations. */
export const ORIENTATIONS: readonly Orientation[] = ['horizontal', 'vertical'];

/** What no two ships may share: a cell (0), the side of a cell (1) or even a corner (2). */
export const REACH: Readonly<Record<Touching, number>> = { allowed: 0, corners: 1, never: 2 };

/** Whether two coordinates are the same cell. */
export function isSameCell(a: Coordinate, b: Coordinate): boolean {
  return a.row === b.row && a.column === b.column;
}

/** Whether a cell lies on a board of this size. */
export function isOnBoard({ rows, columns }: Size, { row, column }: Coordinate): boolean {
  return row >= 0 && row < rows && column >= 0 && column < columns;
}

/** Refuses a cell that is off the board, for a shot or for a ship. */
export function offBoard(rules: Size & Lettering, at: Coordinate, ship?: string): Result<never> {
  const subject = ship === undefined ? '' : `The ${ship} does not fit there: `;
  const first = formatCell(rules, { row: 0, column: 0 });
  const last = formatCell(rules, { row: rules.rows - 1, column: rules.columns - 1 });
  return refuse(
    'out-of-bounds',
    `${subject}${cellName(rules, at)} is off the board, which runs from ${first} to ${last}.`,
    ship === undefined ? { at } : { ship, at },
  );
}

/** A cell's place when the board is read row by row. */
export function indexOf({ columns }: Size, { row, column }: Coordinate): number {
  return row * columns + column;
}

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

/** The other orientation. */
export function crosswise(orientation: Orientation): Orientation {
  return orientation === 'horizontal' ? 'vertical' : 'horizontal';
}

/** The way a line of cells runs; a single cell counts as horizontal. */
export function orientationOf(cells: readonly Coordinate[]): Orientation {
  return cells[0].row === cells[cells.length - 1].row ? 'horizontal' : 'vertical';
}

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
