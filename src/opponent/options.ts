import { hasFields, strayKey } from '../domain/input.js';
import { BattleshipError } from '../domain/result.js';

/** The same seed gives the same answer; without one, each call draws its own. */
export type SeedOptions = { seed?: number };

/** The seed among a call's options, which may have only the `others` beside it. */
export function seedIn(options: unknown, others: readonly string[], call: string): number {
  if (!hasFields(options) || strayKey(options, [...others, 'seed']) !== undefined) {
    throw new BattleshipError('invalid-rules', `The call is ${call}.`);
  }
  const { seed = Math.random() } = options;
  if (typeof seed !== 'number' || !Number.isFinite(seed)) {
    throw new BattleshipError('invalid-rules', 'A seed must be a finite number.');
  }
  return seed;
}
