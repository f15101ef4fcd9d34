// Loaded into a page or a process before the product, so that no test sits out the product's pauses.
// A backoff, a poll or a grace runs four times as fast. A longer time limit is left as it is.
{
  const LONGEST_PAUSE = Number(globalThis.process?.env.LONGEST_PAUSE ?? 3000);
  const SHORT = 900;
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const short = new Map();

  globalThis.setTimeout = Object.assign((call, ms = 0, ...args) => {
    if (ms > SHORT) return set(call, ms > LONGEST_PAUSE ? ms : Math.min(ms / 4, SHORT), ...args);
    const end = () => {
      globalThis.clearTimeout(timer);
      call(...args);
    };
    const timer = set(end, ms);
    short.set(timer, end);
    return timer;
  }, set);
  globalThis.clearTimeout = (timer) => {
    short.delete(timer);
    clear(timer);
  };
  /** Ends the short pauses that are running now: a shot that is landing, or the input gate. */
  globalThis.skipPauses = () => [...short].forEach(([timer, end]) => short.has(timer) && end());
  // A process is asked for that by a signal, and says when it has done so.
  globalThis.process?.on('SIGUSR2', () => {
    globalThis.skipPauses();
    console.error('Pauses skipped.');
  });
}
