import type { Random } from '../domain/random.js';
import { BattleshipError } from '../domain/result.js';
import { Heat, sum } from './heat.js';
import { PartialFleet, shipsIn, type ShipList } from './partialFleet.js';
import type { Puzzle } from './puzzle.js';
import { everyFleet, growFleets, type Weighted } from './search.js';
import type { Survey } from './survey.js';

/** The fleets that solve a puzzle: all of them, or a fair sample. */
export type Solution = {
  readonly fleets: readonly Weighted<ShipList>[];
  /** The chance that a hidden ship lies on each numbered cell. */
  readonly chances: Float64Array;
  /** How far any of those may be from the truth: 0 if, and only if, every fleet was counted. */
  readonly error: number;
};

/** No answer is given that could be further than this from the truth. */
const MOST_ERROR = 0.05;
/** A sample goes on towards this smaller error for as long as it has taken little work. */
const POLISH = { error: 0.025, effort: 60_000_000 };
/** No sample is trusted further than this, however well its runs agree. */
const LEAST_ERROR = 0.005;
/** The error is this many standard errors of the least certain cell. */
const STANDARD_ERRORS = 4.5;

/**
 * A sample is made of independent runs, whose spread tells its error. Runs that spread so much that more
 * than the most would be needed are too small to be fair, and make way for larger ones.
 */
const RUNS = { batch: 8, least: 32, usual: 48, most: 64 };
/** A run grows enough fleets to lay this many ships, and no fewer than these. */
const LEAST_RUN = { ships: 1200, fleets: 40 };
/** A wish for a larger sample is granted up to this many ships. */
const MOST_WANTED_SHIPS = 200_000;
/** How many times larger the next runs are at most, since the spread of small ones says little. */
const MOST_GROWTH = 6;

/** The work that may go into counting every fleet at first, and into a whole answer: some seconds. */
const COUNTING_EFFORT = 3_000_000;
const MOST_EFFORT = 1_200_000_000;

/** The spread of so few ships can shrink fast as runs grow, so they get all of the work before they are refused. */
const FEW_SHIPS = 10;

/** One independent part of a sample. */
type Run = { readonly fleets: Weighted<ShipList>[]; readonly chances: Float64Array };

/** Counts the fleets, or samples more and more of them until the error is small; `wanted` asks for a larger sample. */
export function solve(puzzle: Puzzle, random: Random, wanted = 0): Solution {
  const { shipCount } = puzzle;
  const empty = PartialFleet.empty(puzzle);
  const leastSize = Math.max(LEAST_RUN.fleets, LEAST_RUN.ships / shipCount);
  let size = Math.max(leastSize, Math.min(wanted, MOST_WANTED_SHIPS / shipCount) / RUNS.least);

  for (;;) {
    const all = everyFleet(empty, Math.max(COUNTING_EFFORT, puzzle.effort / 8));
    if (all?.length === 0) throw noRoom();
    if (all) return counted(puzzle, all);
    // Each ship that is laid goes through the options that are left.
    if (RUNS.least * size * shipCount * empty.options.length > MOST_EFFORT) throw tooHard();

    const outcome = sample(empty, size, random);
    if (typeof outcome !== 'number') return outcome;
    size *= Math.min(outcome, MOST_GROWTH);
  }
}

/** Adds runs of one size until they agree, or else says how many times larger they must be. */
function sample(empty: PartialFleet, size: number, random: Random): Solution | number {
  const { puzzle } = empty;
  const start = puzzle.effort;
  const runs: Run[] = [];
  /** Throws unless there is time for so many runs after these. */
  const allow = (more: number): void => {
    if (puzzle.effort + (more * (puzzle.effort - start)) / runs.length > MOST_EFFORT)
      throw tooHard();
  };

  for (;;) {
    const fleets = growFleets(empty, size, random);
    runs.push({ fleets, chances: withMirrorImages(puzzle.survey, coverOf(puzzle, fleets)) });
    allow(fleets.length > 0 ? RUNS.least - runs.length : RUNS.least * MOST_GROWTH);
    if (fleets.length === 0) return MOST_GROWTH;
    if (runs.length % RUNS.batch > 0) continue;

    const { chances, error } = pooled(runs);
    const isWorthMore = error > POLISH.error && puzzle.effort < POLISH.effort;
    if (runs.length >= RUNS.least && error <= MOST_ERROR && !isWorthMore) {
      return { fleets: runs.flatMap((run) => run.fleets), chances, error };
    }
    // An error shrinks with the square root of the work. A few runs make it look up to twice as costly.
    const needed = runs.length * (error / MOST_ERROR) ** 2;
    if (puzzle.shipCount > FEW_SHIPS) allow(needed / 2 - runs.length);
    if (needed > RUNS.most) return needed / RUNS.usual;
  }
}

/** The error for a view that no fleet could have given. */
export function noRoom(): BattleshipError {
  return new BattleshipError('no-room', 'No fleet agrees with this view.');
}

function tooHard(): BattleshipError {
  return new BattleshipError(
    'too-hard',
    `The odds of this view cannot be worked out to within ${MOST_ERROR} in a few seconds.`,
  );
}

function counted(puzzle: Puzzle, all: readonly ShipList[]): Solution {
  const fleets = all.map((value) => ({ value, weight: 1 }));
  return { fleets, chances: coverOf(puzzle, fleets).map((count) => count / all.length), error: 0 };
}

/** The mean of some runs, and its error by their spread. */
function pooled(runs: readonly Run[]): Pick<Solution, 'chances' | 'error'> {
  const chances = runs[0].chances.map(
    (_, cell) => sum(runs.map((run) => run.chances[cell])) / runs.length,
  );
  const variances = chances.map(
    (mean, cell) => sum(runs.map((run) => (run.chances[cell] - mean) ** 2)) / (runs.length - 1),
  );
  const error = STANDARD_ERRORS * Math.sqrt(Math.max(...variances) / runs.length);
  return { chances, error: Math.max(error, LEAST_ERROR) };
}

/** The weight of the fleets that lie on each cell. */
function coverOf({ survey }: Puzzle, fleets: readonly Weighted<ShipList>[]): Float64Array {
  const heat = new Heat(survey.rules);
  for (const { value, weight } of fleets) for (const ship of shipsIn(value)) heat.add(ship, weight);
  return heat.totals();
}

/** Until the first shot, a fleet's mirror images are as likely as itself, and come at no cost. */
function withMirrorImages({ rules, unfired, ships }: Survey, cover: Float64Array): Float64Array {
  const { rows, columns } = rules;
  if (unfired.length < cover.length || ships.some(({ cells }) => cells)) return cover;
  const mirrors = [
    (row: number, column: number): number => (rows - 1 - row) * columns + column,
    (row: number, column: number): number => row * columns + (columns - 1 - column),
    ...(rows === columns ? [(row: number, column: number): number => column * columns + row] : []),
  ];
  return mirrors.reduce(
    (before, mirror) =>
      before.map(
        (weight, cell) => (weight + before[mirror(Math.floor(cell / columns), cell % columns)]) / 2,
      ),
    cover,
  );
}
