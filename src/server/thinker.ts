import { Worker } from 'node:worker_threads';
import type { Rules } from '../domain/rules.js';
import { causeOf } from '../storage/system.js';
import type { Tasks } from './thinker.worker.js';

/** Each kind of search has a thread to itself, so that none waits for a slower kind. */
export type Lane = 'smallMatches' | 'largeMatches' | 'room';

type Reply = { value?: unknown; error?: Error };

/** A worker answers in the order in which it was asked. */
type Thread = { readonly worker: Worker; readonly waiting: ((reply: Reply) => void)[] };

/** A board's cells times its ships. Every preset is within this. */
const LARGEST_SMALL_MATCH = 1500;

const threads = new Map<Lane, Thread>();

/** The lane for the computer's moves under some rules. */
export function laneFor({ rows, columns, fleet }: Rules): Lane {
  return rows * columns * fleet.length <= LARGEST_SMALL_MATCH ? 'smallMatches' : 'largeMatches';
}

/** Runs a search on another thread. */
export async function think<T extends keyof Tasks>(
  lane: Lane,
  task: T,
  ...args: Parameters<Tasks[T]>
): Promise<ReturnType<Tasks[T]>> {
  const { worker, waiting } = threads.get(lane) ?? startThread(lane);
  worker.ref();
  worker.postMessage({ task, args });
  const { value, error } = await new Promise<Reply>((resolve) => waiting.push(resolve));
  if (!error) return value as ReturnType<Tasks[T]>;
  console.error(`The search ${task} failed: ${causeOf(error)}`);
  throw error;
}

/** A worker that fails takes only its own searches with it, and the next search starts another. */
function startThread(lane: Lane): Thread {
  // The build puts the worker beside this module's bundle, under this name. A host's flags are not for it.
  const worker = new Worker(new URL('thinker.js', import.meta.url), { execArgv: [] });
  const thread: Thread = { worker, waiting: [] };
  let failure = new Error('Its thread has stopped.');
  worker
    .on('message', (reply: Reply) => {
      thread.waiting.shift()?.(reply);
      // An idle worker must not keep the process alive.
      if (thread.waiting.length === 0) worker.unref();
    })
    .on('error', (error) => (failure = error))
    .on('exit', () => {
      threads.delete(lane);
      for (const answer of thread.waiting) answer({ error: failure });
    });
  threads.set(lane, thread);
  return thread;
}
