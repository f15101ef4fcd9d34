import { add, eachIn, emptySet, has, sizeOf, type CellSet } from './cellSet.js';
import { formatCell, parseCell, type Coordinate, type Target } from './coordinate.js';
import { createFleet, findShip, Fleet, hitShip, isSunk, moveShip, type Ship } from './fleet.js';
import { indexOf, isOnBoard, margin, offBoard } from './geometry.js';
import { instead } from './input.js';
import { drawLayout } from './layout.js';
import {
  cellsOf,
  parsePlacement,
  parsePlacements,
  placementsOf,
  type Placement,
} from './placement.js';
import { createRandom } from './random.js';
import { andThen, ok, orThrow, refuse, type Result } from './result.js';
import { parseRules, type Rules, type RulesInput } from './rules.js';
import type { Outcome } from './shot.js';

/** What both players know of a cell. */
export type Cell = 'unfired' | 'miss' | 'hit';

/** One player's grid and fleet, as immutable JSON. */
export type Board = {
  readonly rules: Rules;
  readonly fleet: Fleet;
  /** @internal For each cell, row by row, the fleet index of the ship on it, or -1. */
  readonly occupants: readonly number[];
  /** @internal The cells fired at. */
  readonly fired: CellSet;
};

/** @internal As much of a board as decides where a shot may go. */
export type TargetGrid = Pick<Board, 'rules' | 'fired'>;

const WATER = -1;

/** Places ships and resolves shots; every function returns a new board and keeps the old one. */
export const Board = {
  /** An empty board, for whatever `Game` takes as its rules. It throws if those cannot work. */
  create(rules?: RulesInput): Board {
    return emptyBoard(orThrow(parseRules(rules)));
  },

  /** Adds a ship, once the whole placement has proved legal. */
  place(board: Board, placement: Placement): Result<Board> {
    const parsed = parsePlacement(board.rules, placement);
    if (!parsed.ok) return parsed;
    const index = findMovableShip(board, parsed.value.ship);
    if (!index.ok) return index;
    const ship = board.fleet.ships[index.value];
    if (ship.cells) {
      const [at] = ship.cells;
      const message = `The ${ship.name} is already placed, at ${formatCell(board.rules, at)}.`;
      return refuse('already-placed', message, { ship: ship.name, at: { ...at } });
    }
    const cells = cellsOf(board.rules, parsed.value, ship);
    if (!cells.ok) return cells;
    return (
      collision(board, ship, cells.value, 'overlap') ??
      collision(board, ship, margin(board.rules, cells.value), 'touching') ??
      ok(withShip(board, index.value, cells.value))
    );
  },

  /** Adds the ships not yet placed; the same board and seed give the same layout. */
  placeRandomly(board: Board, seed: number): Result<Board> {
    if (!Number.isFinite(seed)) {
      return refuse('invalid-rules', `A seed must be a finite number, ${instead(seed)}.`, {
        field: 'seed',
      });
    }
    return andThen(drawLayout(board.rules, board.fleet.ships, createRandom(seed)), (layout) =>
      placeAll(board, layout),
    );
  },

  /** Takes a placed ship off the board. */
  remove(board: Board, ship: string): Result<Board> {
    return andThen(findMovableShip(board, ship), (index) => {
      const { name, cells } = board.fleet.ships[index];
      return cells
        ? ok(withShip(board, index, null))
        : refuse('not-placed', `The ${name} is not on the board.`, { ship: name });
    });
  },

  /** The placed ships, in the form that `Game.placeFleet` takes. */
  placements(board: Board): Placement[] {
    return placementsOf(board.rules, board.fleet.ships);
  },

  /** Whether every ship has been placed. */
  isReady(board: Board): boolean {
    return board.fleet.ships.every((ship) => ship.cells);
  },

  /** Every cell's state, by row and column. */
  cells(board: Board): Cell[][] {
    const { rules, occupants, fired } = board;
    const [blank, grid]: [Cell[], Cell[][]] = [[], []];
    while (blank.length < rules.columns) blank.push('unfired');
    while (grid.length < rules.rows) grid.push(blank.slice());
    eachIn(fired, (cell) => {
      const row = Math.floor(cell / rules.columns);
      grid[row][cell % rules.columns] = occupants[cell] === WATER ? 'miss' : 'hit';
    });
    return grid;
  },

  /** The cells not yet fired at, row by row. */
  targets(board: Board): Coordinate[] {
    const { rules, fired } = board;
    const cells: Coordinate[] = [];
    for (let row = 0, cell = 0; row < rules.rows; row++) {
      for (let column = 0; column < rules.columns; column++, cell++) {
        if (!has(fired, cell)) cells.push({ row, column });
      }
    }
    return cells;
  },

  /** Resolves a shot by two look-ups: was the cell fired at, and which ship is on it. */
  fire(board: Board, target: Target): Result<{ board: Board; outcome: Outcome; ship?: string }> {
    const at = aim(board, target);
    return at.ok ? ok(strike(board, at.value)) : at;
  },
};

/** An empty board for rules that are known to work. */
export function emptyBoard(rules: Rules): Board {
  const cells = rules.rows * rules.columns;
  const occupants = new Array<number>(cells).fill(WATER);
  return { rules, fleet: createFleet(rules.fleet), occupants, fired: emptySet(cells) };
}

/** @internal Accepts a target that is on the board and has not been fired at. */
export function aim(board: TargetGrid, target: Target): Result<Coordinate> {
  const { rules, fired } = board;
  const at = parseCell(rules, target);
  if (!at.ok) return at;
  if (!isOnBoard(rules, at.value)) return offBoard(rules, at.value);
  return has(fired, indexOf(rules, at.value)) ? alreadyFired(rules, at.value) : at;
}

/** What a shot does at a cell that `aim` has accepted. */
export function strike(
  board: Board,
  at: Coordinate,
): { board: Board; outcome: Outcome; ship?: string } {
  const { rules, occupants } = board;
  const cell = indexOf(rules, at);
  const index = occupants[cell];
  const fleet = index === WATER ? board.fleet : hitShip(board.fleet, index);
  const next = { rules, fleet, occupants, fired: add(board.fired, cell) };
  if (index === WATER) return { board: next, outcome: 'miss' };
  const ship = fleet.ships[index];
  if (isSunk(ship)) return { board: next, outcome: 'sunk', ship: ship.name };
  return rules.hits === 'named'
    ? { board: next, outcome: 'hit', ship: ship.name }
    : { board: next, outcome: 'hit' };
}

/** Refuses a second shot at a cell. */
export function alreadyFired(rules: Rules, at: Coordinate): Result<never> {
  return refuse('already-fired', `${formatCell(rules, at)} has already been fired at.`, { at });
}

/** The board with a ship placed, or moved if it is placed already. */
export function moveShipTo(board: Board, placement: Placement): Result<Board> {
  const lifted = Board.remove(board, placement.ship);
  return Board.place(lifted.ok ? lifted.value : board, placement);
}

/** Adds several ships, all or none. */
export function placeAll(board: Board, placements: readonly Placement[]): Result<Board> {
  return placements.reduce(
    (result, placement) => andThen(result, (next) => Board.place(next, placement)),
    ok(board),
  );
}

/** A board that holds exactly this whole fleet. */
export function boardWithFleet(rules: Rules, placements: readonly Placement[]): Result<Board> {
  const board = andThen(parsePlacements(rules, placements), (all) =>
    placeAll(emptyBoard(rules), all),
  );
  const missing = board.ok && Fleet.unplaced(board.value.fleet).at(0);
  return missing
    ? refuse('incomplete-fleet', `The ${missing.name} has not been placed.`, { ship: missing.name })
    : board;
}

/** The fleet index of the ship on a cell, or -1 for water. */
export function occupantOf(board: Board, at: Coordinate): number {
  return board.occupants[indexOf(board.rules, at)];
}

/** How many cells have not been fired at. */
export function unfiredCount(board: Board): number {
  return board.rules.rows * board.rules.columns - sizeOf(board.fired);
}

function findMovableShip(board: Board, name: string): Result<number> {
  return sizeOf(board.fired) === 0
    ? findShip(board.fleet, name)
    : refuse('wrong-phase', 'Ships cannot be moved once the board has been fired at.');
}

function collision(
  board: Board,
  ship: Ship,
  cells: readonly Coordinate[],
  code: 'overlap' | 'touching',
): Result<never> | undefined {
  const at = cells.find((cell) => occupantOf(board, cell) !== WATER);
  if (!at) return undefined;
  const other = board.fleet.ships[occupantOf(board, at)];
  const verb = code === 'overlap' ? 'overlap' : 'touch';
  return refuse(
    code,
    `The ${ship.name} would ${verb} the ${other.name} at ${formatCell(board.rules, at)}.`,
    { ship: ship.name, other: other.name, at },
  );
}

function withShip(board: Board, index: number, cells: readonly Coordinate[] | null): Board {
  const { rules, fleet, fired } = board;
  const occupants = board.occupants.slice();
  fleet.ships[index].cells?.forEach((cell) => (occupants[indexOf(rules, cell)] = WATER));
  cells?.forEach((cell) => (occupants[indexOf(rules, cell)] = index));
  return { rules, fleet: moveShip(fleet, index, cells), occupants, fired };
}
