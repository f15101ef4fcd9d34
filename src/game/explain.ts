import type { MatchSnapshot } from '../../machines/match.js';
import { rearranged, type SetupEvent } from '../../machines/matchContext.js';
import { aim } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import { opponentOf, parsePlayer, type PlayerId } from '../domain/player.js';
import { andThen, refuse, type Result } from '../domain/result.js';
import type { Names } from './names.js';
import { phaseOf, turnOf } from './standing.js';

// A statechart ignores an event without saying why. These functions run only for a move that it has
// not taken, and find the reason in its state or by asking the services that its guards asked.

/** Why the chart did not take a setup move. */
export function explainSetup(snapshot: MatchSnapshot, event: Result<SetupEvent>): Result<never> {
  const board = andThen(event, (move) => rearranged(snapshot.context, move));
  return !board.ok && (phaseOf(snapshot) === 'setup' || board.error.code === 'unknown-player')
    ? board
    : refuse('wrong-phase', 'Ships cannot be placed or moved once the battle has begun.');
}

/** Why the chart did not take a shot. */
export function explainShot(
  snapshot: MatchSnapshot,
  names: Names,
  player: PlayerId,
  target: Result<Coordinate>,
): Result<never> {
  const known = parsePlayer(player);
  if (!known.ok) return known;
  const turn = turnOf(snapshot);
  if (turn === null) {
    return phaseOf(snapshot) === 'setup'
      ? refuse('wrong-phase', 'Nobody can fire until both fleets are placed.')
      : refuse('wrong-phase', 'The match is over.');
  }
  const shot = andThen(target, (at) => aim(snapshot.context.boards[opponentOf(turn)], at));
  return turn === player && !shot.ok
    ? shot
    : refuse('not-your-turn', `It is ${names[turn]}'s turn.`);
}
