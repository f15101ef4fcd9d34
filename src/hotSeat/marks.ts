import { cellGrid, type Board, type Cell } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import type { PlayerId } from '../domain/player.js';
import { Rules } from '../domain/rules.js';
import type { Shot } from '../domain/shot.js';
import type { PlayerView } from '../domain/view.js';

/** What a cell looks like; `clear` is water that the touching rule shows to be empty. */
export type Mark = Cell | 'ship' | 'sunk' | 'clear';

/** The part of a player's view that a grid is drawn from. */
export type Waters = Pick<PlayerView, 'cells' | 'ships'>;

/** Combines shots and visible ships into one mark for each cell, by row and column. */
export function marksOf(rules: Rules, { cells, ships }: Waters): Mark[][] {
  const marks: Mark[][] = cells.map((row) => [...row]);
  const paint = (area: readonly Coordinate[], over: Mark, mark: Mark): void => {
    for (const { row, column } of area) if (marks[row][column] === over) marks[row][column] = mark;
  };
  for (const ship of ships) {
    if (!ship.cells) continue;
    paint(ship.cells, 'unfired', 'ship');
    if (ship.status === 'sunk') {
      paint(ship.cells, 'hit', 'sunk');
      paint(Rules.margin(rules, ship.cells), 'unfired', 'clear');
    }
  }
  return marks;
}

/** A draft, in the form in which a view gives a player's waters. */
export function watersOf(draft: Board): Waters {
  return {
    cells: cellGrid(draft),
    ships: draft.fleet.ships.map(({ name, length, cells }) => ({
      name,
      length,
      status: 'afloat',
      cells: cells && [...cells],
    })),
  };
}

/** Where the latest shot into a player's waters fell. */
export function lastShotAt(shots: readonly Shot[], owner: PlayerId): Coordinate | undefined {
  return shots.findLast((shot) => shot.by !== owner)?.at;
}

/** Where the last of a draft's placed ships begins, for a board too large to show whole. */
export function latestShipAt(draft: Board): Coordinate | undefined {
  return draft.fleet.ships.findLast((ship) => ship.cells)?.cells?.[0];
}
