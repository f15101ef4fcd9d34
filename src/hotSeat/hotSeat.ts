import { assertEvent, createActor, type Actor } from 'xstate';
import { redrafted } from '../../machines/draft.js';
import { COMPUTER, hotSeatMachine, type SeatEvent, type Standing } from '../../machines/hotSeat.js';
import { Board, boardWithFleet, placeAll } from '../domain/board.js';
import { nameKey } from '../domain/name.js';
import type { PlayerId } from '../domain/player.js';
import { createRandom } from '../domain/random.js';
import { andThen, BattleshipError, ok, orThrow, refuse, type Result } from '../domain/result.js';
import { Game } from '../game/game.js';
import type { GameOptions } from '../game/options.js';
import { blame, formatRecord, parseRecord } from '../game/record.js';
import type { View } from '../domain/view.js';
import { chooseShot, type Level } from '../opponent/index.js';
import { parseMeta, type Meta } from './meta.js';
import { Observable } from './observable.js';
import { screenOf, type Screen } from './screen.js';

/** An event of the hot-seat machine, or a request for a random layout, which is drawn outside it. */
export type Command = SeatEvent | { type: 'RANDOMISE' };

/** How a sitting begins; a seed makes its random fleets and the computer's shots repeatable. */
export type HotSeatOptions = GameOptions & { computer?: Level; seed?: number };

/** How long an adapter waits before `LET_COMPUTER_FIRE`, so that a person can follow the shots. */
export const COMPUTER_PAUSE_MS = 900;

const SEEDS = 2 ** 32;

/** Joins the hot-seat machine to a `Game`, and is all that the terminal and the browser talk to. */
export class HotSeat extends Observable<Screen> {
  readonly #actor: Actor<typeof hotSeatMachine>;
  #meta: Meta;
  #seed: number;
  #layoutsDrawn = { p1: 0, p2: 0 };
  #game: Game;
  #screen: Screen;
  #verdict: Result<unknown> = ok(undefined);
  /** The draft before a ship was picked up, which is what is saved until it is put down. */
  #settledDraft: Board | undefined;

  private constructor(game: Game, meta: Meta, resumedDraft?: Board) {
    super();
    this.#meta = meta;
    this.#seed = meta.seed ?? Math.random();
    this.#game = this.#withComputerFleet(game);

    const machine = hotSeatMachine.provide({
      actions: {
        commitFleet: ({ context: { player, draft } }) =>
          this.#report(this.#game.placeFleet(player, Board.placements(draft))),
        fire: ({ event }) => {
          assertEvent(event, 'FIRE');
          this.#report(this.#game.fire(event.player, event.target));
        },
        fireForComputer: () => {
          const options = { level: meta.computer, seed: this.#seed };
          this.#report(this.#game.fire(COMPUTER, chooseShot(this.#game.view(COMPUTER), options)));
        },
        startRematch: () => {
          this.#reseed();
          this.#game = this.#withComputerFleet(this.#game.rematch());
          this.#report(ok(undefined));
        },
      },
    });
    const standing = standingOf(game);
    const input = {
      ...standing,
      draft: resumedDraft ?? standing.draft,
      hasComputer: meta.computer !== undefined,
      isResumed: resumedDraft !== undefined,
    };
    this.#actor = createActor(machine, { input }).start();
    this.#screen = screenOf(this.#actor.getSnapshot(), game);
  }

  /** Begins a match, or says why its rules or names cannot work. */
  static start({ computer, seed, names, ...options }: HotSeatOptions): Result<HotSeat> {
    try {
      const p2 = names?.p2 ?? (computer && 'Computer');
      const game = new Game({ ...options, names: { ...names, p2 } });
      const { players } = game.view();
      return nameKey(players.p1.name) === nameKey(players.p2.name)
        ? refuse(
            'invalid-rules',
            `Both players are called ${players.p1.name}; give one another name.`,
          )
        : ok(new HotSeat(game, { computer, seed }));
    } catch (error) {
      if (error instanceof BattleshipError) return refuse(error.code, error.message);
      throw error;
    }
  }

  /** Goes on from a record, behind a curtain if a fleet would otherwise show. */
  static resume(text: string, inspect?: GameOptions['inspect']): Result<HotSeat> {
    const record = parseRecord(text);
    if (!record.ok) return record;
    const meta = parseMeta(record.value);
    if (!meta.ok) return meta;
    const game = Game.load(text, { inspect });
    if (!game.ok) return game;

    const placed = meta.value.draft ?? Board.placements(standingOf(game.value).draft);
    const draft = blame('meta.draft', placeAll(Board.create(game.value.rules), placed));
    return draft.ok ? ok(new HotSeat(game.value, meta.value, draft.value)) : draft;
  }

  /** What may be shown now. */
  getSnapshot(): Screen {
    return this.#screen;
  }

  /** Carries a command out, or says why not. */
  send(command: Command): Result<unknown> {
    const event = command.type === 'RANDOMISE' ? this.#randomArrangement() : ok(command);
    if (!event.ok) return event;
    const before = this.#actor.getSnapshot();
    if (!before.can(event.value)) return this.check(event.value);

    this.#settledDraft = command.type === 'PICK_UP' ? before.context.draft : undefined;
    this.#verdict = ok(undefined);
    this.#actor.send(event.value);
    const verdict = this.#verdict;
    if (this.#actor.getSnapshot() !== before) {
      this.#screen = screenOf(this.#actor.getSnapshot(), this.#game);
      this.notify();
    }
    return verdict;
  }

  /** Whether an event would be accepted, and if not, why. */
  check(event: SeatEvent): Result<unknown> {
    const screen = this.#screen;
    if (screen.kind === 'aiming' && event.type === 'FIRE') {
      return this.#game.checkFire(event.player, event.target);
    }
    if (this.#actor.getSnapshot().can(event)) return ok(undefined);
    if (screen.kind === 'placing') {
      const { draft } = screen;
      if (event.type === 'READY') return boardWithFleet(draft.rules, Board.placements(draft));
      if (event.type === 'PLACE' || event.type === 'PICK_UP' || event.type === 'ARRANGE') {
        return redrafted(draft, event);
      }
    }
    return refuse('wrong-phase', 'That cannot be done just now.');
  }

  /** The match's record, with the unfinished fleet and the opponent as its `meta`. */
  save(): string {
    const placed = Board.placements(this.#settledDraft ?? this.#actor.getSnapshot().context.draft);
    const meta = { ...this.#meta, draft: placed.length > 0 ? placed : undefined };
    const isNeeded = Object.values(meta).some((field) => field !== undefined);
    return formatRecord({ ...this.#game.record(), meta: isNeeded ? meta : undefined });
  }

  /** What both players could see after that many shots. */
  replay(shots: number): View {
    return this.#game.replay(shots).view();
  }

  #report(verdict: Result<unknown>): void {
    this.#verdict = verdict;
    if (verdict.ok) this.#actor.send({ type: 'MOVED', standing: standingOf(this.#game) });
  }

  /** Completes the draft at random, or draws a complete one afresh. */
  #randomArrangement(): Result<SeatEvent> {
    const { draft, player } = this.#actor.getSnapshot().context;
    const kept = Board.isReady(draft) ? Board.create(draft.rules) : draft;
    return andThen(Board.placeRandomly(kept, this.#layoutSeed(player)), (board) =>
      ok({ type: 'ARRANGE', placements: Board.placements(board) }),
    );
  }

  #withComputerFleet(game: Game): Game {
    if (this.#meta.computer && !game.view().players[COMPUTER].ready) {
      const board = orThrow(
        Board.placeRandomly(Board.create(game.rules), this.#layoutSeed(COMPUTER)),
      );
      game.placeFleet(COMPUTER, Board.placements(board));
    }
    return game;
  }

  /** Gives a rematch a seed of its own, or the computer would open with the same shots again. */
  #reseed(): void {
    this.#seed = createRandom(this.#seed)(SEEDS);
    this.#layoutsDrawn = { p1: 0, p2: 0 };
    if (this.#meta.seed !== undefined) this.#meta = { ...this.#meta, seed: this.#seed };
  }

  #layoutSeed(player: PlayerId): number {
    return createRandom(this.#seed, Number(player === 'p2'), this.#layoutsDrawn[player]++)(SEEDS);
  }
}

function standingOf(game: Game): Standing {
  const { phase, turn, winner, rules } = game;
  const { boards } = game.snapshot.context;
  const player = turn ?? winner ?? (Board.isReady(boards.p1) ? 'p2' : 'p1');
  return { phase, player, draft: phase === 'setup' ? boards[player] : Board.create(rules) };
}
