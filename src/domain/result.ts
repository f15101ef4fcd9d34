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

/** What a refusal's message says, as data, so that a front end can say it in its own words. */
export type Details = {
  /** The name of the ship at fault, and of the one in its way. */
  ship?: string;
  other?: string;
  at?: { row: number; column: number };
  /** Whose turn it is. */
  player?: 'p1' | 'p2';
  /** The rule or the option at fault. */
  field?: string;
  /** The count that was called for, and the one that came. */
  due?: number;
  given?: number;
};

/** A code for programs and a sentence for players. */
export type Refusal<Code = ErrorCode> = { code: Code; message: string; details?: Details };

/** A value, or the reason why there is none. Either can be read without narrowing, as in `result.value?.outcome`. */
export type Result<T> =
  { ok: true; value: T; error?: never } | { ok: false; error: Refusal; value?: never };

/** A programmer's mistake; a player's mistake is a refused `Result` and is never thrown. */
export class BattleshipError extends Error {
  override readonly name = 'BattleshipError';
  readonly code: ErrorCode;
  readonly details?: Details;

  constructor(code: ErrorCode, message: string, details?: Details) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** Wraps an accepted value. */
export function ok<T>(value: T): Result<T> {
  return { ok: true, value };
}

/** Builds a refusal. */
export function refuse(code: ErrorCode, message: string, details?: Details): Result<never> {
  return { ok: false, error: details ? { code, message, details } : { code, message } };
}

/** The same result, but a refusal says which rule or option is at fault. */
export function inField<T>(field: string, result: Result<T>): Result<T> {
  if (result.ok) return result;
  const { code, message, details } = result.error;
  return refuse(code, message, { field, ...details });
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
  if (result.ok) return result.value;
  const { code, message, details } = result.error;
  throw new BattleshipError(code, message, details);
}

/** Takes a value whose absence could only be a programmer's mistake, such as one that a chart's state guarantees. */
export function known<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error('A value was read before it was set.');
  return value;
}
