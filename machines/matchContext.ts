import { aim, Board, boardWithFleet, isOccupied, occupantOf } from '../src/domain/board.js';
import { Coordinate, type Target } from '../src/domain/coordinate.js';
import type { Placement } from '../src/domain/placement.js';
import { opponentOf, parsePlayer, perPlayer, type PlayerId } from '../src/domain/player.js';
import { orThrow, type Result } from '../src/domain/result.js';
import { Rules, type RulesInput } from '../src/domain/rules.js';
import type { Shot } from '../src/domain/shot.js';

/** What a match starts from: by default the classic rules, with `p1` to fire first. */
export type MatchInput = { rules?: RulesInput; first?: PlayerId } | undefined;

/** The data of a match; its phase and turn are states of the chart instead. */
export type MatchContext = {
  readonly rules: Rules;
  readonly first: PlayerId;
  readonly boards: Readonly<Record<PlayerId, Board>>;
  readonly lastShot: Shot | null;
};

/** A move that changes where a player's ships lie. */
export type SetupEvent =
  | { type: 'PLACE'; player: PlayerId; placement: Placement }
  | { type: 'PLACE_FLEET'; player: PlayerId; placements: readonly Placement[] }
  | { type: 'REMOVE'; player: PlayerId; ship: string };

/** A shot at the other player's board. */
export type FireEvent = { type: 'FIRE'; player: PlayerId; target: Target };

/** Two empty boards. */
export function createContext(input: MatchInput = {}): MatchContext {
  const rules = orThrow(Rules.create(input.rules));
  const first = orThrow(parsePlayer(input.first ?? 'p1'));
  return { rules, first, boards: perPlayer(() => Board.create(rules)), lastShot: null };
}

/** The player's board as a setup move would leave it, or why the move is illegal. */
export function rearranged({ rules, boards }: MatchContext, event: SetupEvent): Result<Board> {
  const player = parsePlayer(event.player);
  if (!player.ok) return player;
  switch (event.type) {
    case 'PLACE':
      return Board.place(boards[player.value], event.placement);
    case 'PLACE_FLEET':
      return boardWithFleet(rules, event.placements);
    case 'REMOVE':
      return Board.remove(boards[player.value], event.ship);
  }
}

/** What a shot would strike, if it is legal and comes from `shooter`. */
export function struckBy(
  { boards }: MatchContext,
  { player, target }: FireEvent,
  shooter: PlayerId,
): 'water' | 'ship' | undefined {
  const board = boards[opponentOf(shooter)];
  const at = aim(board, target);
  if (player !== shooter || !at.ok) return undefined;
  return isOccupied(board, at.value) ? 'ship' : 'water';
}

/** The change that a legal setup move makes. */
export function afterSetup(context: MatchContext, event: SetupEvent): Partial<MatchContext> {
  return { boards: withBoard(context, event.player, orThrow(rearranged(context, event))) };
}

/** The change that a legal shot makes. */
export function afterShot(context: MatchContext, event: FireEvent): Partial<MatchContext> {
  const by = event.player;
  const at = orThrow(Coordinate.parse(event.target));
  const { board, outcome, ship } = orThrow(Board.fire(context.boards[opponentOf(by)], at));
  return {
    boards: withBoard(context, opponentOf(by), board),
    lastShot: ship === undefined ? { by, at, outcome } : { by, at, outcome, ship },
  };
}

/** The id of a ship's actor, such as `p1-ship-0`. */
export function shipId(owner: PlayerId, index: number): string {
  return `${owner}-ship-${index}`;
}

/** The id of the ship that a hit strikes. */
export function struckShipId({ boards }: MatchContext, { player, target }: FireEvent): string {
  const owner = opponentOf(player);
  return shipId(owner, occupantOf(boards[owner], orThrow(Coordinate.parse(target))));
}

function withBoard(
  { boards }: MatchContext,
  owner: PlayerId,
  board: Board,
): MatchContext['boards'] {
  return owner === 'p1' ? { p1: board, p2: boards.p2 } : { p1: boards.p1, p2: board };
}
