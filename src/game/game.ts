import { createActor, toObserver, type Actor, type InspectionEvent } from 'xstate';
import { matchMachine, stageOf, type MatchSnapshot } from '../../machines/match.js';
import { checkMove } from '../../machines/matchChecks.js';
import { shotsDue, winnerOf, type MatchEvent } from '../../machines/matchContext.js';
import type { MatchRecord } from '../../machines/record.js';
import { phaseOf, turnOf, viewOf } from '../../machines/view.js';
import { Board, unfiredCells } from '../domain/board.js';
import { formatCell, parseCell, type Coordinate, type Target } from '../domain/coordinate.js';
import { instead, isWhole } from '../domain/input.js';
import { parseName } from '../domain/name.js';
import { parsePlacement, parsePlacements, type Placement } from '../domain/placement.js';
import {
  opponentOf,
  parsePlayer,
  perPlayer,
  PLAYERS,
  type Names,
  type PlayerId,
} from '../domain/player.js';
import { andThen, BattleshipError, ok, orThrow, type Result } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import type { Shot } from '../domain/shot.js';
import type { Phase, View } from '../domain/view.js';
import { parseTargets } from '../domain/volley.js';
import { parseOptions, parseSeed, type GameOptions } from './options.js';
import { Outbox } from './outbox.js';
import { blame, formatRecord, parseRecord } from './record.js';

/** An accepted move, told so that both players may hear it. */
export type GameEvent =
  | { type: 'placed'; player: PlayerId }
  | { type: 'removed'; player: PlayerId }
  | { type: 'fired'; shot: Shot }
  | { type: 'resigned'; player: PlayerId };

/** One match: it sends moves to the match machine, and explains the ones that are refused. */
export class Game {
  readonly #actor: Actor<typeof matchMachine>;
  readonly #inspect: GameOptions['inspect'];
  readonly #outbox = new Outbox();
  readonly #listeners = new Set<(event: GameEvent) => void>();
  readonly #shots: Shot[] = [];
  #names: Names;
  #sharedShots: readonly Shot[] | undefined;

  /** Throws a `BattleshipError` if the options cannot work. */
  constructor(options?: GameOptions) {
    const { rules, names, first, inspect } = orThrow(parseOptions(options));
    this.#names = names;
    this.#inspect = inspect;

    const inspector = inspect && toObserver(inspect);
    this.#actor = createActor(matchMachine, {
      input: { rules, first },
      inspect:
        inspector && ((event: InspectionEvent) => this.#outbox.post(() => inspector.next?.(event))),
    }).start();
    this.#outbox.deliver();
  }

  /** Starts a match, or says why its options cannot work. */
  static create(options?: GameOptions): Result<Game> {
    return andThen(parseOptions(options), (checked) => ok(new Game(checked)));
  }

  /** Opens a saved match by refereeing every move in it again. */
  static load(text: string, options?: Pick<GameOptions, 'inspect'>): Result<Game> {
    return andThen(parseRecord(text), (record) => Game.fromRecord(record, options?.inspect));
  }

  /** @internal Vue makes no proxy of an object with a tag of its own, and a proxy could not reach the private fields. */
  get [Symbol.toStringTag](): string {
    return 'Game';
  }

  /** The complete, frozen rules. */
  get rules(): Rules {
    return this.snapshot.context.rules;
  }

  /** How far the match has come. */
  get phase(): Phase {
    return phaseOf(this.snapshot);
  }

  /** The player to fire, while the match is in progress. */
  get turn(): PlayerId | null {
    return turnOf(this.snapshot);
  }

  /** The winner, once there is one. */
  get winner(): PlayerId | null {
    return this.phase === 'won' ? winnerOf(this.snapshot.context) : null;
  }

  /** Every accepted shot in order, frozen. */
  get shots(): readonly Shot[] {
    return (this.#sharedShots ??= Object.freeze(this.#shots.slice()));
  }

  /** The machine's own state, which holds both fleets: for trusted callers. */
  get snapshot(): MatchSnapshot {
    return this.#actor.getSnapshot();
  }

  /** Places one ship; the last ship of the second fleet starts the battle. */
  place(player: PlayerId, placement: Placement): Result<void> {
    const event = this.#placeEvent(player, placement);
    return this.#move('PLACE', player, event, 'placed');
  }

  /** Replaces whatever the player had placed with a whole fleet, all or nothing. */
  placeFleet(player: PlayerId, placements: readonly Placement[]): Result<void> {
    return this.#placeFleet(player, parsePlacements(this.rules, placements));
  }

  /** Places the player's remaining ships at random; a seed makes the layout repeatable. */
  placeRandomly(player: PlayerId, options?: { seed?: number }): Result<void> {
    const { boards } = this.snapshot.context;
    const board = andThen(parsePlayer(player), (known) =>
      andThen(parseSeed(options), (seed) => Board.placeRandomly(boards[known], seed)),
    );
    return this.#placeFleet(player, board.ok ? ok(Board.placements(board.value)) : board);
  }

  /** Takes a ship off the board again. */
  remove(player: PlayerId, ship: string): Result<void> {
    return this.#move('REMOVE', player, ok({ type: 'REMOVE', player, ship }), 'removed');
  }

  /** Fires at the other player's board. */
  fire(player: PlayerId, target: Target): Result<Shot> {
    const verdict = this.#send('FIRE', player, this.#fireEvent(player, target));
    return this.#finish(
      verdict.ok ? ok(this.#note(this.snapshot.context.lastShot as Shot)) : verdict,
    );
  }

  /** Fires all the shots that are due, or none. Under any turn rule but the volley, one is due. */
  fireVolley(player: PlayerId, targets: readonly Target[]): Result<Shot[]> {
    const event = andThen(parseTargets(this.rules, targets), (cells) =>
      ok({ type: 'FIRE_VOLLEY', player, targets: cells } as const),
    );
    const verdict = this.#send('FIRE_VOLLEY', player, event);
    const { lastShot, lastVolley = [lastShot as Shot] } = this.snapshot.context;
    return this.#finish(verdict.ok ? ok(lastVolley.map((shot) => this.#note(shot))) : verdict);
  }

  /** Gives the match to the other player, in setup or in battle, on either turn. */
  resign(player: PlayerId): Result<void> {
    return this.#move('RESIGN', player, ok({ type: 'RESIGN', player }), 'resigned');
  }

  /** Changes a player's name, at any time. It is not a move, so no listener hears of it. */
  rename(player: PlayerId, name: string): Result<void> {
    const checked = andThen(parsePlayer(player), () => parseName(name, 'player'));
    if (!checked.ok) return checked;
    this.#names = { ...this.#names, [player]: checked.value };
    return ok(undefined);
  }

  /** Whether `place` would accept this, without placing it. */
  checkPlace(player: PlayerId, placement: Placement): Result<void> {
    return this.#check('PLACE', player, this.#placeEvent(player, placement));
  }

  /** Whether `fire` would accept this, without firing and without giving the outcome away. */
  checkFire(player: PlayerId, target: Target): Result<void> {
    return this.#check('FIRE', player, this.#fireEvent(player, target));
  }

  /** The legal shots of the player to move, row by row. */
  targets(): readonly Coordinate[] {
    const { turn } = this;
    return turn ? unfiredCells(this.snapshot.context.boards[opponentOf(turn)]) : [];
  }

  /** What a player may see; for anyone else, what both players may see. */
  view(viewer?: PlayerId | null): View {
    return viewOf(this.snapshot, viewer, this.#names);
  }

  /** Calls the listener after each accepted move, until the returned function is called. */
  subscribe(listener: (event: GameEvent) => void): () => void {
    const subscription = (event: GameEvent): void => {
      if (this.#listeners.has(subscription)) listener(event);
    };
    this.#listeners.add(subscription);
    return () => {
      this.#listeners.delete(subscription);
    };
  }

  /** The match as a JSON record, in any phase. */
  save(): string {
    return formatRecord(this.record());
  }

  /** @internal The match's moves so far, for the layers above to write with their own `meta`. */
  record(): MatchRecord {
    const { rules, first, boards, resigned } = this.snapshot.context;
    return {
      rules,
      names: this.#names,
      first,
      fleets: perPlayer((player) => Board.placements(boards[player])),
      shots: this.#shots.map((shot) => formatCell(rules, shot.at)),
      resigned,
    };
  }

  /** A new `Game`, as this one stood after that many shots, rounded down to a whole volley. */
  replay(shots: number): Game {
    const record = this.record();
    const total = record.shots.length;
    if (!isWhole(shots) || shots < 0 || shots > total) {
      throw new BattleshipError(
        'out-of-bounds',
        `A replay of this match takes 0 to ${total} shots, ${instead(shots)}.`,
      );
    }
    if (shots === total) return orThrow(Game.fromRecord(record));
    const { by } = this.#shots[shots];
    const isVolley = record.rules.turn === 'volley';
    const end = isVolley
      ? this.#shots.slice(0, shots).findLastIndex((shot) => shot.by !== by) + 1
      : shots;
    return orThrow(
      Game.fromRecord({ ...record, shots: record.shots.slice(0, end), resigned: undefined }),
    );
  }

  /** A new `Game` with the same rules, names and inspector, in which the loser fires first. */
  rematch(): Game {
    const { rules, winner } = this;
    const first = winner ? opponentOf(winner) : this.snapshot.context.first;
    return Game.#withNames(this.#names, { rules, first, inspect: this.#inspect });
  }

  /** A match under names already in use, which stand even if a new match would refuse them. */
  static #withNames(names: Names, options: GameOptions): Game {
    const game = new Game(options);
    game.#names = names;
    return game;
  }

  /** @internal Plays a record's moves on a new `Game`, refusing the first that is illegal. */
  static fromRecord(record: MatchRecord, inspect?: GameOptions['inspect']): Result<Game> {
    const { rules, names, first, fleets, shots, resigned } = record;
    const game = Game.#withNames(names, { rules, first, inspect });
    for (const player of PLAYERS) {
      for (const placement of fleets[player]) {
        const placed = game.place(player, placement);
        if (!placed.ok) return blame(`fleets.${player}`, placed);
      }
    }
    for (let done = 0; done < shots.length; done = game.#shots.length) {
      const due = shotsDue(game.snapshot.context) || 1;
      const targets = shots.slice(done, done + due);
      const player = game.turn ?? first;
      const fired = due === 1 ? game.fire(player, targets[0]) : game.fireVolley(player, targets);
      if (!fired.ok)
        return blame(`${due === 1 ? 'shot' : 'the volley from shot'} ${done + 1}`, fired);
    }
    return resigned ? andThen(blame('resigned', game.resign(resigned)), () => ok(game)) : ok(game);
  }

  // A caller's arguments are read once, into an event of plain data, so that nothing the caller
  // holds can reach the machine.

  #placeEvent(player: PlayerId, where: unknown): Result<MatchEvent> {
    const placement = parsePlacement(this.rules, where);
    return placement.ok ? ok({ type: 'PLACE', player, placement: placement.value }) : placement;
  }

  #fireEvent(player: PlayerId, where: unknown): Result<MatchEvent> {
    const target = parseCell(this.rules, where);
    return target.ok ? ok({ type: 'FIRE', player, target: target.value }) : target;
  }

  #placeFleet(player: PlayerId, fleet: Result<Placement[]>): Result<void> {
    const event = andThen(fleet, (placements) =>
      ok({ type: 'PLACE_FLEET', player, placements } as const),
    );
    return this.#move('PLACE_FLEET', player, event, 'placed');
  }

  #move(
    type: MatchEvent['type'],
    player: PlayerId,
    event: Result<MatchEvent>,
    news: 'placed' | 'removed' | 'resigned',
  ): Result<void> {
    const verdict = this.#send(type, player, event);
    if (verdict.ok) this.#announce({ type: news, player });
    return this.#finish(verdict);
  }

  /** Offers a move to the machine, which ignores an illegal one; the checks then say why. */
  #send(type: MatchEvent['type'], player: PlayerId, event: Result<MatchEvent>): Result<void> {
    const { context, status } = this.snapshot;
    if (event.ok && status === 'active') this.#actor.send(event.value);
    return this.snapshot.context === context ? this.#check(type, player, event) : ok(undefined);
  }

  #check(type: MatchEvent['type'], player: PlayerId, event: Result<MatchEvent>): Result<void> {
    const { snapshot } = this;
    const stage = stageOf(snapshot);
    return checkMove({ context: snapshot.context, stage, names: this.#names, type, player, event });
  }

  #note(shot: Shot): Shot {
    Object.freeze(shot.at);
    this.#shots.push(Object.freeze(shot));
    this.#sharedShots = undefined;
    this.#announce({ type: 'fired', shot });
    return shot;
  }

  #announce(event: GameEvent): void {
    for (const listener of this.#listeners) this.#outbox.post(() => listener({ ...event }));
  }

  #finish<T>(result: Result<T>): Result<T> {
    this.#outbox.deliver();
    return result;
  }
}
