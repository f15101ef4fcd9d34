import type { Coordinate } from './coordinate.js';

/** A ship as the rules describe it. */
export type ShipSpec = { readonly name: string; readonly length: number };

/** A ship on a board: where it lies (`null` until it is placed) and how often it was hit. */
export type Ship = ShipSpec & {
  readonly cells: readonly Coordinate[] | null;
  readonly hits: number;
};

/** The most ships that a fleet may have. */
export const LARGEST_FLEET = 100;

/** Whether every cell of a ship has been hit. */
export function isSunk({ hits, length }: Pick<Ship, 'hits' | 'length'>): boolean {
  return hits === length;
}
