import { Worker } from 'node:worker_threads';
import { causeOf } from '../storage/system.js';
import type { Tasks } from './thinker.worker.js';

type Reply = { value: never; error?: Error };

let worker: Worker | undefined;
/** The worker answers in the order in which it was asked. */
const waiting: ((reply: Reply) => void)[] = [];

/** Runs a search on a thread of its own, so that the server goes on answering meanwhile. */
export async function think<T extends keyof Tasks>(
  task: T,
  ...args: Parameters<Tasks[T]>
): Promise<ReturnType<Tasks[T]>> {
  // The build puts the worker beside this module's bundle, under this name.
  worker ??= new Worker(new URL('thinker.js', import.meta.url)).on('message', (reply: Reply) =>
    waiting.shift()?.(reply),
  );
  worker.postMessage({ task, args });
  const { value, error } = await new Promise<Reply>((resolve) => waiting.push(resolve));
  if (!error) return value;
  console.error(`The search ${task} failed: ${causeOf(error)}`);
  throw error;
}
