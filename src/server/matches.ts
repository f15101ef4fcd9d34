import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createActor, fromCallback, fromPromise, type ActorRefFrom } from 'xstate';
import { isMatchId } from '../../machines/play/address.js';
import { refereeMachine, type Saving } from '../../machines/play/referee.js';
import type { AnyRefusal } from '../../machines/play/report.js';
import { matchesPlayed } from '../../machines/play/score.js';
import { COMPUTER } from '../../machines/play/seats.js';
import { orThrow, type Result } from '../domain/result.js';
import { formatRecord } from '../game/record.js';
import { judge, seenBy } from '../game/series.js';
import { causeOf } from '../storage/system.js';
import type { Folder } from './folder.js';
import { Problem } from './limits.js';
import { formatFile, parseFile, type Ledger, type MatchFile } from './matchFile.js';
import { sendStates, type Watched } from './streams.js';
import { think } from './thinker.js';

/** A request that is with the referee: what it adds to the ledger if it is allowed, and its answer. */
export type Ticket = {
  readonly change: (ledger: Ledger) => Partial<Ledger>;
  readonly answer: Promise<AnyRefusal | undefined>;
  readonly resolve: (refusal: AnyRefusal | undefined) => void;
};

/** A match in memory. */
export type Hosted = Watched & {
  readonly referee: ActorRefFrom<typeof refereeMachine>;
  readonly tickets: Map<string, Ticket>;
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
  #parsing = Promise.resolve();

  readonly #referee = refereeMachine.provide({
    actors: {
      judge,
      save: fromCallback(({ receive, sendBack }) =>
        receive((saving) => {
          this.#save(saving).then(
            () => sendBack({ type: 'SAVED' }),
            () => sendBack({ type: 'NOT_SAVED' }),
          );
        }),
      ),
      chooseShot: fromPromise(async ({ input: series }) => {
        // A rematch's seed follows from the last one, and must not be guessed from its shots.
        const seed = parseInt(this.#folder.derive(12, 'shots', String(series.seed)), 16);
        const { view } = seenBy(series, COMPUTER);
        const targets = await think('chooseVolley', view, { level: series.computer, seed });
        return { type: 'fireVolley' as const, targets };
      }),
      chooseFleet: fromPromise(async ({ input: { record, computer } }) => {
        const options = { level: computer, seed: secretSeed() };
        return {
          type: 'placeFleet',
          placements: await think('chooseFleet', record.rules, options),
        } as const;
      }),
    },
    actions: {
      report: ({ context }) => sendStates(this.#get(context.id)),
      answer: ({ context: { id, ticket } }, refusal) => {
        if (ticket === null) return;
        const { tickets } = this.#get(id);
        tickets.get(ticket)?.resolve(refusal);
        tickets.delete(ticket);
      },
    },
  });

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  /** A match by its id. With `begin`, one that does not exist starts from the file that it gives. */
  async find(id: string, begin?: () => Promise<MatchFile>): Promise<Hosted> {
    if (this.#isClosed) throw new Problem(503, 'closed', 'The server is shutting down.');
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
    for (const { tickets, referee } of this.#hosted.values()) {
      for (const { answer } of tickets.values()) await answer;
      referee.stop();
    }
  }

  #get(id: string): Hosted {
    const hosted = this.#hosted.get(id);
    if (!hosted) throw new Problem(404, 'no-such-match', 'This server has no such match.');
    return hosted;
  }

  async #load(id: string, begin?: () => Promise<MatchFile>): Promise<Hosted> {
    let file = isMatchId(id) ? await this.#read(id) : undefined;
    if (!file && begin) {
      file = await begin();
      await this.#folder.write(id, formatFile(file));
    }
    if (file) {
      const { series } = file;
      const seats = { p1: 'elsewhere', p2: series.computer ? 'computer' : 'elsewhere' } as const;
      const input = { id, series, seats, ifUnsaved: 'takeBack' } as const;
      const referee = createActor(this.#referee, { input });
      this.#hosted.set(id, {
        file,
        referee,
        watchers: new Set(),
        awaited: new Map(),
        tickets: new Map(),
        wasUsed: true,
      });
      referee.start();
    }
    return this.#get(id);
  }

  async #read(id: string): Promise<MatchFile | undefined> {
    try {
      const text = await this.#folder.read(id);
      return text === undefined ? undefined : orThrow(await this.#parseInTurn(text));
    } catch (error) {
      // The cause may quote the file, fleets and all, so only the operator hears it.
      console.error(`${id}.json cannot be opened. ${causeOf(error)}`);
      throw new Problem(503, 'damaged', "This match's file on the server cannot be read.");
    }
  }

  /** A file is replayed move by move. A longer pause after each keeps many from holding other matches up. */
  async #parseInTurn(text: string): Promise<Result<MatchFile>> {
    let took = 0;
    const parsed = this.#parsing.then(() => {
      const start = performance.now();
      const file = parseFile(text);
      took = performance.now() - start;
      return file;
    });
    const pause = (): Promise<void> => sleep(3 * took);
    this.#parsing = parsed.then(pause, pause);
    return parsed;
  }

  async #save({ id, next, ticket }: Saving): Promise<void> {
    const hosted = this.#get(id);
    const { series, ledger } = hosted.file;
    const number = matchesPlayed(next.score);
    if (number > matchesPlayed(series.score)) {
      await this.#folder.write(`${id}-${number}`, formatRecord(series.record));
    }
    const change = hosted.tickets.get(ticket ?? '')?.change(ledger);
    const file = { series: next, ledger: { ...ledger, ...change, version: ledger.version + 1 } };
    await this.#folder.write(id, formatFile(file));
    hosted.file = file;
  }
}
