import type { Coordinate } from '../domain/coordinate.js';
import { perPlayer } from '../domain/player.js';
import type { ShipView, View } from '../domain/view.js';
import type { Report } from './report.js';

/** A report as it would have been after only so many of its shots. */
export function rewound<T extends Pick<Report, 'view' | 'shots'>>(report: T, count: number): T {
  const { view, shots } = report;
  if (count >= shots.length) return report;
  const { viewer, rules } = view;
  const sides = sidesAfter(report, count);
  const players = perPlayer((owner) => ({
    ...sides[owner],
    ships: sides[owner].ships.map((ship): ShipView => {
      const isKnown = owner === viewer || (ship.status === 'sunk' && !rules.sinking);
      return isKnown ? ship : { ...ship, status: 'afloat', cells: null };
    }),
  }));
  const [turn, lastShot] = [shots[count].by, count > 0 ? shots[count - 1] : null];
  return {
    ...report,
    shots: shots.slice(0, count),
    view: { viewer, rules, phase: 'inProgress', turn, winner: null, lastShot, players },
  };
}

/** Both sides after only so many shots, with every ship that the report shows. */
export function sidesAfter(
  { view, shots }: Pick<Report, 'view' | 'shots'>,
  count: number,
): View['players'] {
  return perPlayer((owner) => {
    const cells = view.players[owner].cells.map((row) => [...row]);
    for (const { by, at } of shots.slice(count)) {
      if (by !== owner) cells[at.row][at.column] = 'unfired';
    }
    const isHit = ({ row, column }: Coordinate): boolean => cells[row][column] === 'hit';
    const ships = view.players[owner].ships.map(({ hits = [], ...ship }): ShipView => ({
      ...ship,
      status: ship.cells?.every(isHit) ? ship.status : 'afloat',
      ...(hits.some(isHit) && { hits: hits.filter(isHit) }),
    }));
    return { ...view.players[owner], cells, ships };
  });
}
