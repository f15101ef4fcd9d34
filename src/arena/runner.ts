import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { eventOf } from '../../machines/move.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import { deriveSeed } from '../domain/random.js';
import { known, orThrow, refuse } from '../domain/result.js';
import { Game } from '../game/game.js';
import { formatRecord } from '../game/record.js';
import { chooseMove } from '../opponent/choose.js';
import type { Fault, Forfeit } from '../referee/forfeit.js';
import { Bot } from './bot.js';
import { fileName, type Pairing, type Settings } from './settings.js';

/** Why the loser forfeited, as a record's `meta` holds it. */
type Forfeiture = { readonly forfeit: Forfeit; readonly fault: Fault };

/** How a game ended. */
export type GameResult = Pairing &
  Partial<Forfeiture> & {
    readonly winner: PlayerId;
    /** The winner's shots, if they sank the whole fleet. */
    readonly shots?: number;
    /** The same for two games only if every move is. */
    readonly hash: number;
    readonly record?: string;
  };

const LONGEST_LINE = 1000;

/** Runs one game after another. It keeps a process for each command, until that forfeits. */
export class GameRunner {
  readonly #settings: Settings;
  readonly #tellGroups: (groups: number[]) => void;
  readonly #bots = new Map<number, Bot>();

  /** `tellGroups` hears which process groups are the bots', whenever that changes. */
  constructor(settings: Settings, tellGroups: (groups: number[]) => void) {
    this.#settings = settings;
    this.#tellGroups = tellGroups;
  }

  /** Plays a game. Each has fleets of its own, since a bot sees both fleets at the end. */
  async play(pairing: Pairing): Promise<GameResult> {
    const { entrants, rules, records } = this.#settings;
    const first = PLAYERS[pairing.round % 2];
    const names = perPlayer((player) => entrants[pairing.seats[player]].name);
    const game = new Game({ rules, names, first });

    let meta: Forfeiture | undefined;
    const asked: PlayerId[] = [];
    for (const player of [first, opponentOf(first)]) {
      if (game.winner) break;
      asked.push(player);
      this.#seat(pairing, player);
      meta = await this.#move(game, pairing, player);
    }
    while (game.turn) meta = await this.#move(game, pairing, game.turn);
    for (const player of asked) {
      this.#bots
        .get(pairing.seats[player])
        ?.tellEnd({ view: game.view(player), shots: game.shots });
    }

    const record = game.record();
    const winner = game.winner ?? first;
    const moves = JSON.stringify([first, record.fleets, record.shots, record.resigned]);
    return {
      ...pairing,
      ...meta,
      winner,
      shots: record.resigned ? undefined : game.shots.filter(({ by }) => by === winner).length,
      hash: createHash('sha256').update(moves).digest().readUIntBE(0, 6),
      record: records === undefined ? undefined : formatRecord({ ...record, meta }),
    };
  }

  /** Gives every bot a moment to end by itself. */
  async finish(): Promise<void> {
    await Promise.all([...this.#bots.values()].map((bot) => bot.finish()));
  }

  /** Kills every bot at once. */
  kill(): void {
    for (const bot of this.#bots.values()) bot.kill();
  }

  /** Starts a player's command unless it is running, and begins its log of this game. */
  #seat(pairing: Pairing, player: PlayerId): void {
    const { entrants, logs } = this.#settings;
    const index = pairing.seats[player];
    const entrant = entrants[index];
    if ('level' in entrant) return;
    if (!this.#bots.has(index)) {
      this.#bots.set(index, new Bot(entrant.command, this.#settings));
      this.#noteGroups();
    }
    this.#bots.get(index)?.logTo(logs && join(logs, fileName(this.#settings, pairing, player)));
  }

  async #move(
    game: Game,
    { seats, round }: Pairing,
    player: PlayerId,
  ): Promise<Forfeiture | undefined> {
    const entrant = this.#settings.entrants[seats[player]];
    const view = game.view(player);
    if ('level' in entrant) {
      const keys = [
        seats[player],
        seats[opponentOf(player)],
        round,
        Number(view.phase === 'setup'),
      ];
      const seed = deriveSeed(this.#settings.seed, ...keys);
      orThrow(game.play(eventOf(player, chooseMove(view, { level: entrant.level, seed }))));
      return undefined;
    }

    const bot = known(this.#bots.get(seats[player]) ?? null);
    let answer = await bot.ask({ view, shots: game.shots });
    if ('move' in answer) {
      const made =
        answer.move.type === 'rematch'
          ? refuse('wrong-phase', 'The arena begins each match itself.')
          : game.play(eventOf(player, answer.move));
      if (made.ok) return undefined;
      answer = { reason: 'illegal', cause: made.error.message, line: answer.line };
    }
    game.resign(player);
    const errors = (await bot.dismiss(answer)).trimEnd() || undefined;
    this.#bots.delete(seats[player]);
    this.#noteGroups();
    const { reason, cause, line } = answer;
    return { forfeit: reason, fault: { cause, line: line?.slice(0, LONGEST_LINE), errors } };
  }

  #noteGroups(): void {
    this.#tellGroups([...this.#bots.values()].flatMap(({ group }) => group ?? []));
  }
}
