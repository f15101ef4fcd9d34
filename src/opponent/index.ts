import { createRandom } from '../domain/random.js';
import { BattleshipError, type Coordinate, type View } from '../index.js';
import { hard } from './hard.js';
import { LEVELS, type Level } from './levels.js';
import { medium } from './medium.js';
import { Survey } from './survey.js';

export type { Level };

/** Each level lists the cells that it likes equally well. */
const STRATEGIES: Readonly<Record<Level, (survey: Survey) => number[]>> = {
  easy: (survey) => survey.unfired,
  medium,
  hard,
};

/** Picks a shot for the viewer from the view alone; the same view and seed give the same shot. */
export function chooseShot(view: View, options: { level?: Level; seed?: number } = {}): Coordinate {
  assertArguments(view, options);
  const { level = 'hard', seed = Math.random() } = options;
  if (!LEVELS.includes(level)) {
    throw new BattleshipError('invalid-rules', `The level must be one of ${LEVELS.join(', ')}.`);
  }
  if (!Number.isFinite(seed)) {
    throw new BattleshipError('invalid-rules', 'A seed must be a finite number.');
  }
  if (view.turn === null) {
    throw new BattleshipError(
      'wrong-phase',
      'A shot can be chosen only while the match is in progress.',
    );
  }

  const survey = new Survey(
    view.rules,
    view.players[(view.viewer ?? view.turn) === 'p1' ? 'p2' : 'p1'],
  );
  const cells = STRATEGIES[level](survey);
  // The count of unfired cells keeps one seed from making the same draw on every turn.
  const random = createRandom(seed, survey.unfired.length);
  return survey.coordinateOf(cells[random(cells.length)]);
}

function assertArguments(view: unknown, options: unknown): void {
  const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
  const isOption = (key: string): boolean => key === 'level' || key === 'seed';
  if (
    isObject(view) &&
    'players' in view &&
    isObject(options) &&
    Object.keys(options).every(isOption)
  )
    return;
  throw new BattleshipError(
    'invalid-rules',
    'The call is chooseShot(game.view(player), { level, seed }).',
  );
}
