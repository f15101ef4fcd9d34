import type { Coordinate } from '../domain/coordinate.js';
import { along, line, ORIENTATIONS, type Orientation } from '../domain/geometry.js';
import type { Enemy } from './enemy.js';

/**
 * A rule of thumb for silent sinking: a line of hits is taken for a whole ship if it has a ship's
 * length and cannot grow, because both its ends are closed or because no longer ship is left.
 */
export function assumeSunk(enemy: Enemy): Enemy {
  if (!enemy.mayBeSunk) return enemy;
  const ships = [...enemy.ships];
  const grid = enemy.cells.map((row) => [...row]);
  const stateAt = ({ row, column }: Coordinate): string | undefined =>
    row < 0 || column < 0 ? undefined : grid.at(row)?.at(column);

  const isWhole = (
    cells: readonly Coordinate[],
    orientation: Orientation,
    isLongest: boolean,
  ): boolean => {
    // A single hit is a line both ways.
    const ends = (cells.length > 1 ? [orientation] : ORIENTATIONS).flatMap((each) =>
      [-1, cells.length].map((distance) => stateAt(along(cells[0], each, distance))),
    );
    return (
      cells.every((at) => stateAt(at) === 'hit') &&
      !ends.includes('hit') &&
      (isLongest || !ends.includes('unfired'))
    );
  };

  const hits = grid.flatMap((cells, row) =>
    cells.flatMap((cell, column) => (cell === 'hit' ? { row, column } : [])),
  );
  const longestFirst = [...ships.keys()].sort((a, b) => ships[b].length - ships[a].length);
  for (const index of longestFirst) {
    const { length } = ships[index];
    const afloat = ships.filter(({ status }) => status === 'afloat');
    // The match would be over if the last one had sunk.
    if (afloat.length === 1) break;
    const isLongest = afloat.every((ship) => ship.length <= length);
    const cells = ORIENTATIONS.flatMap((orientation) =>
      hits.map((from) => ({ orientation, cells: line(from, orientation, length) })),
    ).find((run) => isWhole(run.cells, run.orientation, isLongest))?.cells;
    if (!cells) continue;
    ships[index] = { ...ships[index], status: 'sunk', cells };
    for (const { row, column } of cells) grid[row][column] = 'miss';
  }
  return { ...enemy, ships, mayBeSunk: false };
}
