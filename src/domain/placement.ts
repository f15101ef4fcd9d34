import {
  cellName,
  formatCell,
  parseCell,
  type Coordinate,
  type Lettering,
  type Target,
} from './coordinate.js';
import { LARGEST_FLEET, notAShip, type Ship, type ShipSpec } from './fleet.js';
import {
  isOnBoard,
  line,
  offBoard,
  orientationOf,
  ORIENTATIONS,
  type Orientation,
  type Size,
} from './geometry.js';
import { hasFields, instead, oneOf, quote, readSafely } from './input.js';
import { andThen, each, ok, refuse, type Result } from './result.js';

/** Where a ship goes: from a cell in a direction, or between two ends in either order. */
export type Placement =
  | { ship: string; from: Target; orientation: Orientation }
  | { ship: string; from: Target; to: Target };

type Parsed = { ship: string; from: Coordinate; orientation: Orientation } | Ends;
type Ends = { ship: string; from: Coordinate; to: Coordinate };

/** Copies a caller's placement as plain data, checking its shape but no rule of the game. */
export function parsePlacement(rules: Lettering, value: unknown): Result<Parsed> {
  return readSafely('unknown-ship', (given) => readPlacement(rules, given), value);
}

/** Copies a caller's list of placements. */
export function parsePlacements(rules: Lettering, value: unknown): Result<Parsed[]> {
  return readSafely('incomplete-fleet', (given) => readPlacements(rules, given), value);
}

/** The cells that a ship would cover, if it lies straight, at its length and on the board. */
export function cellsOf(
  rules: Size & Lettering,
  placement: Parsed,
  ship: ShipSpec,
): Result<Coordinate[]> {
  const cells =
    'to' in placement
      ? between(rules, placement, ship)
      : ok(line(placement.from, placement.orientation, ship.length));
  if (!cells.ok) return cells;
  const outside = cells.value.find((cell) => !isOnBoard(rules, cell));
  return outside ? offBoard(rules, outside, ship.name) : cells;
}

/** The placements that put these ships where they lie, leaving out any that lies nowhere. */
export function placementsOf(
  rules: Lettering,
  ships: readonly Pick<Ship, 'name' | 'cells'>[],
): Placement[] {
  return ships.flatMap(({ name, cells }) =>
    cells
      ? { ship: name, from: formatCell(rules, cells[0]), orientation: orientationOf(cells) }
      : [],
  );
}

function between(rules: Lettering, { from, to }: Ends, ship: ShipSpec): Result<Coordinate[]> {
  const span = (): string => `${cellName(rules, from)} to ${cellName(rules, to)}`;
  if (from.row !== to.row && from.column !== to.column) {
    return refuse(
      'not-straight',
      `The ${ship.name} must lie along one row or one column, and ${span()} does not.`,
      { ship: ship.name },
    );
  }
  const length = Math.abs(from.row - to.row) + Math.abs(from.column - to.column) + 1;
  if (length !== ship.length) {
    return refuse(
      'wrong-length',
      `The ${ship.name} has length ${ship.length}, but ${span()} has length ${length}.`,
      { ship: ship.name, due: ship.length, given: length },
    );
  }
  const first = { row: Math.min(from.row, to.row), column: Math.min(from.column, to.column) };
  return ok(line(first, orientationOf([from, to]), length));
}

function readPlacement(rules: Lettering, value: unknown): Result<Parsed> {
  const { ship, from, to, orientation } = hasFields(value) ? value : {};
  if (typeof ship !== 'string') return notAShip(ship);
  const start = parseCell(rules, from);
  if (!start.ok) return start;

  if (to !== undefined && orientation === undefined) {
    return andThen(parseCell(rules, to), (end) => ok({ ship, from: start.value, to: end }));
  }
  const direction = oneOf(ORIENTATIONS, orientation);
  if (direction && to === undefined) return ok({ ship, from: start.value, orientation: direction });
  const fault = to === undefined ? instead(orientation) : 'not both';
  return refuse(
    'not-straight',
    `To place ${quote(ship)}, give its other end or an orientation (horizontal or vertical), ${fault}.`,
    { ship },
  );
}

function readPlacements(rules: Lettering, value: unknown): Result<Parsed[]> {
  if (!Array.isArray(value)) {
    return refuse('incomplete-fleet', `A fleet is a list of placements, ${instead(value)}.`);
  }
  return value.length <= LARGEST_FLEET
    ? each(value, (placement) => parsePlacement(rules, placement))
    : refuse('incomplete-fleet', `A fleet has at most ${LARGEST_FLEET} placements.`);
}
