import type { Coordinate } from '../domain/coordinate.js';
import { margin, type Orientation, type Sea } from '../domain/geometry.js';
import { Space, type ShipPosition } from '../domain/space.js';
import type { Enemy } from './enemy.js';

/** Cells in a line: the first, the distance from each to the next, and how many there are. */
type Run = {
  readonly first: number;
  readonly step: number;
  readonly size: number;
  readonly orientation: Orientation;
};

/**
 * What a player can tell about the other's waters. Cells are numbered row by row, a wound is a hit on
 * a ship not known to be sunk, and an open position is one with no wound in it.
 */
export class Survey {
  readonly rules: Sea;
  readonly ships: Enemy['ships'];
  /** The cells of the wounds. */
  readonly wounds: readonly number[];
  readonly unfired: number[] = [];
  /** How many ships of each length are still afloat. */
  readonly afloat = new Map<number, number>();
  /** The scratch board to which the positions belong. */
  readonly space: Space;

  readonly #lines: Run[] = [];
  /** The longest runs in which an undamaged ship could lie. */
  readonly #openRuns: Run[] = [];
  readonly #woundedRuns: Run[] = [];
  readonly #isWound: Uint8Array;
  readonly #mayTouchEndToEnd: boolean;
  readonly #mayBeSunk: boolean;

  constructor({ rules, cells, ships, mayBeSunk }: Enemy) {
    const { rows, columns } = rules;
    const cellAt = ({ row, column }: Coordinate): number => row * columns + column;
    this.rules = rules;
    this.ships = ships;
    this.space = new Space(rules);
    this.#mayBeSunk = mayBeSunk;
    this.#isWound = new Uint8Array(rows * columns);
    this.#mayTouchEndToEnd = margin(rules, [{ row: 0, column: 0 }]).length === 0;

    const closed = new Uint8Array(rows * columns);
    for (const ship of ships) {
      if (ship.status === 'sunk' && ship.cells) {
        for (const at of [...ship.cells, ...margin(rules, ship.cells)]) closed[cellAt(at)] = 1;
      } else {
        this.afloat.set(ship.length, (this.afloat.get(ship.length) ?? 0) + 1);
      }
    }
    const wounds: Coordinate[] = [];
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, cell++) {
        if (cells[row][column] === 'unfired') this.unfired.push(cell);
        else if (cells[row][column] === 'miss') closed[cell] = 1;
        else if (!closed[cell]) wounds.push({ row, column });
      }
    }

    this.wounds = wounds.map(cellAt);

    // A ship may enter a wound's margin only by running through the wound itself.
    const [closedAcross, closedDown] = [closed, closed.slice()];
    for (const wound of wounds) {
      this.#isWound[cellAt(wound)] = 1;
      for (const near of margin(rules, [wound])) {
        if (near.row !== wound.row) closedAcross[cellAt(near)] = 1;
        if (near.column !== wound.column) closedDown[cellAt(near)] = 1;
      }
    }
    for (let row = 0; row < rows; row++) {
      this.#noteRuns(
        { first: row * columns, step: 1, size: columns, orientation: 'horizontal' },
        closedAcross,
      );
    }
    for (let column = 0; column < columns; column++) {
      this.#noteRuns(
        { first: column, step: columns, size: rows, orientation: 'vertical' },
        closedDown,
      );
    }
  }

  /** A numbered cell as a row and column. */
  coordinateOf(cell: number): Coordinate {
    return { row: Math.floor(cell / this.rules.columns), column: cell % this.rules.columns };
  }

  /** The wounds that share a side with a cell. */
  woundsBeside(cell: number): number[] {
    const { columns } = this.rules;
    const column = cell % columns;
    const sides = [cell - columns, cell + columns];
    if (column > 0) sides.push(cell - 1);
    if (column < columns - 1) sides.push(cell + 1);
    return sides.filter((side) => this.#isWound[side] === 1);
  }

  /** Visits each position that a ship of this length had before the first shot. */
  eachPosition(length: number, visit: (position: ShipPosition) => void): void {
    this.#eachIn(this.#lines, length, visit);
  }

  /** Visits each position in which a ship of this length would be undamaged. */
  eachOpenPosition(length: number, visit: (position: ShipPosition) => void): void {
    this.#eachIn(this.#openRuns, length, visit);
  }

  /** Visits each position in which a ship of this length would be damaged but afloat, or sunk unannounced. */
  eachWoundedPosition(
    length: number,
    visit: (position: ShipPosition, wounds: number[]) => void,
  ): void {
    this.#eachIn(this.#woundedRuns, length, (position, run, start) => {
      const wounds: number[] = [];
      for (let place = start; place < start + length; place++) {
        if (this.#isWoundAt(run, place)) wounds.push(run.first + place * run.step);
      }
      const isPossible = wounds.length > 0 && (wounds.length < length || this.#mayBeSunk);
      if (isPossible && !this.#abutsWound(run, start, start + length - 1)) visit(position, wounds);
    });
  }

  #eachIn(
    runs: readonly Run[],
    length: number,
    visit: (position: ShipPosition, run: Run, start: number) => void,
  ): void {
    const { columns } = this.rules;
    for (const hull of this.space.hulls(length)) {
      for (const run of runs) {
        if (run.orientation !== hull.orientation) continue;
        for (let start = 0; start + length <= run.size; start++) {
          const cell = run.first + start * run.step;
          visit({ row: Math.floor(cell / columns), column: cell % columns, hull }, run, start);
        }
      }
    }
  }

  #noteRuns(line: Run, closed: Uint8Array): void {
    this.#lines.push(line);
    for (const run of split(line, (place) => closed[line.first + place * line.step] === 1)) {
      const open = split(
        run,
        (place) => this.#isWoundAt(run, place) || this.#abutsWound(run, place, place),
      );
      this.#openRuns.push(...open);
      if (open.at(0)?.size !== run.size) this.#woundedRuns.push(run);
    }
  }

  /** Whether there is a wound at a place in a run, or just beyond its end. */
  #isWoundAt({ first, step, orientation }: Run, place: number): boolean {
    const { columns } = this.rules;
    const column = (first % columns) + place;
    const isInLine = orientation === 'vertical' || (column >= 0 && column < columns);
    return isInLine && this.#isWound[first + place * step] === 1;
  }

  /** Whether a ship between these places would touch another, end to end, against the rules. */
  #abutsWound(run: Run, start: number, end: number): boolean {
    return (
      !this.#mayTouchEndToEnd && (this.#isWoundAt(run, start - 1) || this.#isWoundAt(run, end + 1))
    );
  }
}

/** What is left of a run once its gaps are taken out. */
function split({ first, step, size, orientation }: Run, isGap: (place: number) => boolean): Run[] {
  const runs: Run[] = [];
  for (let place = 0, start = 0; place <= size; place++) {
    if (place < size && !isGap(place)) continue;
    if (place > start)
      runs.push({ first: first + start * step, step, size: place - start, orientation });
    start = place + 1;
  }
  return runs;
}
