import { Board, placeAll, type Cell } from '../domain/board.js';
import { formatCell } from '../domain/coordinate.js';
import { indexOf, line, orientationOf } from '../domain/geometry.js';
import { isWhole } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';
import { createRandom, shuffled } from '../domain/random.js';
import { BattleshipError, known, orThrow } from '../domain/result.js';
import { covers } from '../domain/space.js';
import type { ShipView, View } from '../domain/view.js';
import { enemyIn, type Enemy } from './enemy.js';
import { noRoom, solve } from './fleets.js';
import { byWound, type Candidate } from './groups.js';
import { Heat } from './heat.js';
import { seedIn, type SeedOptions } from './options.js';
import { shipsIn } from './partialFleet.js';
import { Puzzle } from './puzzle.js';
import { resample } from './search.js';
import { Survey } from './survey.js';

/** How many fleets to draw, and from what seed. */
export type SampleOptions = SeedOptions & { count: number };

/** Each cell's chance by row and column, and how far any of them may be from the truth. */
export type Odds = { odds: number[][]; error: number };

const MOST_SAMPLES = 100_000;
/** A sample that has no ship on a cell does not prove that none can be there. */
const LEAST_DOUBT = 1e-5;

/** The chance that each of the other player's cells holds a ship, by row and column. */
export function oddsOf(view: View, options: SeedOptions = {}): number[][] {
  const call = 'oddsOf(game.view(player), { seed })';
  return oddsAgainst(enemyIn(view, call), seedIn(options, [], call)).odds;
}

/** The odds of a side's cells, with their error. */
export function oddsAgainst(enemy: Enemy, seed: number): Odds {
  const { rules, cells, ships } = enemy;
  const puzzle = puzzleOf(enemy);
  const { chances, error } = solve(puzzle, createRandom(seed));
  if (error > 0) keepDoubt(puzzle, chances);
  for (const at of ships.flatMap((ship) => ship.cells ?? [])) chances[indexOf(rules, at)] = 1;

  const odds = cells.map((states, row) =>
    states.map((_, column) => chances[indexOf(rules, { row, column })]),
  );
  return { odds, error };
}

/** Leaves sampled chances at 0 only where no position lies, and at 1 only where all through a wound do. */
function keepDoubt(puzzle: Puzzle, chances: Float64Array): void {
  const { rules } = puzzle.survey;
  const heat = new Heat(rules);
  const candidates = [...puzzle.groups.map(({ wounded }) => wounded), ...puzzle.open];
  for (const positions of candidates) for (const position of positions) heat.add(position, 1);
  heat.totals().forEach((count, cell) => {
    chances[cell] = count && Math.min(Math.max(chances[cell], LEAST_DOUBT), 1 - LEAST_DOUBT);
  });

  for (const [first, ...others] of byWound(puzzle.survey, puzzle.groups).values()) {
    for (const at of line(first, first.hull.orientation, first.hull.length)) {
      if (others.every((position) => covers(position, at))) chances[indexOf(rules, at)] = 1;
    }
  }
}

/** Whole fleets that the other player might have, sunk ships included, each as likely as any other. */
export function sampleFleets(view: View, options: SampleOptions): Placement[][] {
  return sample(view, options, 'sampleFleets(game.view(player), { count, seed })').fleets;
}

/** The fleets of `sampleFleets` as boards, with the viewer's shots already fired. */
export function sampleBoards(view: View, options: SampleOptions): Board[] {
  const { enemy, fleets } = sample(
    view,
    options,
    'sampleBoards(game.view(player), { count, seed })',
  );
  const empty = Board.create(view.rules);
  const fired = Board.targets(empty).filter(
    ({ row, column }) => enemy.cells[row][column] !== 'unfired',
  );
  return fleets.map((fleet) =>
    fired.reduce(
      (board, at) => orThrow(Board.fire(board, at)).board,
      orThrow(placeAll(empty, fleet)),
    ),
  );
}

function sample(
  view: View,
  options: SampleOptions,
  call: string,
): { enemy: Enemy; fleets: Placement[][] } {
  const random = createRandom(seedIn(options, ['count'], call));
  const { count } = options;
  if (!isWhole(count) || count < 0 || count > MOST_SAMPLES) {
    throw new BattleshipError(
      'invalid-rules',
      `The count is a whole number from 0 to ${MOST_SAMPLES}.`,
    );
  }
  const enemy = enemyIn(view, call);
  const puzzle = puzzleOf(enemy);
  const { fleets } = solve(puzzle, random, count);

  const drawn = shuffled(resample(shuffled(fleets, random), count, random), random).map((fleet) => {
    const unplaced = puzzle.groups.map(({ ships }) => shuffled(ships, random));
    const positions = new Map(
      shipsIn(fleet).map((position) => [unplaced[position.group].pop(), position]),
    );
    return puzzle.survey.ships.map((ship) => placementOf(enemy, ship, positions.get(ship)));
  });
  return { enemy, fleets: drawn };
}

/** Where a ship lies: as it is shown, or else in the position that was drawn for it. */
function placementOf({ rules }: Enemy, { name, cells }: ShipView, hidden?: Candidate): Placement {
  const from = hidden ?? known(cells)[0];
  const orientation = hidden?.hull.orientation ?? orientationOf(known(cells));
  return { ship: name, from: formatCell(rules, from), orientation };
}

/** The puzzle of the ships that are not shown. It throws if those that are shown disagree with the shots. */
function puzzleOf(enemy: Enemy): Puzzle {
  // After the end, even a ship afloat is shown.
  const ships = enemy.ships.map((ship): ShipView => ({
    ...ship,
    status: ship.cells ? 'sunk' : 'afloat',
  }));
  const survey = new Survey({ ...enemy, ships });

  const shown = ships
    .flatMap(({ cells }) => cells ?? [])
    .map((at) => enemy.cells[at.row][at.column]);
  const hitsIn = (states: readonly Cell[]): number =>
    states.filter((state) => state === 'hit').length;
  if (
    shown.includes('miss') ||
    hitsIn(shown) + survey.wounds.length !== hitsIn(enemy.cells.flat())
  ) {
    throw noRoom();
  }
  return new Puzzle(survey);
}
