import { eventOf } from '../../machines/move.js';
import type { Level } from '../../machines/play/seats.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import { deriveSeed } from '../domain/random.js';
import { orThrow, refuse } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import { Game } from '../game/game.js';
import { formatRecord } from '../game/record.js';
import { chooseMove } from '../opponent/choose.js';
import { Bot, type Fault } from './bot.js';

/** A built-in level, or a command. */
export type Entrant = { readonly name: string } & (
  { readonly level: Level } | { readonly command: string }
);

/** What all the games of a contest share. */
export type Settings = {
  readonly entrants: readonly Entrant[];
  readonly rules: Rules;
  readonly moveTime: number;
  readonly seed: number;
  readonly keepsRecords: boolean;
};

/** One game: which two entrants play it, by their index, and how many they have played before. */
export type Pairing = {
  readonly seats: Readonly<Record<PlayerId, number>>;
  readonly round: number;
};

/** How a game ended. */
export type GameResult = Pairing & {
  readonly winner: PlayerId;
  /** The winner's shots, if they sank the whole fleet. */
  readonly shots?: number;
  /** What the loser did, if they forfeited. */
  readonly fault?: Fault;
  readonly record?: string;
};

/** Referees one game after another. It keeps a process for each command, until that forfeits. */
export class GameRunner {
  readonly #settings: Settings;
  readonly #bots = new Map<number, Bot>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Plays a game. Each has fleets of its own, since a bot sees both fleets at the end. */
  async play(pairing: Pairing): Promise<GameResult> {
    const { entrants, rules, keepsRecords } = this.#settings;
    const first = PLAYERS[pairing.round % 2];
    const names = perPlayer((player) => entrants[pairing.seats[player]].name);
    const game = new Game({ rules, names, first });

    let fault: Fault | undefined;
    for (const player of [first, opponentOf(first)]) {
      if (!game.winner) fault = await this.#move(game, pairing, player);
    }
    while (game.turn) fault = await this.#move(game, pairing, game.turn);
    for (const player of PLAYERS) {
      this.#bots.get(pairing.seats[player])?.tell({ view: game.view(player), shots: game.shots });
    }

    const record = game.record();
    const winner = game.winner ?? first;
    const meta = fault && { forfeit: fault.reason };
    return {
      ...pairing,
      winner,
      shots: record.resigned ? undefined : game.shots.filter(({ by }) => by === winner).length,
      fault,
      record: keepsRecords ? formatRecord({ ...record, meta }) : undefined,
    };
  }

  /** Kills every bot. */
  close(): void {
    for (const bot of this.#bots.values()) bot.kill();
  }

  async #move(game: Game, { seats, round }: Pairing, player: PlayerId): Promise<Fault | undefined> {
    const { entrants, moveTime } = this.#settings;
    const entrant = entrants[seats[player]];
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

    const bot = this.#bots.get(seats[player]) ?? new Bot(entrant.command);
    this.#bots.set(seats[player], bot);
    let answer = await bot.ask({ view, shots: game.shots }, moveTime);
    if ('move' in answer) {
      const made =
        answer.move.type === 'rematch'
          ? refuse('wrong-phase', 'The arena begins each match itself.')
          : game.play(eventOf(player, answer.move));
      if (made.ok) return undefined;
      answer = { reason: 'illegal', cause: made.error.message, line: answer.line };
    }
    game.resign(player);
    const errors = await bot.stop();
    this.#bots.delete(seats[player]);
    return { ...answer, errors };
  }
}
