import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createActor, fromCallback, fromPromise, waitFor, type ActorRefFrom } from 'xstate';
import { orThrow } from '../domain/result.js';
import { formatRecord } from '../game/record.js';
import type { SaveSeries } from '../referee/context.js';
import { refereeMachine } from '../referee/referee.chart.js';
import type { AnyRefusal } from '../referee/refusal.js';
import { matchesPlayed } from '../referee/score.js';
import type { Series } from '../referee/series.js';
import { isMatchId } from '../storage/address.js';
import { causeOf } from '../storage/system.js';
import type { Folder } from './folder.js';
import { Problem } from './limits.js';
import { formatFile, parseFile } from './matchFile.js';
import { SavedSeries } from './savedSeries.js';
import { sendStates, type Watched } from './streams.js';
import { laneFor, think } from './thinker.js';

/** A match in memory. */
export type Hosted = Watched & {
  readonly referee: ActorRefFrom<typeof refereeMachine>;
  /** Who waits for the referee's answer to each request, by its id. */
  readonly answers: Map<number, (refusal?: AnyRefusal) => void>;
  /** How many requests there have been, which gives the next its id. */
  requests: number;
  wasUsed: boolean;
};

const SWEEP_MS = 30_000;

/** A seed that nobody can guess. */
export const secretSeed = (): number => randomInt(2 ** 47);

/** The matches in memory, each with a referee. Any other is read from its file when it is asked for. */
export class Matches {
  readonly #folder: Folder;
  readonly #hosted = new Map<string, Hosted>();
  readonly #loading = new Map<string, Promise<Hosted>>();

  readonly #sweeper = setInterval(() => this.sweep(), SWEEP_MS).unref();
  #isClosed = false;
  #starting = Promise.resolve();

  readonly #referee = refereeMachine.provide({
    actors: {
      save: fromCallback(({ receive, sendBack }) =>
        receive((change) => {
          this.#save(change).then(
            () => sendBack({ type: 'SAVED' }),
            (error: unknown) => sendBack({ type: 'NOT_SAVED', cause: causeOf(error) }),
          );
        }),
      ),
      chooseMove: fromPromise(({ input: { view, level, seed } }) => {
        // A rematch's seed follows from the last one, and must not be guessed from its shots.
        const secret = parseInt(this.#folder.derive(12, 'shots', String(seed)), 16);
        return think(laneFor(view.rules), 'chooseMove', view, { level, seed: secret });
      }),
    },
  });

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  /** A match by its id. With `begin`, one that does not exist starts from the series that it gives. */
  async find(id: string, begin?: () => Promise<Series>): Promise<Hosted> {
    if (this.#isClosed) throw new Problem(503, 'closed', 'The server is shutting down.');
    this.#folder.checkHeld();
    if (!this.#hosted.has(id) && !this.#loading.has(id)) {
      const loaded = this.#load(id, begin).finally(() => this.#loading.delete(id));
      this.#loading.set(id, loaded);
    }
    const hosted = await (this.#loading.get(id) ?? this.#get(id));
    hosted.wasUsed = true;
    return hosted;
  }

  /** Lets go of the matches that nobody watches, or has asked for since the last sweep. */
  sweep(): void {
    for (const [id, hosted] of this.#hosted) {
      const { wasUsed, watchers, referee } = hosted;
      if (!wasUsed && watchers.size === 0 && referee.getSnapshot().hasTag('idle')) {
        this.#hosted.delete(id);
      }
      hosted.wasUsed = false;
    }
  }

  /** Takes no more requests, answers those in hand, and stops the referees. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#sweeper);
    await Promise.allSettled(this.#loading.values());
    for (const { referee } of this.#hosted.values()) {
      await waitFor(referee, ({ context }) => !context.request && context.queue.length === 0);
      referee.stop();
    }
  }

  #get(id: string): Hosted {
    const hosted = this.#hosted.get(id);
    if (!hosted) throw new Problem(404, 'no-such-match', 'This server has no such match.');
    return hosted;
  }

  async #load(id: string, begin?: () => Promise<Series>): Promise<Hosted> {
    let hosted = isMatchId(id) ? await this.#read(id) : undefined;
    if (!hosted && begin) {
      const series = await begin();
      await this.#folder.add(id, formatFile(series));
      hosted = this.#host(series);
    }
    if (hosted) this.#hosted.set(id, hosted);
    return this.#get(id);
  }

  #host(series: Series): Hosted {
    const seats = { p1: 'elsewhere', p2: series.computer ? 'computer' : 'elsewhere' } as const;
    const input = { series, seats, host: 'server' } as const;
    const referee = createActor(this.#referee, { input });
    const hosted: Hosted = {
      saved: new SavedSeries(series),
      referee,
      watchers: new Set(),
      awaited: new Map(),
      answers: new Map(),
      requests: 0,
      wasUsed: true,
    };
    referee.on('CHANGED', (change) => {
      hosted.saved.series = change.series;
      sendStates(hosted);
    });
    referee.on('ANSWERED', ({ id, refusal }) => {
      hosted.answers.get(id)?.(refusal);
      hosted.answers.delete(id);
    });
    referee.start();
    return hosted;
  }

  async #read(id: string): Promise<Hosted | undefined> {
    try {
      const text = await this.#folder.read(id);
      return text === undefined ? undefined : await this.#hostInTurn(id, text);
    } catch (error) {
      // The cause may quote the file, fleets and all, so only the operator hears it.
      console.error(`${id}.json cannot be opened. ${causeOf(error)}`);
      throw new Problem(503, 'damaged', "This match's file on the server cannot be read.");
    }
  }

  /** A file is replayed move by move. A longer pause after each keeps many from holding other matches up. */
  async #hostInTurn(id: string, text: string): Promise<Hosted> {
    let took = 0;
    const started = this.#starting.then(() => {
      const start = performance.now();
      const hosted = this.#host(orThrow(parseFile(id, text)));
      took = performance.now() - start;
      return hosted;
    });
    const pause = (): Promise<void> => sleep(3 * took);
    this.#starting = started.then(pause, pause);
    return started;
  }

  async #save({ series, next }: SaveSeries): Promise<void> {
    const number = matchesPlayed(next.score);
    if (number > matchesPlayed(series.score)) {
      await this.#folder.add(`${series.id}-${number}`, formatRecord(series.record));
    }
    await this.#folder.write(next.id, formatFile(next));
  }
}
