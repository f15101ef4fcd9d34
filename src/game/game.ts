import { createActor, toObserver, type Actor, type InspectionEvent } from 'xstate';
import { matchMachine, type MatchEvent, type MatchSnapshot } from '../../machines/match.js';
import type { SetupEvent } from '../../machines/matchContext.js';
import { Board, unfiredCells } from '../domain/board.js';
import { Coordinate, type Target } from '../domain/coordinate.js';
import { isWhole, quote } from '../domain/input.js';
import { opponentOf, parsePlayer, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import type { Placement } from '../domain/placement.js';
import { BattleshipError, ok, orThrow, type Result } from '../domain/result.js';
import { Rules } from '../domain/rules.js';
import type { Shot } from '../domain/shot.js';
import { explainSetup, explainShot } from './explain.js';
import { parseNames, type Names } from './names.js';
import { assertOptions, type GameOptions } from './options.js';
import { Outbox } from './outbox.js';
import { blame, formatRecord, parseRecord, type MatchRecord } from './record.js';
import { placeEvent, placeFleetEvent, randomFleetEvent, removeEvent } from './setupEvents.js';
import { phaseOf, turnOf, winnerOf, type Phase } from './standing.js';
import { viewOf, type View } from './view.js';

/** An accepted move, told so that both players may hear it. */
export type GameEvent =
  | { type: 'placed'; player: PlayerId }
  | { type: 'removed'; player: PlayerId }
  | { type: 'fired'; shot: Shot };

/** One match: it sends moves to the match machine, and explains the ones that are refused. */
export class Game {
  readonly #actor: Actor<typeof matchMachine>;
  readonly #names: Names;
  readonly #inspect: GameOptions['inspect'];
  readonly #outbox = new Outbox();
  readonly #listeners = new Set<(event: GameEvent) => void>();
  readonly #shots: Shot[] = [];
  #sharedShots: readonly Shot[] | undefined;

  /** Throws a `BattleshipError` if the options cannot work. */
  constructor(options: GameOptions = {}) {
    assertOptions(options);
    const rules = orThrow(Rules.create(options.rules));
    const first = orThrow(parsePlayer(options.first ?? 'p1'));
    this.#names = orThrow(parseNames(options.names));
    this.#inspect = options.inspect;

    const inspector = options.inspect && toObserver(options.inspect);
    const inspect =
      inspector && ((event: InspectionEvent) => this.#outbox.post(() => inspector.next?.(event)));
    this.#actor = createActor(matchMachine, { input: { rules, first }, inspect }).start();
    this.#outbox.deliver();
  }

  /** Opens a saved match by refereeing every move in it again. */
  static load(text: string, options?: Pick<GameOptions, 'inspect'>): Result<Game> {
    const record = parseRecord(text);
    return record.ok ? fromRecord(record.value, options?.inspect) : record;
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
    return winnerOf(this.snapshot);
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
    return this.#setUp(placeEvent(player, placement));
  }

  /** Replaces whatever the player had placed with a whole fleet, all or nothing. */
  placeFleet(player: PlayerId, placements: readonly Placement[]): Result<void> {
    return this.#setUp(placeFleetEvent(player, placements));
  }

  /** Places the player's remaining ships at random; a seed makes the layout repeatable. */
  placeRandomly(player: PlayerId, options?: { seed?: number }): Result<void> {
    return this.#setUp(randomFleetEvent(this.snapshot.context, player, options));
  }

  /** Takes a ship off the board again. */
  remove(player: PlayerId, ship: string): Result<void> {
    return this.#setUp(removeEvent(player, ship));
  }

  /** Fires at the other player's board. */
  fire(player: PlayerId, target: Target): Result<Shot> {
    const at = Coordinate.parse(target);
    const isAccepted = at.ok && this.#send({ type: 'FIRE', player, target: at.value });
    const shot = isAccepted && this.snapshot.context.lastShot;
    if (!shot) return this.#finish(explainShot(this.snapshot, this.#names, player, at));

    Object.freeze(shot.at);
    this.#shots.push(Object.freeze(shot));
    this.#sharedShots = undefined;
    this.#announce({ type: 'fired', shot });
    return this.#finish(ok(shot));
  }

  /** Whether `place` would accept this, without placing it. */
  checkPlace(player: PlayerId, placement: Placement): Result<void> {
    const event = placeEvent(player, placement);
    return event.ok && this.snapshot.can(event.value)
      ? ok(undefined)
      : explainSetup(this.snapshot, event);
  }

  /** Whether `fire` would accept this, without firing and without giving the outcome away. */
  checkFire(player: PlayerId, target: Target): Result<void> {
    const at = Coordinate.parse(target);
    return at.ok && this.snapshot.can({ type: 'FIRE', player, target: at.value })
      ? ok(undefined)
      : explainShot(this.snapshot, this.#names, player, at);
  }

  /** The legal shots of the player to move, row by row. */
  targets(): readonly Coordinate[] {
    const { turn } = this;
    return turn ? unfiredCells(this.snapshot.context.boards[opponentOf(turn)]) : [];
  }

  /** What a player may see; for anyone else, what both players may see. */
  view(viewer?: PlayerId | null): View {
    return viewOf(this.snapshot, this.#names, PLAYERS.find((id) => id === viewer) ?? null);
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
    return formatRecord(recordOf(this));
  }

  /** A new `Game`, as this one stood after that many shots. */
  replay(shots: number): Game {
    const record = recordOf(this);
    if (!isWhole(shots) || shots < 0 || shots > record.shots.length) {
      throw new BattleshipError(
        'out-of-bounds',
        `A replay of this match takes 0 to ${record.shots.length} shots, not ${quote(shots)}.`,
      );
    }
    return orThrow(fromRecord({ ...record, shots: record.shots.slice(0, shots) }));
  }

  /** A new `Game` with the same rules, names and inspector, in which the loser fires first. */
  rematch(): Game {
    const { rules, winner } = this;
    const first = winner ? opponentOf(winner) : this.snapshot.context.first;
    return new Game({ rules, names: this.#names, first, inspect: this.#inspect });
  }

  #setUp(event: Result<SetupEvent>): Result<void> {
    if (!event.ok || !this.#send(event.value)) {
      return this.#finish(explainSetup(this.snapshot, event));
    }
    const { type, player } = event.value;
    this.#announce({ type: type === 'REMOVE' ? 'removed' : 'placed', player });
    return this.#finish(ok(undefined));
  }

  /** Offers an event to the machine, and says whether it took it. */
  #send(event: MatchEvent): boolean {
    const before = this.snapshot.context;
    this.#actor.send(event);
    return this.snapshot.context !== before;
  }

  #announce(event: GameEvent): void {
    for (const listener of this.#listeners) this.#outbox.post(() => listener({ ...event }));
  }

  #finish<T>(result: Result<T>): Result<T> {
    this.#outbox.deliver();
    return result;
  }
}

/** A match's moves so far, ready to be written. */
export function recordOf(game: Game): MatchRecord {
  const { rules, first, boards } = game.snapshot.context;
  const { players } = game.view();
  return {
    rules,
    names: perPlayer((player) => players[player].name),
    first,
    fleets: perPlayer((player) => Board.placements(boards[player])),
    shots: game.shots.map((shot) => Coordinate.format(shot.at)),
  };
}

/** Plays a record's moves on a new `Game`, refusing the first that is illegal. */
export function fromRecord(record: MatchRecord, inspect?: GameOptions['inspect']): Result<Game> {
  const { rules, names, first, fleets, shots } = record;
  const game = new Game({ rules, names, first, inspect });
  for (const player of PLAYERS) {
    for (const placement of fleets[player]) {
      const placed = blame(`fleets.${player}`, game.place(player, placement));
      if (!placed.ok) return placed;
    }
  }
  for (const [index, target] of shots.entries()) {
    const fired = blame(`shot ${index + 1}`, game.fire(game.turn ?? first, target));
    if (!fired.ok) return fired;
  }
  return ok(game);
}
