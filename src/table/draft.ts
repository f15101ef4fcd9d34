import { Board, moveShipTo, occupantOf } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import { Fleet, type Ship } from '../domain/fleet.js';
import {
  along,
  crosswise,
  isSameCell,
  orientationOf,
  type Orientation,
} from '../domain/geometry.js';
import { refuse, type Result } from '../domain/result.js';

/** A ship in a player's hand: its place in the fleet, and which of its cells they hold it by. */
export type Grasp = { readonly ship: number; readonly grip: number };

/**
 * A fleet that is being arranged. A ship in hand stays on the board until it is put down elsewhere,
 * so nothing that interrupts the player can lose it.
 */
export type Draft = {
  readonly board: Board;
  readonly hand: Grasp | null;
  readonly orientation: Orientation;
  /** The place in the fleet of the ship that the last step put down. */
  readonly latest: number | null;
};

/** The ship that would be put down now: the one in hand, or else the first not yet placed. */
export function nextShip({ board, hand }: Draft): Ship | undefined {
  return hand ? board.fleet.ships[hand.ship] : Fleet.unplaced(board.fleet).at(0);
}

/** The placed ship on a cell, held by that cell. */
export function graspAt({ board }: Draft, at: Coordinate): Grasp | undefined {
  const ship = occupantOf(board, at);
  const cells = ship < 0 ? undefined : board.fleet.ships[ship].cells;
  return cells ? { ship, grip: cells.findIndex((cell) => isSameCell(cell, at)) } : undefined;
}

/** Where the next ship would lie if it were put down on a cell. Too near an edge, it slides onto the board. */
export function placementAt(
  draft: Draft,
  at: Coordinate,
): { ship: string; from: Coordinate; orientation: Orientation } | undefined {
  const { board, hand, orientation } = draft;
  const ship = nextShip(draft);
  if (!ship) return undefined;
  const [cell, cells] =
    orientation === 'horizontal' ? [at.column, board.rules.columns] : [at.row, board.rules.rows];
  const start = Math.max(Math.min(cell - (hand?.grip ?? 0), cells - ship.length), 0);
  return { ship: ship.name, from: along(at, orientation, start - cell), orientation };
}

/** The board with a placed ship turned about the cell that it is held by, or as near to that as it fits. */
export function turnShip(
  board: Board,
  { ship, grip }: Grasp,
  cells: readonly Coordinate[],
): Result<Board> {
  const { name } = board.fleet.ships[ship];
  const orientation = crosswise(orientationOf(cells));
  const nearest = [...cells.keys()].sort((a, b) => Math.abs(a - grip) - Math.abs(b - grip));
  for (const pivot of nearest) {
    for (const back of nearest) {
      const from = along(cells[pivot], orientation, -back);
      const turned = moveShipTo(board, { ship: name, from, orientation });
      if (turned.ok) return turned;
    }
  }
  return refuse('no-room', `The ${name} has no room to turn here. Move it to open water first.`, {
    ship: name,
  });
}
