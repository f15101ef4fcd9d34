import { cellName, Coordinate, isOnBoard, offBoard, type Size, type Target } from './coordinate.js';
import { hasFields, oneOf, quote, readSafely } from './input.js';
import { line, orientationOf, ORIENTATIONS, type Orientation } from './orientation.js';
import { andThen, each, ok, refuse, type Result } from './result.js';
import { LARGEST_FLEET, type ShipSpec } from './ship.js';

/** Where a ship goes: from a cell in a direction, or between two ends in either order. */
export type Placement =
  | { ship: string; from: Target; orientation: Orientation }
  | { ship: string; from: Target; to: Target };

type Parsed = { ship: string; from: Coordinate; orientation: Orientation } | Ends;
type Ends = { ship: string; from: Coordinate; to: Coordinate };

/** Copies a caller's placement as plain data, checking its shape but no rule of the game. */
export function parsePlacement(value: unknown): Result<Parsed> {
  return readSafely('unknown-ship', readPlacement, value);
}

/** Copies a caller's list of placements. */
export function parsePlacements(value: unknown): Result<Parsed[]> {
  return readSafely('incomplete-fleet', readPlacements, value);
}

/** The cells that a ship would cover, if it lies straight, at its length and on the board. */
export function cellsOf(placement: Parsed, ship: ShipSpec, size: Size): Result<Coordinate[]> {
  const cells =
    'to' in placement
      ? between(placement, ship)
      : ok(line(placement.from, placement.orientation, ship.length));
  if (!cells.ok) return cells;
  const outside = cells.value.find((cell) => !isOnBoard(size, cell));
  return outside ? offBoard(size, outside, `The ${ship.name} does not fit there: `) : cells;
}

/** The placement that puts a ship on these cells. */
export function placementOf(ship: string, cells: readonly Coordinate[]): Placement {
  return { ship, from: Coordinate.format(cells[0]), orientation: orientationOf(cells) };
}

function between({ from, to }: Ends, ship: ShipSpec): Result<Coordinate[]> {
  const span = (): string => `${cellName(from)} to ${cellName(to)}`;
  if (from.row !== to.row && from.column !== to.column) {
    return refuse(
      'not-straight',
      `The ${ship.name} must lie along one row or one column, and ${span()} does not.`,
    );
  }
  const length = Math.abs(from.row - to.row) + Math.abs(from.column - to.column) + 1;
  if (length !== ship.length) {
    return refuse(
      'wrong-length',
      `The ${ship.name} has length ${ship.length}, but ${span()} has length ${length}.`,
    );
  }
  const first = { row: Math.min(from.row, to.row), column: Math.min(from.column, to.column) };
  return ok(line(first, orientationOf([from, to]), length));
}

function readPlacement(value: unknown): Result<Parsed> {
  const { ship, from, to, orientation } = hasFields(value) ? value : {};
  if (typeof ship !== 'string') return refuse('unknown-ship', 'A placement must name a ship.');
  const start = Coordinate.parse(from);
  if (!start.ok) return start;

  if (to !== undefined && orientation === undefined) {
    return andThen(Coordinate.parse(to), (end) => ok({ ship, from: start.value, to: end }));
  }
  const direction = oneOf(ORIENTATIONS, orientation);
  return direction && to === undefined
    ? ok({ ship, from: start.value, orientation: direction })
    : refuse(
        'not-straight',
        `To place ${quote(ship)}, give either its other end or an orientation: horizontal or vertical.`,
      );
}

function readPlacements(value: unknown): Result<Parsed[]> {
  return Array.isArray(value) && value.length <= LARGEST_FLEET
    ? each(value, parsePlacement)
    : refuse('incomplete-fleet', 'A fleet is a list with one placement for each ship.');
}
