import { Rules, type Coordinate, type View } from '../index.js';

/** What a player can tell about the other's waters. Cells are numbered row by row. */
export class Survey {
  readonly rules: Rules;
  readonly unfired: number[] = [];
  /** Hits on ships that are still afloat. */
  readonly wounds: number[] = [];
  /** How many ships of each length are still afloat. */
  readonly afloat = new Map<number, number>();

  readonly #isWound: Uint8Array;
  /** The cells that a ship lying across, or lying down, cannot cover. */
  readonly #closed: { across: Uint8Array; down: Uint8Array };
  readonly #mayTouchEndToEnd: boolean;

  constructor(rules: Rules, { cells, ships }: View['players']['p1']) {
    const size = rules.rows * rules.columns;
    this.rules = rules;
    this.#isWound = new Uint8Array(size);
    this.#mayTouchEndToEnd = Rules.margin(rules, [{ row: 0, column: 0 }]).length === 0;

    const closed = new Uint8Array(size);
    for (const ship of ships) {
      if (ship.status === 'sunk' && ship.cells) {
        for (const at of [...ship.cells, ...Rules.margin(rules, ship.cells)])
          closed[this.#cellAt(at)] = 1;
      } else {
        this.afloat.set(ship.length, (this.afloat.get(ship.length) ?? 0) + 1);
      }
    }
    for (let cell = 0; cell < size; cell++) {
      const state = cells[Math.floor(cell / rules.columns)][cell % rules.columns];
      if (state === 'unfired') this.unfired.push(cell);
      else if (state === 'miss') closed[cell] = 1;
      else if (!closed[cell]) this.wounds.push(cell);
    }

    // A ship may enter a wound's margin only by running through the wound itself.
    this.#closed = { across: closed, down: closed.slice() };
    for (const wound of this.wounds) {
      this.#isWound[wound] = 1;
      const hit = this.coordinateOf(wound);
      for (const near of Rules.margin(rules, [hit])) {
        if (near.row !== hit.row) this.#closed.across[this.#cellAt(near)] = 1;
        if (near.column !== hit.column) this.#closed.down[this.#cellAt(near)] = 1;
      }
    }
  }

  coordinateOf(cell: number): Coordinate {
    return { row: Math.floor(cell / this.rules.columns), column: cell % this.rules.columns };
  }

  /** Whether a cell shares a side with a wound. */
  adjoinsWound(cell: number): boolean {
    const { columns } = this.rules;
    const column = cell % columns;
    const sides = [cell - columns, cell + columns];
    if (column > 0) sides.push(cell - 1);
    if (column < columns - 1) sides.push(cell + 1);
    return sides.some((side) => this.#isWound[side] === 1);
  }

  /**
   * Visits each berth, or way of lying, that is open to a ship still afloat: its first cell, the
   * distance from one of its cells to the next, and how many wounds it covers.
   */
  eachBerth(length: number, visit: (first: number, step: number, wounds: number) => void): void {
    const { rows, columns } = this.rules;
    const isWound = this.#isWound;

    const sweep = (start: number, step: number, count: number, closed: Uint8Array): void => {
      let run = 0;
      let wounds = 0;
      for (let place = 0, last = start; place < count; place++, last += step) {
        run = closed[last] ? 0 : run + 1;
        wounds = run === 0 ? 0 : wounds + isWound[last];
        if (run < length) continue;
        const first = last - (length - 1) * step;
        const abutsWound =
          (place >= length && isWound[first - step]) || (place + 1 < count && isWound[last + step]);
        if (wounds < length && (this.#mayTouchEndToEnd || !abutsWound)) visit(first, step, wounds);
        wounds -= isWound[first];
      }
    };
    for (let row = 0; row < rows; row++) sweep(row * columns, 1, columns, this.#closed.across);
    if (length === 1) return;
    for (let column = 0; column < columns; column++)
      sweep(column, columns, rows, this.#closed.down);
  }

  #cellAt({ row, column }: Coordinate): number {
    return row * this.rules.columns + column;
  }
}
