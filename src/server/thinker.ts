import { Worker } from 'node:worker_threads';
import { causeOf } from '../storage/system.js';
import type { Tasks } from './thinker.worker.js';

type Reply = { value: never; error?: Error };

/** A worker answers in the order in which it was asked. */
type Lane = { readonly worker: Worker; readonly waiting: ((reply: Reply) => void)[] };

const lanes: { moves?: Lane; room?: Lane } = {};

/** Runs a search on another thread. The computer's moves have their own, since a search for room can be slow. */
export async function think<T extends keyof Tasks>(
  task: T,
  ...args: Parameters<Tasks[T]>
): Promise<ReturnType<Tasks[T]>> {
  const { worker, waiting } = (lanes[task === 'chooseMove' ? 'moves' : 'room'] ??= openLane());
  worker.ref();
  worker.postMessage({ task, args });
  const { value, error } = await new Promise<Reply>((resolve) => waiting.push(resolve));
  if (!error) return value;
  console.error(`The search ${task} failed: ${causeOf(error)}`);
  throw error;
}

function openLane(): Lane {
  // The build puts the worker beside this module's bundle, under this name. A host's flags are not for it.
  const lane: Lane = {
    worker: new Worker(new URL('thinker.js', import.meta.url), { execArgv: [] }),
    waiting: [],
  };
  lane.worker.on('message', (reply: Reply) => {
    lane.waiting.shift()?.(reply);
    // An idle worker must not keep the process alive.
    if (lane.waiting.length === 0) lane.worker.unref();
  });
  return lane;
}
