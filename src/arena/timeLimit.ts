const TICK_MS = 20;

/**
 * A time limit that runs only while this process does. If it is held up, it can neither finish
 * writing a question nor read the answer, and that time is not the bot's.
 */
export class TimeLimit {
  readonly #timer: NodeJS.Timeout;
  #lastTick = performance.now();
  #used = 0;
  #verdict: NodeJS.Immediate | undefined;

  constructor(ms: number, onExpiry: () => void) {
    this.#timer = setInterval(() => {
      // Timers run before input is read, so the verdict waits for whatever has already arrived.
      if (this.#tick() >= ms) this.#verdict ??= setImmediate(onExpiry);
    }, TICK_MS);
  }

  /** Ends the limit, and gives the time that was used of it. */
  stop(): number {
    clearInterval(this.#timer);
    clearImmediate(this.#verdict);
    return this.#tick();
  }

  #tick(): number {
    const now = performance.now();
    this.#used += Math.min(now - this.#lastTick, 2 * TICK_MS);
    this.#lastTick = now;
    return this.#used;
  }
}
