import type { Coordinate } from './coordinate.js';
import { ORIENTATIONS, REACH, type Orientation, type Sea } from './geometry.js';

/** A ship's length and orientation, with what follows from them on one board. */
export type Hull = {
  readonly length: number;
  readonly orientation: Orientation;
  /** How many rows and columns its first cell can be in; none if it is too long. */
  readonly rows: number;
  readonly columns: number;
  /** The points that it occupies when its first cell is A1, in ascending order. */
  readonly points: readonly number[];
};

/** A hull, and where its first cell lies. */
export type ShipPosition = Coordinate & { readonly hull: Hull };

/** Whether a ship in a position lies on a cell. */
export function covers({ row, column, hull }: ShipPosition, at: Coordinate): boolean {
  const [down, across] = [at.row - row, at.column - column];
  const [along, aside] = hull.orientation === 'horizontal' ? [across, down] : [down, across];
  return aside === 0 && along >= 0 && along < hull.length;
}

/** Whether two positions are too close for a ship to lie in each. */
export function clash({ touching }: Sea, a: ShipPosition, b: ShipPosition): boolean {
  const down = Math.max(a.row - lastRow(b), b.row - lastRow(a), 0);
  const across = Math.max(a.column - lastColumn(b), b.column - lastColumn(a), 0);
  return down <= 1 && across <= 1 && down + across <= REACH[touching];
}

function lastRow({ row, hull }: ShipPosition): number {
  return hull.orientation === 'vertical' ? row + hull.length - 1 : row;
}

function lastColumn({ column, hull }: ShipPosition): number {
  return hull.orientation === 'horizontal' ? column + hull.length - 1 : column;
}

/**
 * A scratch board on which searches try ships quickly.
 *
 * It has a point for every cell, side and corner of the grid. A touching rule makes one of the
 * three kinds exclusive, so under any rule a layout is legal just when no point is claimed twice,
 * and counting points shows when the remaining ships cannot fit.
 */
export class Space {
  /** Work done so far. Searches are bounded by it, not by a clock, so that they are repeatable. */
  effort = 0;

  readonly #sea: Sea;
  readonly #claimed: Uint8Array;
  readonly #hulls = new Map<number, Hull[]>();
  readonly #down: number;
  readonly #across: number;

  constructor(sea: Sea) {
    const [height, width] = [2 * sea.rows + 1, 2 * sea.columns + 1];
    this.#sea = sea;
    this.#claimed = new Uint8Array(height * width);
    // Points are numbered along the short side, where a search meets its dead ends soonest.
    [this.#down, this.#across] = width <= height ? [width, 1] : [1, height];
  }

  /** The horizontal and the vertical hull of a ship; a one-cell ship has only the first. */
  hulls(length: number): readonly Hull[] {
    let hulls = this.#hulls.get(length);
    if (!hulls) {
      hulls = ORIENTATIONS.slice(0, length).map((orientation) =>
        this.#measure(length, orientation),
      );
      this.#hulls.set(length, hulls);
    }
    return hulls;
  }

  /** The hull of a ship that lies this way. */
  hull(length: number, orientation: Orientation): Hull {
    const hulls = this.hulls(length);
    return hulls.find((hull) => hull.orientation === orientation) ?? hulls[0];
  }

  /** The exclusive points that no ship has claimed, in ascending order. */
  freePoints(): number[] {
    return this.#points(this.#sea.rows, this.#sea.columns).filter((point) => this.isFree(point));
  }

  /** Whether no ship has claimed a point. */
  isFree(point: number): boolean {
    this.effort++;
    return this.#claimed[point] === 0;
  }

  /** The position on the board whose lowest point is this one, if the hull has one. */
  positionAt(point: number, hull: Hull): ShipPosition | undefined {
    this.effort++;
    const row = (Math.floor(point / this.#down) % (2 * this.#sea.rows + 1)) >> 1;
    const column = (Math.floor(point / this.#across) % (2 * this.#sea.columns + 1)) >> 1;
    const position = { row, column, hull };
    const isOnBoard = row < hull.rows && column < hull.columns;
    return isOnBoard && this.#origin(position) + hull.points[0] === point ? position : undefined;
  }

  /** Occupies a position's points if all are free, and says whether it did. */
  occupy(position: ShipPosition): boolean {
    const origin = this.#origin(position);
    for (const point of position.hull.points) if (!this.isFree(origin + point)) return false;
    for (const point of position.hull.points) this.#claimed[origin + point] = 1;
    return true;
  }

  /** Gives a claimed position up. */
  release(position: ShipPosition): void {
    const origin = this.#origin(position);
    for (const point of position.hull.points) this.#claimed[origin + point] = 0;
  }

  #origin({ row, column }: Coordinate): number {
    return 2 * (row * this.#down + column * this.#across);
  }

  #measure(length: number, orientation: Orientation): Hull {
    const [height, width] = orientation === 'horizontal' ? [1, length] : [length, 1];
    const rows = Math.max(0, this.#sea.rows - height + 1);
    const columns = Math.max(0, this.#sea.columns - width + 1);
    return { length, orientation, rows, columns, points: this.#points(height, width) };
  }

  #points(rows: number, columns: number): number[] {
    const points: number[] = [];
    for (let y = 0; y <= 2 * rows; y++) {
      for (let x = 0; x <= 2 * columns; x++) {
        // Grid lines have even numbers: a cell is on none, a side on one and a corner on two.
        const gridLines = 2 - (y % 2) - (x % 2);
        if (gridLines === REACH[this.#sea.touching]) {
          points.push(y * this.#down + x * this.#across);
        }
      }
    }
    return points.sort((a, b) => a - b);
  }
}
