import { Board } from '../src/domain/board.js';
import type { Placement } from '../src/domain/placement.js';
import { opponentOf, perPlayer, PLAYERS, type Names, type PlayerId } from '../src/domain/player.js';
import { Rules } from '../src/domain/rules.js';
import { winnerOf, type MatchEvent, type Position } from './matchContext.js';

/** A saved match: its moves, never a machine's state, so that loading can referee them again. */
export type MatchRecord = {
  rules: Rules;
  names: Names;
  first: PlayerId;
  fleets: Record<PlayerId, Placement[]>;
  shots: string[];
  resigned?: PlayerId;
  /** An adapter's own data, which the engine ignores. */
  meta?: unknown;
};

/** Who fires a shot and, under the volley rule, how many shots they call with it. */
export type Turn = { readonly player: PlayerId; readonly due: number };

/** The record of a match that stands at a position, after shots at these cells. */
export function recordOf({ context }: Position, names: Names, shots: string[]): MatchRecord {
  const { rules, first, boards, resigned } = context;
  const fleets = perPlayer((player) => Board.placements(boards[player]));
  return { rules, names, first, fleets, shots, resigned };
}

/** A record's moves as events of the match. A record does not say who fired, so `turnAt` is asked. */
export function* eventsOf(
  { rules, fleets, shots, resigned }: MatchRecord,
  turnAt: (shot: number) => Turn,
): Generator<MatchEvent> {
  for (const player of PLAYERS) {
    for (const placement of fleets[player]) yield { type: 'PLACE', player, placement };
  }
  for (let shot = 0; shot < shots.length;) {
    const { player, due } = turnAt(shot);
    yield rules.turn === 'volley'
      ? { type: 'FIRE_VOLLEY', player, targets: shots.slice(shot, shot + due) }
      : { type: 'FIRE', player, target: shots[shot] };
    shot += due;
  }
  if (resigned) yield { type: 'RESIGN', player: resigned };
}

/** Who fires first in a rematch: the loser, if there is one. */
export function firstInRematch({ value, context }: Position): PlayerId {
  return value === 'won' ? opponentOf(winnerOf(context)) : context.first;
}
