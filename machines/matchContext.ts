import {
  Board,
  boardWithFleet,
  emptyBoard,
  occupantOf,
  strike,
  unfiredCount,
} from '../src/domain/board.js';
import { parseCell, type Target } from '../src/domain/coordinate.js';
import { Fleet } from '../src/domain/fleet.js';
import type { Placement } from '../src/domain/placement.js';
import { opponentOf, parsePlayer, perPlayer, type PlayerId } from '../src/domain/player.js';
import { orThrow, type Result } from '../src/domain/result.js';
import { Rules, type RulesInput } from '../src/domain/rules.js';
import { KEEPS_TURN, type Shot } from '../src/domain/shot.js';
import { parseTargets } from '../src/domain/volley.js';

/** What a match starts from: by default the classic rules, with `p1` to fire first. */
export type MatchInput = { rules?: RulesInput; first?: PlayerId } | undefined;

/** The data of a match; its phase and turn are states of the chart instead. */
export type MatchContext = {
  readonly rules: Rules;
  readonly first: PlayerId;
  readonly boards: Readonly<Record<PlayerId, Board>>;
  readonly lastShot: Shot | null;
  /** The shots that remain of this turn, under the salvo and volley rules. */
  readonly shotsLeft?: number;
  /** Under the volley rule, the shots of the last turn. */
  readonly lastVolley?: readonly Shot[];
  readonly resigned?: PlayerId;
};

/** The plain part of the match's snapshot: its state and its context, without its ship actors. */
export type Position = {
  readonly value: 'setup' | { readonly inProgress: PlayerId } | 'won';
  readonly context: MatchContext;
};

/** A move that changes where a player's ships lie. */
export type SetupEvent =
  | { type: 'PLACE'; player: PlayerId; placement: Placement }
  | { type: 'PLACE_FLEET'; player: PlayerId; placements: readonly Placement[] }
  | { type: 'REMOVE'; player: PlayerId; ship: string };

/** A shot at the other player's board. */
export type FireEvent = { type: 'FIRE'; player: PlayerId; target: Target };

/** All the shots of a turn, called before any is answered. */
export type VolleyEvent = { type: 'FIRE_VOLLEY'; player: PlayerId; targets: readonly Target[] };

/** Every move that the match machine takes. */
export type MatchEvent =
  SetupEvent | FireEvent | VolleyEvent | { type: 'RESIGN'; player: PlayerId };

type AfterShot = Pick<MatchContext, 'boards' | 'lastShot' | 'shotsLeft' | 'lastVolley'>;

/** Two empty boards. */
export function createContext(input: MatchInput = {}): MatchContext {
  const rules = orThrow(Rules.create(input.rules));
  return {
    rules,
    first: orThrow(parsePlayer(input.first ?? 'p1')),
    boards: perPlayer(() => emptyBoard(rules)),
    lastShot: null,
    ...((rules.turn === 'salvo' || rules.turn === 'volley') && { shotsLeft: rules.fleet.length }),
  };
}

/** The player's board as a setup move would leave it, or why the board does not allow it. */
export function rearranged({ rules, boards }: MatchContext, event: SetupEvent): Result<Board> {
  switch (event.type) {
    case 'PLACE':
      return Board.place(boards[event.player], event.placement);
    case 'PLACE_FLEET':
      return boardWithFleet(rules, event.placements);
    case 'REMOVE':
      return Board.remove(boards[event.player], event.ship);
  }
}

/** The change that a legal setup move makes. */
export function afterSetup(context: MatchContext, event: SetupEvent): Partial<MatchContext> {
  return { boards: withBoard(context, event.player, orThrow(rearranged(context, event))) };
}

/** Whether the player would fire again after a shot, which has not been checked yet. */
export function keepsTurn(context: MatchContext, event: MatchEvent): boolean {
  return KEEPS_TURN[context.rules.turn](() => wouldHit(context, event), context.shotsLeft);
}

/** The cells that an event fires at, if any, in order. A shot is a volley of one. */
export function targetsOf(event: MatchEvent): readonly Target[] {
  if (event.type === 'FIRE') return [event.target];
  return event.type === 'FIRE_VOLLEY' ? event.targets : [];
}

/** The change that every shot of a legal event makes, even those that follow the winning one. */
export function afterShots(context: MatchContext, event: MatchEvent): AfterShot {
  let after: AfterShot = context;
  for (const target of targetsOf(event))
    after = afterShot(context.rules, after, event.player, target);
  return after;
}

/** The shots of the event that has just led to this context, as the players hear them. */
export function shotsFired(
  { lastShot, lastVolley }: MatchContext,
  { type }: MatchEvent,
): readonly Shot[] {
  return lastShot && isFiring(type) ? (lastVolley ?? [lastShot]) : [];
}

/** Whether an event of this type fires. */
export function isFiring(type: MatchEvent['type']): boolean {
  return type === 'FIRE' || type === 'FIRE_VOLLEY';
}

/** For each hit of the event that has just led to this context, the id of its ship's actor. */
export function struckShips(context: MatchContext, event: MatchEvent): string[] {
  const owner = opponentOf(event.player);
  const ids: string[] = [];
  for (const { at, outcome } of shotsFired(context, event)) {
    if (outcome !== 'miss') ids.push(shipId(owner, occupantOf(context.boards[owner], at)));
  }
  return ids;
}

/** The winner of a match that has ended: whoever did not resign, or else has a ship left. */
export function winnerOf({ resigned, boards }: MatchContext): PlayerId {
  return opponentOf(resigned ?? (Fleet.isSunk(boards.p1.fleet) ? 'p1' : 'p2'));
}

/** The id of a ship's actor, such as `p1-ship-0`. */
export function shipId(owner: PlayerId, index: number): string {
  return `${owner}-ship-${index}`;
}

function wouldHit({ rules, boards }: MatchContext, event: MatchEvent): boolean {
  const cells = parseTargets(rules, targetsOf(event));
  return (
    cells.ok && cells.value.some((at) => occupantOf(boards[opponentOf(event.player)], at) >= 0)
  );
}

function afterShot(rules: Rules, before: AfterShot, by: PlayerId, target: Target): AfterShot {
  const { shotsLeft, lastVolley = [] } = before;
  const at = orThrow(parseCell(rules, target));
  const { board, outcome, ship } = strike(before.boards[opponentOf(by)], at);
  const boards = withBoard(before, opponentOf(by), board);
  const lastShot = told(
    rules,
    ship === undefined ? { by, at, outcome } : { by, at, outcome, ship },
  );
  if (shotsLeft === undefined) return { boards, lastShot };

  return {
    boards,
    lastShot,
    // The other player's turn has a shot for each ship that survived this one, if that many cells are left.
    shotsLeft: shotsLeft - 1 || Math.min(board.fleet.afloat, unfiredCount(boards[by])),
    ...(rules.turn === 'volley' && {
      lastVolley: [...lastVolley.filter((shot) => shot.by === by), lastShot],
    }),
  };
}

/** A shot as the players hear it. Under silent sinking, a ship's last hit sounds like any other. */
function told(rules: Rules, shot: Shot): Shot {
  if (rules.sinking !== 'silent' || shot.outcome !== 'sunk') return shot;
  const { by, at, ship } = shot;
  return { by, at, outcome: 'hit', ...(rules.hits === 'named' && { ship }) };
}

function withBoard(
  { boards }: Pick<MatchContext, 'boards'>,
  owner: PlayerId,
  board: Board,
): MatchContext['boards'] {
  return owner === 'p1' ? { p1: board, p2: boards.p2 } : { p1: boards.p1, p2: board };
}
