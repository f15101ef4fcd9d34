import type { Target } from '../src/domain/coordinate.js';
import type { Placement } from '../src/domain/placement.js';
import type { PlayerId } from '../src/domain/player.js';
import type { MatchEvent } from './matchContext.js';

/** All that a player can ask a referee to do. */
export type Move =
  | { type: 'placeFleet'; placements: readonly Placement[] }
  | { type: 'fire'; target: Target }
  | { type: 'fireVolley'; targets: readonly Target[] }
  | { type: 'resign' }
  | { type: 'rematch' };

/** A move within one match, which is any but asking for the next. */
export type MatchMove = Exclude<Move, { type: 'rematch' }>;

/** A player's move as an event of the match. */
export function eventOf(player: PlayerId, move: MatchMove): MatchEvent {
  switch (move.type) {
    case 'placeFleet':
      return { type: 'PLACE_FLEET', player, placements: move.placements };
    case 'fire':
      return { type: 'FIRE', player, target: move.target };
    case 'fireVolley':
      return { type: 'FIRE_VOLLEY', player, targets: move.targets };
    case 'resign':
      return { type: 'RESIGN', player };
  }
}

/** The cells that a move fires at, if it fires. */
export function targetsIn(move: Move): readonly Target[] | undefined {
  if (move.type === 'fire') return [move.target];
  return move.type === 'fireVolley' ? move.targets : undefined;
}
