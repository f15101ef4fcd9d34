import { randomInt } from 'node:crypto';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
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
import { HttpError } from './limits.js';
import { formatFile, parseFile } from './matchFile.js';
import { serverReferee, type Announcement } from './referee.js';
import { SavedSeries } from './savedSeries.js';
import { sendStates, type Broadcast } from './streams.js';
import { laneFor, think } from './thinker.js';

/** A match in memory. */
export type LiveMatch = Broadcast & {
  readonly referee: ActorRefFrom<typeof refereeMachine>;
  /** Who waits for the referee's answer to each request, by its id. */
  readonly answers: Map<number, (refusal?: AnyRefusal) => void>;
  /** How many requests there have been, which gives the next its id. */
  requests: number;
  wasUsed: boolean;
};

const SWEEP_MS = 30_000;
/** A busy server is always saving, and must still load its matches. */
const LONGEST_PAUSE_MS = 10;

/** A seed that nobody can guess. */
export const secretSeed = (): number => randomInt(2 ** 47);

/** The matches in memory, each with a referee. Any other is read from its file when it is asked for. */
export class Matches {
  readonly #folder: Folder;
  readonly #live = new Map<string, LiveMatch>();
  readonly #loading = new Map<string, Promise<LiveMatch>>();

  readonly #sweeper = setInterval(() => this.sweep(), SWEEP_MS).unref();
  #isClosed = false;
  #starting = Promise.resolve();

  readonly #referee = serverReferee((announcement) => this.#hear(announcement)).provide({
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
  async find(id: string, begin?: () => Promise<Series>): Promise<LiveMatch> {
    if (this.#isClosed) throw new HttpError(503, 'closed', 'The server is shutting down.');
    if (!this.#live.has(id) && !this.#loading.has(id)) {
      const loaded = this.#load(id, begin).finally(() => this.#loading.delete(id));
      this.#loading.set(id, loaded);
    }
    const match = await (this.#loading.get(id) ?? this.#get(id));
    match.wasUsed = true;
    return match;
  }

  /** Lets go of the matches that nobody watches, or has asked for since the last sweep. */
  sweep(): void {
    for (const [id, match] of this.#live) {
      const { wasUsed, watchers, referee } = match;
      if (!wasUsed && watchers.size === 0 && referee.getSnapshot().hasTag('idle')) {
        this.#live.delete(id);
      }
      match.wasUsed = false;
    }
  }

  /** Takes no more requests, answers those in hand, and stops the referees. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#sweeper);
    await Promise.allSettled(this.#loading.values());
    for (const { referee } of this.#live.values()) {
      await waitFor(referee, ({ context }) => !context.request && context.queue.length === 0);
      referee.stop();
    }
  }

  #get(id: string): LiveMatch {
    const match = this.#live.get(id);
    if (!match) throw new HttpError(404, 'no-such-match', 'This server has no such match.');
    return match;
  }

  async #load(id: string, begin?: () => Promise<Series>): Promise<LiveMatch> {
    let match = isMatchId(id) ? await this.#read(id) : undefined;
    if (!match && begin) {
      const series = await begin();
      await this.#folder.add(id, formatFile(series));
      match = this.#host(series);
    }
    if (match) this.#live.set(id, match);
    return this.#get(id);
  }

  #host(series: Series): LiveMatch {
    const seats = { p1: 'elsewhere', p2: series.computer ? 'computer' : 'elsewhere' } as const;
    const referee = createActor(this.#referee, { input: { series, seats } });
    const match: LiveMatch = {
      saved: new SavedSeries(series),
      referee,
      watchers: new Set(),
      awaited: new Map(),
      answers: new Map(),
      requests: 0,
      wasUsed: true,
    };
    referee.start();
    return match;
  }

  /** Those who watch hear of a change before the one who asked for it. */
  #hear({ series, id, refusal }: Announcement): void {
    const match = this.#live.get(series.id);
    if (!match) return;
    if (series !== match.saved.series) {
      match.saved.series = series;
      sendStates(match);
    }
    if (id === undefined) return;
    match.answers.get(id)?.(refusal);
    match.answers.delete(id);
  }

  async #read(id: string): Promise<LiveMatch | undefined> {
    try {
      const text = await this.#folder.read(id);
      return text === undefined ? undefined : await this.#hostInTurn(id, text);
    } catch (error) {
      // The cause may quote the file, fleets and all, so only the operator hears it.
      console.error(`${id}.json cannot be opened. ${causeOf(error)}`);
      throw new HttpError(503, 'damaged', "This match's file on the server cannot be read.");
    }
  }

  /** A file is replayed move by move, so files take turns, and they give way to a move that is being saved. */
  #hostInTurn(id: string, text: string): Promise<LiveMatch> {
    const started = this.#starting.then(() => this.#host(orThrow(parseFile(id, text))));
    const pause = (): Promise<void> =>
      Promise.race([this.#folder.written(), sleep(LONGEST_PAUSE_MS)]).then(() => setImmediate());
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
