import { parentPort } from 'node:worker_threads';
import { parseRules } from '../domain/rules.js';
import { chooseFleet, chooseMove } from '../opponent/choose.js';

const TASKS = { parseRules, chooseFleet, chooseMove };

/** The searches that can take long enough to hold other matches up. */
export type Tasks = typeof TASKS;

parentPort?.on('message', ({ task, args }: { task: keyof Tasks; args: unknown[] }) => {
  try {
    parentPort?.postMessage({ value: Reflect.apply(TASKS[task], undefined, args) as unknown });
  } catch (error) {
    parentPort?.postMessage({ error });
  }
});
