import { createActor, toObserver, type Actor, type InspectionEvent } from 'xstate';
import { matchMachine, type MatchSnapshot } from '../../machines/match.js';
import { checkMove, refusalOf } from '../../machines/matchChecks.js';
import {
  shotsFired,
  winnerOf,
  type MatchContext,
  type MatchEvent,
} from '../../machines/matchContext.js';
import {
  eventsOf,
  firstInRematch,
  recordOf,
  type MatchRecord,
  type Turn,
} from '../../machines/record.js';
import { phaseOf, turnOf, viewOf } from '../../machines/view.js';
import { Board } from '../domain/board.js';
import { formatCell, parseCell, type Coordinate, type Target } from '../domain/coordinate.js';
import { instead, isWhole } from '../domain/input.js';
import { parseName } from '../domain/name.js';
import { parsePlacement, parsePlacements, type Placement } from '../domain/placement.js';
import { opponentOf, parsePlayer, type Names, type PlayerId } from '../domain/player.js';
import { andThen, BattleshipError, ok, orThrow, type Result } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import { shotsDue, type Shot } from '../domain/shot.js';
import type { Phase, View } from '../domain/view.js';
import { parseTargets } from '../domain/volley.js';
import { parseGameOptions, parseSeed, type GameOptions } from './options.js';
import { Outbox } from './outbox.js';
import { blame, formatRecord, parseRecord } from './record.js';

/** An accepted move, told so that both players may hear it. */
export type GameEvent =
  | { type: 'placed'; player: PlayerId }
  | { type: 'removed'; player: PlayerId }
  | { type: 'fired'; shot: Shot }
  | { type: 'resigned'; player: PlayerId };

const NEWS = {
  PLACE: 'placed',
  PLACE_FLEET: 'placed',
  REMOVE: 'removed',
  RESIGN: 'resigned',
} as const;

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
    const { rules, names, first, inspect } = orThrow(parseGameOptions(options));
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
    return andThen(parseGameOptions(options), (checked) => ok(new Game(checked)));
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
    return withoutShots(this.play({ type: 'PLACE', player, placement }));
  }

  /** Replaces whatever the player had placed with a whole fleet, all or nothing. */
  placeFleet(player: PlayerId, placements: readonly Placement[]): Result<void> {
    return withoutShots(this.play({ type: 'PLACE_FLEET', player, placements }));
  }

  /** Places the player's remaining ships at random; a seed makes the layout repeatable. */
  placeRandomly(player: PlayerId, options?: { seed?: number }): Result<void> {
    const { boards } = this.snapshot.context;
    const board = andThen(parsePlayer(player), (known) =>
      andThen(parseSeed(options), (seed) => Board.placeRandomly(boards[known], seed)),
    );
    return board.ok
      ? this.placeFleet(player, Board.placements(board.value))
      : checkMove(
          this.snapshot,
          this.#names,
          { type: 'PLACE_FLEET', player, placements: [] },
          board,
        );
  }

  /** Takes a ship off the board again. */
  remove(player: PlayerId, ship: string): Result<void> {
    return withoutShots(this.play({ type: 'REMOVE', player, ship }));
  }

  /** Fires at the other player's board. */
  fire(player: PlayerId, target: Target): Result<Shot> {
    return andThen(this.play({ type: 'FIRE', player, target }), (shots) => ok(shots[0]));
  }

  /** Fires all the shots that are due, or none. Under any turn rule but the volley, one is due. */
  fireVolley(player: PlayerId, targets: readonly Target[]): Result<Shot[]> {
    return this.play({ type: 'FIRE_VOLLEY', player, targets });
  }

  /** Gives the match to the other player, in setup or in battle, on either turn. */
  resign(player: PlayerId): Result<void> {
    return withoutShots(this.play({ type: 'RESIGN', player }));
  }

  /** @internal Offers a move to the match, and gives its shots. The match ignores an illegal one, and the checks say why. */
  play(event: MatchEvent): Result<Shot[]> {
    const before = this.snapshot;
    const copy = copyEvent(this.rules, event);
    if (copy.ok && before.status === 'active') this.#actor.send(copy.value);
    const { context } = this.snapshot;
    const result =
      context === before.context
        ? refusalOf(before, this.#names, event, copy)
        : ok(this.#announce(event, context));
    this.#outbox.deliver();
    return result;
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
    return this.#check({ type: 'PLACE', player, placement });
  }

  /** Whether `fire` would accept this, without firing and without giving the outcome away. */
  checkFire(player: PlayerId, target: Target): Result<void> {
    return this.#check({ type: 'FIRE', player, target });
  }

  /** The legal shots of the player to move, row by row. */
  targets(): readonly Coordinate[] {
    const { turn } = this;
    return turn ? Board.targets(this.snapshot.context.boards[opponentOf(turn)]) : [];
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
    const cells = this.#shots.map(({ at }) => formatCell(this.rules, at));
    return recordOf(this.snapshot, this.#names, cells);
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
    const first = firstInRematch(this.snapshot);
    return Game.#withNames(this.#names, { rules: this.rules, first, inspect: this.#inspect });
  }

  /** A match under names already in use, which stand even if a new match would refuse them. */
  static #withNames(names: Names, options: GameOptions): Game {
    const game = new Game(options);
    game.#names = names;
    return game;
  }

  /** @internal Plays a record's moves on a new `Game`, refusing the first that is illegal. */
  static fromRecord(record: MatchRecord, inspect?: GameOptions['inspect']): Result<Game> {
    const { rules, names, first } = record;
    const game = Game.#withNames(names, { rules, first, inspect });
    const turnNow = (): Turn => ({
      player: game.turn ?? first,
      due: shotsDue(game.snapshot.context),
    });
    for (const event of eventsOf(record, turnNow)) {
      const played = game.play(event);
      if (!played.ok) return blame<Game>(partOf(event, game.#shots.length), played);
    }
    return ok(game);
  }

  #check(event: MatchEvent): Result<void> {
    return checkMove(this.snapshot, this.#names, event, copyEvent(this.rules, event));
  }

  /** Notes the shots of an accepted move, and has the listeners told of it. */
  #announce(event: MatchEvent, context: MatchContext): Shot[] {
    const shots = shotsFired(context, event).slice();
    for (const shot of shots) {
      Object.freeze(shot.at);
      this.#shots.push(Object.freeze(shot));
      this.#sharedShots = undefined;
      this.#post({ type: 'fired', shot });
    }
    if (event.type !== 'FIRE' && event.type !== 'FIRE_VOLLEY') {
      this.#post({ type: NEWS[event.type], player: event.player });
    }
    return shots;
  }

  #post(event: GameEvent): void {
    for (const listener of this.#listeners) this.#outbox.post(() => listener({ ...event }));
  }
}

/** Reads a caller's arguments once, into plain data, so that nothing the caller holds can reach the machine. */
function copyEvent(rules: Rules, event: MatchEvent): Result<MatchEvent> {
  switch (event.type) {
    case 'PLACE':
      return andThen(parsePlacement(rules, event.placement), (placement) =>
        ok({ ...event, placement }),
      );
    case 'PLACE_FLEET':
      return andThen(parsePlacements(rules, event.placements), (placements) =>
        ok({ ...event, placements }),
      );
    case 'FIRE':
      return andThen(parseCell(rules, event.target), (target) =>
        ok({ type: 'FIRE', player: event.player, target }),
      );
    case 'FIRE_VOLLEY':
      return andThen(parseTargets(rules, event.targets), (targets) => ok({ ...event, targets }));
    default:
      return ok(event);
  }
}

function withoutShots(result: Result<Shot[]>): Result<void> {
  return result.ok ? ok(undefined) : result;
}

/** The part of a record that an event comes from, after so many shots. */
function partOf(event: MatchEvent, shots: number): string {
  if (event.type === 'FIRE') return `shot ${shots + 1}`;
  if (event.type === 'FIRE_VOLLEY') return `the volley from shot ${shots + 1}`;
  return event.type === 'RESIGN' ? 'resigned' : `fleets.${event.player}`;
}
