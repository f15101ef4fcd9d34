import { randomInt } from 'node:crypto';
import { causeOf } from '../storage/system.js';
import { distinct, parseNames, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import { COMPUTER, NO_SCORE, scoreAfter } from '../domain/report.js';
import type { Level, Move, State } from '../domain/report.js';
import { andThen, orThrow } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import { Game } from '../game/game.js';
import { makeMove } from '../game/moves.js';
import { hashOf, type Folder } from './folder.js';
import { formatFile, parseFile, type Filed, type Ledger } from './matchFile.js';
import { orFail, Problem } from './limits.js';
import { think } from './thinker.js';

/** An open stream of states, for a seat or a spectator. */
export type Watcher = {
  readonly viewer: PlayerId | null;
  /** How many of this match's shots it has been sent. */
  shotsSent: number;
  /** Whether it has read all that it was sent. Nothing piles up for a slow reader. */
  hasRoom(): boolean;
  send(state: string): void;
  close(): void;
};

type Opening = {
  rules: Rules;
  name?: string;
  computer?: Level;
  token: string;
  invitation?: string;
};

const KEY_LENGTH = 11;
/** More than the moves of the longest match. */
const KEPT_KEYS = 1400;
const RETRY_MS = 2000;

/**
 * One match on the server. Everything that reads or changes it takes its turn in one queue, so
 * nobody is told of a move before it is on disk.
 */
export class HostedMatch {
  readonly watchers = new Set<Watcher>();
  readonly #id: string;
  readonly #folder: Folder;
  #game: Game;
  #ledger: Ledger;
  /** The file as it stands, to go back to if the next one cannot be written. */
  #text: string;
  #queue: Promise<unknown> = Promise.resolve();
  /** The views written by the present task, for its answer and all the streams to share. */
  readonly #views = new Map<PlayerId | null, string>();
  #tasks = 0;
  #isThinking = false;

  constructor(id: string, folder: Folder, { game, ledger }: Filed, text: string) {
    this.#id = id;
    this.#folder = folder;
    this.#game = game;
    this.#ledger = ledger;
    this.#text = text;
    void this.#letComputerFire();
  }

  /** The file of a new match. */
  static async open({ rules, name, computer, token, invitation }: Opening): Promise<string> {
    const names = orFail(
      400,
      andThen(parseNames({ p1: name, p2: computer && 'Computer' }), distinct),
    );
    const game = new Game({ rules, names });
    const ledger = {
      version: 1,
      tokens: { p1: hashOf(token) },
      invitation: invitation && hashOf(invitation),
      computer,
      seed: await seatComputer(game, computer),
      score: NO_SCORE,
      rematchAskedBy: [],
      keys: '',
    };
    return formatFile({ game, ledger });
  }

  /** Whether nothing would be cut short if the match left memory now. */
  get isIdle(): boolean {
    return this.watchers.size === 0 && this.#tasks === 0 && !this.#isThinking;
  }

  /** The seat that a token proves. Only hashes are compared, so timing tells nothing of use. */
  seatOf(token: string): PlayerId | undefined {
    const hash = hashOf(token);
    return PLAYERS.find((player) => this.#ledger.tokens[player] === hash);
  }

  /** A `State`, as JSON. */
  state(viewer: PlayerId | null): Promise<string> {
    return this.#inTurn(() => this.#stateFor(viewer));
  }

  record(): Promise<string> {
    return this.#inTurn(() => {
      if (this.#game.phase === 'won') return this.#game.save();
      throw new Problem(
        409,
        'wrong-phase',
        'The record shows both fleets, so it waits for the end.',
      );
    });
  }

  /** Seats the second player under a token; the same token again is the same request. */
  join(invitation: string, name: string | undefined, token: string): Promise<void> {
    return this.#inTurn(async () => {
      const { tokens } = this.#ledger;
      if (hashOf(invitation) !== this.#ledger.invitation) {
        throw new Problem(401, 'bad-invitation', 'That is not the invitation to this match.');
      }
      if (tokens.p2 === hashOf(token)) return;
      if (tokens.p2)
        throw new Problem(409, 'seat-taken', 'Someone has used that invitation already.');

      if (name !== undefined) {
        const { p1 } = this.#game.record().names;
        orFail(400, andThen(parseNames({ p1, p2: name }), distinct));
        this.#game.rename('p2', name);
      }
      await this.#commit(this.#game, { tokens: { ...tokens, p2: hashOf(token) } });
    });
  }

  /** Makes a move, unless its key shows that it has been made. */
  move(player: PlayerId, move: Move, key?: string): Promise<string> {
    return this.#inTurn(async () => {
      const mark = key === undefined ? '' : `${hashOf(player + key).slice(0, KEY_LENGTH)} `;
      if (mark === '' || !this.#ledger.keys.includes(mark)) {
        orFail(409, makeMove(this.#game, player, move));
        const keys = (this.#ledger.keys + mark).slice(-KEPT_KEYS * (KEY_LENGTH + 1));
        await (move.type === 'rematch'
          ? this.#askForRematch(player, keys)
          : this.#commit(this.#game, { keys }));
        void this.#letComputerFire();
      }
      return this.#stateFor(player);
    });
  }

  /** Adds or removes a watcher. The others hear of it only if it changes who is connected. */
  setWatching(watcher: Watcher, isWatching: boolean): void {
    const wasConnected = this.#isConnected(watcher.viewer);
    if (isWatching) this.watchers.add(watcher);
    else this.watchers.delete(watcher);
    const isNews = watcher.viewer !== null && wasConnected !== this.#isConnected(watcher.viewer);
    if (isNews) void this.#inTurn(() => this.#notify(this.watchers));
    else if (isWatching) this.catchUp(watcher);
  }

  /** Offers one watcher the latest state. */
  catchUp(watcher: Watcher): void {
    void this.#inTurn(() => this.#notify([watcher]));
  }

  #inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    this.#tasks++;
    const result = this.#queue.then(task);
    const done = (): void => {
      this.#tasks--;
      this.#views.clear();
    };
    this.#queue = result.then(done, done);
    return result;
  }

  async #commit(game: Game, changes: Partial<Ledger>): Promise<void> {
    const ledger = { ...this.#ledger, ...changes, version: this.#ledger.version + 1 };
    const text = formatFile({ game, ledger });
    try {
      await this.#folder.write(this.#id, text);
    } catch (error) {
      this.#game = orThrow(parseFile(this.#text)).game;
      throw error;
    }
    if (game !== this.#game) for (const watcher of this.watchers) watcher.shotsSent = 0;
    [this.#game, this.#ledger, this.#text] = [game, ledger, text];
    this.#notify(this.watchers);
  }

  async #askForRematch(player: PlayerId, keys: string): Promise<void> {
    const { rematchAskedBy: asked, computer, score } = this.#ledger;
    const rematchAskedBy = PLAYERS.filter((each) => each === player || asked.includes(each));
    if (!computer && rematchAskedBy.length < PLAYERS.length) {
      return this.#commit(this.#game, { keys, rematchAskedBy });
    }
    await this.#folder.write(`${this.#id}-${score.p1 + score.p2 + 1}`, this.#game.save());
    const next = this.#game.rematch();
    const seed = await seatComputer(next, computer);
    return this.#commit(next, {
      keys,
      seed,
      rematchAskedBy: [],
      score: scoreAfter(score, this.#game.winner),
    });
  }

  /** Fires for as long as the turn is the computer's. It thinks outside the queue. */
  async #letComputerFire(): Promise<void> {
    const { computer: level } = this.#ledger;
    if (!level || this.#isThinking) return;
    this.#isThinking = true;
    const nextView = (): State['view'] | undefined => {
      this.#isThinking = this.#game.turn === COMPUTER;
      return this.#isThinking ? this.#game.view(COMPUTER) : undefined;
    };
    for (let view; (view = await this.#inTurn(nextView));) {
      try {
        const target = await think('chooseShot', view, { level, seed: this.#ledger.seed });
        // The person may have resigned meanwhile, and then the shot is refused.
        await this.#inTurn(async () => {
          if (this.#game.fire(COMPUTER, target).ok) await this.#commit(this.#game, {});
        });
      } catch (error) {
        if (!(error instanceof Problem))
          console.error(`The computer could not fire: ${causeOf(error)}`);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  #notify(watchers: Iterable<Watcher>): void {
    for (const watcher of watchers) {
      if (!watcher.hasRoom()) continue;
      watcher.send(this.#stateFor(watcher.viewer, watcher.shotsSent));
      watcher.shotsSent = this.#game.shots.length;
    }
  }

  /** Nothing in a state comes from the fleets, except through the viewer's own view. */
  #stateFor(viewer: PlayerId | null, shotsBefore = 0): string {
    const { version, score, rematchAskedBy, tokens, computer } = this.#ledger;
    const presence = perPlayer((player) => {
      if (this.#isConnected(player) || (computer && player === COMPUTER)) return 'connected';
      return tokens[player] ? 'away' : 'invited';
    });
    const shots = this.#game.shots.slice(shotsBefore);
    const rest: Omit<State, 'view'> = {
      version,
      shots,
      shotsBefore,
      score,
      presence,
      rematchAskedBy,
    };
    const view = this.#views.get(viewer) ?? JSON.stringify(this.#game.view(viewer));
    this.#views.set(viewer, view);
    return `${JSON.stringify(rest).slice(0, -1)},"view":${view}}`;
  }

  #isConnected(player: PlayerId | null): boolean {
    for (const { viewer } of this.watchers) if (viewer === player) return true;
    return false;
  }
}

/** Places the computer's fleet, if it plays, and gives the seed for its shots. */
async function seatComputer(game: Game, level: Level | undefined): Promise<number> {
  // Two seeds, or its shots would betray its fleet.
  const [seed, forShots] = [randomInt(2 ** 47), randomInt(2 ** 47)];
  if (level) game.placeFleet(COMPUTER, await think('chooseFleet', game.rules, { level, seed }));
  return forShots;
}
