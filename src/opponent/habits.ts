import type { Size } from '../domain/geometry.js';

/** What a person may care about in where a ship lies. */
type Spot = {
  /** How many cells lie between the ship and the border: 0, 1, or 2 for any more. */
  readonly depth: number;
  /** Whether it runs along that part of the border, rather than away from it. */
  readonly isAlong: boolean;
  /** Whether it has a cell in the 2×2 block at a corner. */
  readonly isInCorner: boolean;
  readonly isUpright: boolean;
};

/** A way of hiding ships: how common it is, and how much it favours a position in each kind of spot. */
export type Habit = { readonly prior: number; readonly weights: readonly number[] };

const SPOTS: readonly Spot[] = Array.from({ length: 24 }, (_, index) => ({
  depth: index >> 3,
  isAlong: (index & 4) !== 0,
  isInCorner: (index & 2) !== 0,
  isUpright: (index & 1) !== 0,
}));

/** How many kinds of spot there are. */
export const SPOT_COUNT = SPOTS.length;

/** Even a strict habit is broken now and then, so that one stray ship does not refute it. */
const RARELY = 0.02;

const isOnBorder = ({ depth, isAlong }: Spot): boolean => depth === 0 && isAlong;

function habit(prior: number, weigh: (spot: Spot) => number): Habit {
  return { prior, weights: SPOTS.map(weigh) };
}

function strictHabit(prior: number, isLiked: (spot: Spot) => boolean): Habit {
  return habit(prior, (spot) => (isLiked(spot) ? 1 : RARELY));
}

/** The beliefs that the expert weighs against each other, of which the first is pure chance. */
export const HABITS: readonly Habit[] = [
  habit(1, () => 1),
  strictHabit(0.025, isOnBorder),
  strictHabit(0.015, ({ depth }) => depth === 0),
  strictHabit(0.005, ({ isInCorner }) => isInCorner),
  strictHabit(0.005, ({ depth, isAlong }) => depth < 2 && isAlong),
  strictHabit(0.005, ({ depth }) => depth > 0),
  strictHabit(0.003, ({ isUpright }) => isUpright),
  strictHabit(0.003, ({ isUpright }) => !isUpright),
  // Some ships on the border, and the rest anywhere.
  habit(0.01, (spot) => (isOnBorder(spot) ? 4 : 1) * (spot.isInCorner ? 2 : 1)),
];

/** The kind of spot of the position between two numbered cells, as an index into a habit's weights. */
export function spotOf({ rows, columns }: Size, first: number, last: number): number {
  const [top, left] = [Math.floor(first / columns), first % columns];
  const [bottom, right] = [Math.floor(last / columns), last % columns];
  const rowGap = Math.min(top, rows - 1 - bottom, 2);
  const columnGap = Math.min(left, columns - 1 - right, 2);
  const depth = Math.min(rowGap, columnGap);
  const isAlong = (top === bottom && rowGap === depth) || (left === right && columnGap === depth);
  const isInCorner = rowGap < 2 && columnGap < 2;
  return (depth << 3) | (Number(isAlong) << 2) | (Number(isInCorner) << 1) | Number(top !== bottom);
}
