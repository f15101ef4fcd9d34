import type { Size } from '../domain/geometry.js';
import type { ShipPosition } from '../domain/space.js';

/** What a person may care about in where a ship lies. A gap is 0 or 1 cells, or 2 for any more. */
type Spot = {
  /** The gap between the ship's side and the border that it runs along. */
  readonly side: number;
  /** The gap between its nearer end and the border that it points at. */
  readonly end: number;
  readonly isUpright: boolean;
};

/** A way of hiding ships: how common it is, and how much it favours each kind of spot. */
export type Habit = {
  readonly prior: number;
  readonly weigh: (spot: Spot, length: number) => number;
};

/** Every kind of spot. */
export const SPOTS: readonly Spot[] = [0, 1, 2].flatMap((side) =>
  [0, 1, 2].flatMap((end) => [false, true].map((isUpright) => ({ side, end, isUpright }))),
);

/** The kind of spot that a position is in, as an index into `SPOTS`. */
export function spotOf({ rows, columns }: Size, { row, column, hull }: ShipPosition): number {
  const isUpright = hull.orientation === 'vertical';
  const rowGap = Math.min(row, rows - row - (isUpright ? hull.length : 1), 2);
  const columnGap = Math.min(column, columns - column - (isUpright ? 1 : hull.length), 2);
  return isUpright ? columnGap * 6 + rowGap * 2 + 1 : rowGap * 6 + columnGap * 2;
}

/** Even a strict habit is broken now and then, so that one stray ship does not refute it. */
const RARELY = 0.02;

function strictHabit(prior: number, isLiked: (spot: Spot) => boolean): Habit {
  return { prior, weigh: (spot) => (isLiked(spot) ? 1 : RARELY) };
}

/** No habit at all: any position is as likely as any other. */
export const AT_RANDOM: Habit = { prior: 1, weigh: () => 1 };

// How much people like each cell of a ship by the gap at its side, and a ship by the gap at its end.
// These are fitted to the counts in C. Liam Brown's battleship-data, which are of classic fleets.
const PEOPLE = { side: [1.16, 1.09, 1], end: [1.26, 1.09, 1], corner: 1.65, longestShip: 5 };

const LIKE_PEOPLE: Habit = {
  prior: 1.1,
  weigh: ({ side, end }, length) =>
    PEOPLE.side[side] ** Math.min(length, PEOPLE.longestShip) *
    PEOPLE.end[end] *
    (side + end === 0 ? PEOPLE.corner : 1),
};

/** The habits that the expert weighs against each other. */
export const HABITS: readonly Habit[] = [
  AT_RANDOM,
  LIKE_PEOPLE,
  strictHabit(0.035, ({ side }) => side === 0),
  strictHabit(0.021, ({ side, end }) => side === 0 || end === 0),
  strictHabit(0.007, ({ side, end }) => side < 2 && end < 2),
  strictHabit(0.007, ({ side, end }) => side < 2 && side <= end),
  strictHabit(0.007, ({ side, end }) => side > 0 && end > 0),
  strictHabit(0.004, ({ isUpright }) => isUpright),
  strictHabit(0.004, ({ isUpright }) => !isUpright),
];
