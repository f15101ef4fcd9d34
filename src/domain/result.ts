/** Why something was refused, for programs to branch on. */
export type ErrorCode =
  | 'wrong-phase'
  | 'not-your-turn'
  | 'unknown-player'
  | 'bad-coordinate'
  | 'out-of-bounds'
  | 'already-fired'
  | 'wrong-count'
  | 'unknown-ship'
  | 'already-placed'
  | 'not-placed'
  | 'not-straight'
  | 'wrong-length'
  | 'overlap'
  | 'touching'
  | 'incomplete-fleet'
  | 'invalid-rules'
  | 'no-room'
  | 'too-hard'
  | 'invalid-record';

/** A code for programs and a sentence for players. */
export type Refusal = { code: ErrorCode; message: string };

/** A value, or the reason why there is none. */
export type Result<T> = { ok: true; value: T } | { ok: false; error: Refusal };

/** A programmer's mistake; a player's mistake is a refused `Result` and is never thrown. */
export class BattleshipError extends Error {
  override readonly name = 'BattleshipError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Wraps an accepted value. */
export function ok<T>(value: T): Result<T> {
  return { ok: true, value };
}

/** Builds a refusal. */
export function refuse(code: ErrorCode, message: string): Result<never> {
  return { ok: false, error: { code, message } };
}

/** Continues with the value, or passes the refusal on. */
export function andThen<T, U>(result: Result<T>, next: (value: T) => Result<U>): Result<U> {
  return result.ok ? next(result.value) : result;
}

/** Converts every item, stopping at the first refusal. */
export function each<T, U>(items: readonly T[], convert: (item: T) => Result<U>): Result<U[]> {
  const values: U[] = [];
  for (const item of items) {
    const result = convert(item);
    if (!result.ok) return result;
    values.push(result.value);
  }
  return ok(values);
}

/** Takes the value where a refusal could only be a programmer's mistake. */
export function orThrow<T>(result: Result<T>): T {
  if (!result.ok) throw new BattleshipError(result.error.code, result.error.message);
  return result.value;
}
