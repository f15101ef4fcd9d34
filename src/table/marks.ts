import { moveShipTo, type Cell } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import type { Ship } from '../domain/fleet.js';
import { line } from '../domain/geometry.js';
import type { PlayerId } from '../domain/player.js';
import type { Rules } from '../domain/rules.js';
import type { Shot } from '../domain/shot.js';
import { ruledOut, type PlayerView } from '../domain/view.js';
import { nextShip, placementAt, type Draft } from './draft.js';

/** What a cell looks like; `clear` is water that the touching rule shows to be empty. */
export type Mark = Cell | 'ship' | 'sunk' | 'clear';

/** The part of a player's view that a grid is drawn from. */
export type Waters = Pick<PlayerView, 'cells' | 'ships'>;

/** Where a ship would lie if it were put down now, and why it could not. */
export type Preview = { ship: Ship; cells: Coordinate[]; refusal: string | undefined };

/** Combines shots and visible ships into one mark for each cell, by row and column. */
export function marksOf(rules: Rules, { cells, ships }: Waters): Mark[][] {
  const marks: Mark[][] = cells.map((row) => [...row]);
  const paint = (area: readonly Coordinate[], over: Mark, mark: Mark): void => {
    for (const { row, column } of area) if (marks[row][column] === over) marks[row][column] = mark;
  };
  for (const ship of ships) {
    paint(ship.cells ?? [], 'unfired', 'ship');
    if (ship.status === 'sunk') paint(ship.cells ?? [], 'hit', 'sunk');
  }
  paint(ruledOut(rules, ships), 'unfired', 'clear');
  return marks;
}

/** The next ship of a draft, under a pointer or a cursor. */
export function previewOf(draft: Draft, at: Coordinate): Preview | undefined {
  const [ship, placement] = [nextShip(draft), placementAt(draft, at)];
  if (!ship || !placement) return undefined;
  const result = moveShipTo(draft.board, placement);
  const cells = line(placement.from, placement.orientation, ship.length);
  return { ship, cells, refusal: result.ok ? undefined : result.error.message };
}

/** The shots of the latest turn into a player's waters, in order. */
export function lastTurnAt(shots: readonly Shot[], owner: PlayerId): Shot[] {
  const end = shots.findLastIndex(({ by }) => by !== owner) + 1;
  const start = shots.findLastIndex(({ by }, index) => index < end && by === owner) + 1;
  return shots.slice(start, end);
}
