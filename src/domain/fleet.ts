import type { Coordinate } from './coordinate.js';
import { instead, quote } from './input.js';
import { nameKey } from './name.js';
import { ok, refuse, type Result } from './result.js';

/** A ship as the rules describe it. */
export type ShipSpec = { readonly name: string; readonly length: number };

/** A ship on a board: where it lies (`null` until it is placed) and how often it was hit. */
export type Ship = ShipSpec & {
  readonly cells: readonly Coordinate[] | null;
  readonly hits: number;
};

/** One player's ships, in the order of the rules, with a running count of those afloat. */
export type Fleet = { readonly ships: readonly Ship[]; readonly afloat: number };

/** The most ships that a fleet may have. */
export const LARGEST_FLEET = 100;

/** Questions about a board's `fleet`. */
export const Fleet = {
  /** The ships that still wait to be placed, in fleet order. */
  unplaced(fleet: Fleet): Ship[] {
    return fleet.ships.filter((ship) => ship.cells === null);
  },

  /** Whether the last ship has gone down, in constant time. */
  isSunk(fleet: Fleet): boolean {
    return fleet.afloat === 0;
  },
};

/** Whether every cell of a ship has been hit. */
export function isSunk({ hits, length }: Pick<Ship, 'hits' | 'length'>): boolean {
  return hits === length;
}

/** A fleet with no ship placed. */
export function createFleet(specs: readonly ShipSpec[]): Fleet {
  const ships = specs.map(({ name, length }) => ({ name, length, cells: null, hits: 0 }));
  return { ships, afloat: ships.length };
}

/** The index of the ship with this name, in any letter case. */
export function findShip({ ships }: Fleet, name: unknown): Result<number> {
  if (typeof name !== 'string') return notAShip(name);
  let index = ships.findIndex((ship) => ship.name === name);
  if (index < 0) {
    const key = nameKey(name);
    index = ships.findIndex((ship) => nameKey(ship.name) === key);
  }
  return index < 0
    ? refuse('unknown-ship', `The fleet has no ship called ${quote(name)}.`, { ship: name })
    : ok(index);
}

/** Refuses a value that was to be a ship's name. */
export function notAShip(value: unknown): Result<never> {
  return refuse('unknown-ship', `A ship is given by its name, ${instead(value)}.`);
}

/** The fleet with one ship put on these cells, or taken off the board by `null`. */
export function moveShip(fleet: Fleet, index: number, cells: readonly Coordinate[] | null): Fleet {
  return withShip(fleet, index, cells, 0);
}

/** The fleet after one of its ships takes a hit. */
export function hitShip(fleet: Fleet, index: number): Fleet {
  const { cells, hits } = fleet.ships[index];
  return withShip(fleet, index, cells, hits + 1);
}

// Spelled out because object spread and `Array.with` each cost more than the rest of a shot.
function withShip(fleet: Fleet, index: number, cells: Ship['cells'], hits: number): Fleet {
  const ships = fleet.ships.slice();
  ships[index] = { name: ships[index].name, length: ships[index].length, cells, hits };
  return { ships, afloat: isSunk(ships[index]) ? fleet.afloat - 1 : fleet.afloat };
}
