import type { Details, Result } from '../domain/result.js';
import type { AnyRefusal } from '../referee/refusal.js';

/** The HTTP statuses of failures. */
export type Status = 400 | 401 | 403 | 404 | 409 | 413 | 422 | 429 | 500 | 503 | 507;

/** What the server allows. All are far above real play; a client is one address, or one seat. */
export const LIMITS = {
  bodyBytes: 64 * 1024,
  nesting: 32,
  side: 26,
  requests: { most: 3000, seconds: 10 },
  newMatches: { most: 120, seconds: 60 },
  streamsPerSeat: 8,
  streamsPerAddress: 100,
  streams: 10_000,
  matches: 100_000,
};

/** A request that fails, as the API tells it. */
export class HttpError extends Error {
  constructor(
    readonly status: Status,
    readonly code: AnyRefusal['code'],
    message: string,
    readonly details?: Details,
  ) {
    super(message);
  }
}

/** The value of an engine's result; its refusal fails the request with this status. */
export function orFail<T>(status: Status, result: Result<T>): T {
  if (result.ok) return result.value;
  const { code, message, details } = result.error;
  throw new HttpError(status, code, message, details);
}

/** Counts what each client does in a window of time, and fails the request that is one too many. */
export class Rate {
  readonly #limit: { most: number; seconds: number };
  readonly #what: string;
  readonly #counts = new Map<string, number>();
  #windowEnd = 0;

  constructor(limit: { most: number; seconds: number }, what: string) {
    this.#limit = limit;
    this.#what = what;
  }

  count(client: string): void {
    const { most, seconds } = this.#limit;
    if (performance.now() >= this.#windowEnd) {
      this.#counts.clear();
      this.#windowEnd = performance.now() + seconds * 1000;
    }
    const count = (this.#counts.get(client) ?? 0) + 1;
    this.#counts.set(client, count);
    if (count > most) {
      throw new HttpError(
        429,
        'too-many',
        `The limit is ${most} ${this.#what} in ${seconds} seconds.`,
      );
    }
  }
}
