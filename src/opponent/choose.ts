import type { MatchMove } from '../../machines/move.js';
import { LEVELS, type Level } from '../../machines/play/seats.js';
import { Board } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import type { Placement } from '../domain/placement.js';
import { createRandom } from '../domain/random.js';
import { BattleshipError, orThrow } from '../domain/result.js';
import { Rules, type RulesInput } from '../domain/rules.js';
import type { View } from '../domain/view.js';
import { afterMisses, targetIn, type Enemy } from './enemy.js';
import { expert } from './expert.js';
import { HABITS } from './habits.js';
import { hard } from './hard.js';
import { sum } from './heat.js';
import { spreadEvenly } from './hiding.js';
import { medium } from './medium.js';
import { seedIn, type SeedOptions } from './options.js';
import { planner, type Planner } from './density.js';
import { assumeSunk } from './assumeSunk.js';
import { Survey } from './survey.js';

/** How well to play, `hard` by default, and from what seed. */
export type ChoiceOptions = SeedOptions & { level?: Level };

/** Each level lists the cells that it likes equally well. */
const STRATEGIES: Readonly<Record<Level, (survey: Survey, seed: number) => number[]>> = {
  easy: (survey) => survey.unfired,
  medium,
  hard,
  expert,
};

/** The levels that weigh a whole volley, and the chance that a run of hits is a whole ship. */
const PLANNERS: Partial<Record<Level, (enemy: Enemy, seed: number) => Planner | undefined>> = {
  hard: (enemy) => planner(enemy, HABITS.slice(0, 1)),
  expert: (enemy, seed) => planner(enemy, HABITS, seed),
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
  const board = orThrow(Board.placeRandomly(Board.create(orThrow(Rules.create(rules))), seed));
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
  const plan =
    enemy.volley !== undefined || enemy.mayBeSunk ? PLANNERS[level]?.(enemy, seed) : undefined;
  const presumed = assumeSunk(enemy);
  const chosen: number[] = [];

  // Without a plan, each shot is chosen as if those before it had missed.
  const byRuleOfThumb = (known: Enemy): number[] =>
    STRATEGIES[level](new Survey(afterMisses(known, chosen)), seed);
  const strategies = [
    () => plan?.(chosen) ?? [],
    () => byRuleOfThumb(presumed),
    // A presumption can be wrong, and a view that no fleet could have given leaves nothing to like.
    () => byRuleOfThumb({ ...enemy, mayBeSunk: false }),
    () => new Survey(afterMisses(enemy, chosen)).unfired,
  ];

  const open = sum(enemy.cells.map((row) => row.filter((cell) => cell === 'unfired').length));
  while (chosen.length < Math.min(count, open)) {
    const liked = strategies.reduce<number[]>(
      (cells, next) => (cells.length > 0 ? cells : next()),
      [],
    );
    // The count of unfired cells keeps one seed from making the same draw for every shot.
    chosen.push(liked[createRandom(seed, open - chosen.length)(liked.length)]);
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
