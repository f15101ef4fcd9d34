import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Pairing, GameResult, Settings } from './runner.js';

/** How many games a contest has. */
export function sizeOf({ entrants: { length } }: Settings, games: number): number {
  return (games * length * (length - 1)) / 2;
}

/** Plays so many games for every pair, one on each core at a time, until all are played or it is stopped. */
export async function runContest(
  settings: Settings,
  games: number,
  hear: (game: GameResult) => void,
  signal: AbortSignal,
): Promise<void> {
  const pairings = schedule(settings.entrants.length, games);

  async function runJob(): Promise<void> {
    // The build puts the worker beside this module's bundle. Detached, it is spared a terminal's Ctrl-C.
    const runner = fork(new URL('runner.js', import.meta.url), {
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const ended = once(runner, 'exit');
    try {
      await new Promise<void>((resolve, reject) => {
        const next = (): void => {
          const pairing = pairings.next();
          if (pairing.done || signal.aborted) resolve();
          else runner.send(pairing.value);
        };
        runner.on('message', (game: GameResult) => {
          next();
          hear(game);
        });
        runner.on('error', reject).on('exit', () => reject(new Error('A referee has failed.')));
        signal.addEventListener('abort', () => resolve());
        runner.send(settings);
        next();
      });
    } finally {
      pairings.return(undefined);
      if (runner.connected) runner.disconnect();
      await ended;
    }
  }

  const jobs = Math.min(availableParallelism(), sizeOf(settings, games));
  await Promise.all(Array.from({ length: jobs }, runJob));
}

/** Round by round, so that a contest which is cut short has been fair so far. */
function* schedule(entrants: number, games: number): Generator<Pairing, undefined> {
  for (let round = 0; round < games; round++) {
    for (let p1 = 0; p1 < entrants; p1++) {
      for (let p2 = p1 + 1; p2 < entrants; p2++) yield { seats: { p1, p2 }, round };
    }
  }
}
