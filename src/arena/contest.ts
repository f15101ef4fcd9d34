import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { killGroup } from './bot.js';
import type { GameResult } from './runner.js';
import type { News } from './runner.worker.js';
import { schedule, sizeOf, type Pairing, type Settings } from './settings.js';

/** How a contest is run, and who hears of it. */
type Run = {
  readonly jobs: number;
  readonly stopping: AbortController;
  readonly onResult: (game: GameResult) => void;
  readonly onRestart: () => void;
};

/** Well over the time that a worker gives its bots. */
const LONGEST_STOP_MS = 5000;

/**
 * Plays a contest, so many games at a time, until all are played or it is stopped. A game whose worker
 * dies is played again by another; if that dies too, the contest stops itself, with a sentence as its reason.
 */
export async function runContest(
  settings: Settings,
  { jobs, stopping, onResult, onRestart }: Run,
): Promise<void> {
  const pairings = schedule(settings);
  const workers = Array.from(
    { length: Math.min(jobs, sizeOf(settings)) },
    () => new Worker(settings),
  );
  const isStopped = (): boolean => stopping.signal.aborted;
  stopping.signal.addEventListener('abort', () => workers.forEach((worker) => worker.stop()));

  async function runJob(job: number): Promise<void> {
    // The jobs share one schedule, and each takes the next game from it.
    for (const pairing of pairings) {
      let game = await workers[job].play(pairing);
      if (!game && !isStopped()) {
        onRestart();
        workers[job] = new Worker(settings);
        game = await workers[job].play(pairing);
      }
      if (game) onResult(game);
      else stopping.abort("A runner's process has died twice in the same game.");
      if (isStopped()) break;
    }
    workers[job].stop();
    await workers[job].ended;
  }
  await Promise.all(workers.map((_, job) => runJob(job)));
}

/** A process that runs games, as the arena sees it. */
class Worker {
  /** Settles once the process and its bots have gone. */
  readonly ended: Promise<void>;
  readonly #child: ChildProcess;
  #groups: readonly number[] = [];
  #answer: (game: GameResult | undefined) => void = () => undefined;

  constructor(settings: Settings) {
    const hasGroups = process.platform !== 'win32';
    // The build puts the worker beside this module's bundle. Detached, it is spared a terminal's Ctrl-C.
    const child = fork(new URL('runner.js', import.meta.url), {
      detached: hasGroups,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.on('message', (news: News) => {
      if (Array.isArray(news)) this.#groups = news;
      else this.#answer(news);
    });
    this.ended = Promise.allSettled([once(child, 'exit'), once(child, 'disconnect')]).then(() => {
      // A worker kills its own bots, unless a signal has given it no chance to.
      if (child.signalCode && hasGroups) this.#groups.forEach(killGroup);
      this.#answer(undefined);
    });
    child.send(settings, () => undefined);
    this.#child = child;
  }

  /** A game's result, or nothing if the process ends first. */
  play(pairing: Pairing): Promise<GameResult | undefined> {
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#child.send(pairing, (error) => error && void this.ended.then(() => resolve(undefined)));
    });
  }

  /** Has the process let its bots finish, and then end. If it does not, it is killed. */
  stop(): void {
    if (this.#child.connected) this.#child.disconnect();
    setTimeout(() => this.#child.kill('SIGKILL'), LONGEST_STOP_MS).unref();
  }
}
