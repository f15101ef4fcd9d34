import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Bout, GameResult, Terms } from './bout.js';

/** How many games a contest has. */
export function sizeOf({ entrants: { length } }: Terms, games: number): number {
  return (games * length * (length - 1)) / 2;
}

/** Plays so many games for every pair, one on each core at a time, until all are played or it is stopped. */
export async function runContest(
  terms: Terms,
  games: number,
  hear: (game: GameResult) => void,
  signal: AbortSignal,
): Promise<void> {
  const bouts = schedule(terms.entrants.length, games);

  async function runRing(): Promise<void> {
    // The build puts the worker beside this module's bundle. Detached, it is spared a terminal's Ctrl-C.
    const ring = fork(new URL('ring.js', import.meta.url), {
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const ended = once(ring, 'exit');
    try {
      await new Promise<void>((resolve, reject) => {
        const next = (): void => {
          const bout = bouts.next();
          if (bout.done || signal.aborted) resolve();
          else ring.send(bout.value);
        };
        ring.on('message', (game: GameResult) => {
          next();
          hear(game);
        });
        ring.on('error', reject).on('exit', () => reject(new Error('A referee has failed.')));
        signal.addEventListener('abort', () => resolve());
        ring.send(terms);
        next();
      });
    } finally {
      bouts.return(undefined);
      if (ring.connected) ring.disconnect();
      await ended;
    }
  }

  const rings = Math.min(availableParallelism(), sizeOf(terms, games));
  await Promise.all(Array.from({ length: rings }, runRing));
}

/** Round by round, so that a contest which is cut short has been fair so far. */
function* schedule(entrants: number, games: number): Generator<Bout, undefined> {
  for (let round = 0; round < games; round++) {
    for (let p1 = 0; p1 < entrants; p1++) {
      for (let p2 = p1 + 1; p2 < entrants; p2++) yield { seats: { p1, p2 }, round };
    }
  }
}
