import { Board } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import { hasFields, strayKey } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';
import { createRandom } from '../domain/random.js';
import { LEVELS, type Level } from '../domain/report.js';
import { BattleshipError, orThrow } from '../domain/result.js';
import { Rules, type RulesInput } from '../domain/rules.js';
import type { View } from '../domain/view.js';
import { enemyIn } from './enemy.js';
import { expert } from './expert.js';
import { hard } from './hard.js';
import { spreadEvenly } from './hiding.js';
import { medium } from './medium.js';
import { Survey } from './survey.js';

export type { Level };

type Options = { level?: Level; seed?: number };

/** Each level lists the cells that it likes equally well. */
const STRATEGIES: Readonly<Record<Level, (survey: Survey, seed: number) => number[]>> = {
  easy: (survey) => survey.unfired,
  medium,
  hard,
  expert,
};

/** Picks a shot for the viewer from the view alone; the same view and seed give the same shot. */
export function chooseShot(view: View, options: Options = {}): Coordinate {
  const { level, seed } = readOptions(options, 'chooseShot(game.view(player), { level, seed })');
  const survey = new Survey(enemyIn(view));
  const liked = STRATEGIES[level](survey, seed);
  // A view that no fleet could have given leaves a strategy with nothing to like.
  const cells = liked.length > 0 ? liked : survey.unfired;
  // The count of unfired cells keeps one seed from making the same draw on every turn.
  const random = createRandom(seed, survey.unfired.length);
  return survey.coordinateOf(cells[random(cells.length)]);
}

/** Hides a whole fleet: at random, or at `expert` so that no cell is a better guess than another. */
export function chooseFleet(rules: RulesInput, options: Options = {}): Placement[] {
  const { level, seed } = readOptions(options, 'chooseFleet(rules, { level, seed })');
  const board = orThrow(Board.placeRandomly(Board.create(orThrow(Rules.create(rules))), seed));
  return Board.placements(level === 'expert' ? spreadEvenly(board, createRandom(seed, 0)) : board);
}

function readOptions(options: Options, call: string): Required<Options> {
  if (!isOptions(options)) throw new BattleshipError('invalid-rules', `The call is ${call}.`);
  const { level = 'hard', seed = Math.random() } = options;
  if (!LEVELS.includes(level)) {
    throw new BattleshipError('invalid-rules', `The level must be one of ${LEVELS.join(', ')}.`);
  }
  if (!Number.isFinite(seed)) {
    throw new BattleshipError('invalid-rules', 'A seed must be a finite number.');
  }
  return { level, seed };
}

function isOptions(value: unknown): boolean {
  return hasFields(value) && strayKey(value, ['level', 'seed']) === undefined;
}
