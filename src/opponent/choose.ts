import type { MatchMove } from '../../machines/move.js';
import { Board } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import type { Placement } from '../domain/placement.js';
import { createRandom } from '../domain/random.js';
import { BattleshipError, orThrow } from '../domain/result.js';
import type { RulesInput } from '../domain/rules.js';
import type { View } from '../domain/view.js';
import { byDensity } from './density.js';
import { targetIn, type Enemy, type Strategy } from './enemy.js';
import { AT_RANDOM, HABITS } from './habits.js';
import { spreadEvenly } from './hiding.js';
import { LEVELS, type Level } from './level.js';
import { medium } from './medium.js';
import { seedIn, type SeedOptions } from './options.js';

/** How well to play, `hard` by default, and from what seed. */
export type ChoiceOptions = SeedOptions & { level?: Level };

const STRATEGIES: Readonly<Record<Level, (enemy: Enemy, seed: number) => Strategy>> = {
  easy: () => () => [],
  medium,
  hard: (enemy) => byDensity(enemy, [AT_RANDOM]),
  expert: (enemy, seed) => byDensity(enemy, HABITS, seed),
};

/** Picks a shot for the viewer from the view alone; the same view and seed give the same shot. */
export function chooseShot(view: View, options: ChoiceOptions = {}): Coordinate {
  const call = 'chooseShot(game.view(player), { level, seed })';
  const checked = readOptions(options, call);
  return choose(targetIn(view, call), 1, checked)[0];
}

/** Picks all the shots that are due, for `fireVolley`: under any other turn rule, one. */
export function chooseVolley(view: View, options: ChoiceOptions = {}): Coordinate[] {
  const call = 'chooseVolley(game.view(player), { level, seed })';
  const checked = readOptions(options, call);
  const enemy = targetIn(view, call);
  return choose(enemy, enemy.volley ?? 1, checked);
}

/** Hides a whole fleet: at random, or at `expert` so that no cell is a better guess than another. */
export function chooseFleet(rules: RulesInput, options: ChoiceOptions = {}): Placement[] {
  const { level, seed } = readOptions(options, 'chooseFleet(rules, { level, seed })');
  const board = orThrow(Board.placeRandomly(Board.create(rules), seed));
  return Board.placements(level === 'expert' ? spreadEvenly(board, createRandom(seed, 0)) : board);
}

/** Picks whatever is due from the viewer: a fleet, a shot or a volley. */
export function chooseMove(view: View, options: ChoiceOptions): MatchMove {
  const { phase, rules } = view;
  if (phase === 'setup') return { type: 'placeFleet', placements: chooseFleet(rules, options) };
  return rules.turn === 'volley'
    ? { type: 'fireVolley', targets: chooseVolley(view, options) }
    : { type: 'fire', target: chooseShot(view, options) };
}

function choose(
  enemy: Enemy,
  count: number,
  { level, seed }: Required<ChoiceOptions>,
): Coordinate[] {
  const { columns } = enemy.rules;
  const strategy = STRATEGIES[level](enemy, seed);
  const unfired: number[] = [];
  enemy.cells.forEach((states, row) =>
    states.forEach((state, column) => state === 'unfired' && unfired.push(row * columns + column)),
  );

  const chosen: number[] = [];
  while (chosen.length < Math.min(count, unfired.length)) {
    const liked = strategy(chosen);
    const cells = liked.length > 0 ? liked : unfired.filter((cell) => !chosen.includes(cell));
    // The count of cells that are left keeps one seed from making the same draw for every shot.
    chosen.push(cells[createRandom(seed, unfired.length - chosen.length)(cells.length)]);
  }
  return chosen.map((cell) => ({ row: Math.floor(cell / columns), column: cell % columns }));
}

function readOptions(options: ChoiceOptions, call: string): Required<ChoiceOptions> {
  const seed = seedIn(options, ['level'], call);
  const { level = 'hard' } = options;
  if (!LEVELS.includes(level)) {
    throw new BattleshipError('invalid-rules', `The level must be one of ${LEVELS.join(', ')}.`);
  }
  return { level, seed };
}
