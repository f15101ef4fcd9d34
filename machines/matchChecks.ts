import { aim } from '../src/domain/board.js';
import { opponentOf, parsePlayer, type Names, type PlayerId } from '../src/domain/player.js';
import { ok, refuse, type Result } from '../src/domain/result.js';
import { aimVolley, wrongCount } from '../src/domain/volley.js';
import { rearranged, shotsDue, type MatchContext, type MatchEvent } from './matchContext.js';

/** The chart's innermost active state: the set-up, a player's turn, or the end. */
export type Stage = 'setup' | PlayerId | 'won';

/** A move that someone is trying, and the match in which they try it. */
export type Attempt = {
  readonly context: MatchContext;
  readonly stage: Stage;
  readonly names: Names;
  readonly type: MatchEvent['type'];
  readonly player: unknown;
  /** The move in full, or why the rest of it could not be read. */
  readonly event: Result<MatchEvent>;
};

type Check = (attempt: Attempt) => Result<unknown>;

const PASSED = ok(undefined);

/**
 * What makes a move legal. The chart's guards ask whether a move passes them all, and `Game` tells
 * the player which one it failed first, so a refusal and its reason cannot disagree.
 */
const CHECKS: readonly Check[] = [playerIsKnown, phaseAllowsIt, turnAllowsIt, boardAllowsIt];

/** The first check that a move fails, if it fails any. */
export function checkMove(attempt: Attempt): Result<void> {
  for (const check of CHECKS) {
    const result = check(attempt);
    if (!result.ok) return result;
  }
  return ok(undefined);
}

function playerIsKnown({ player }: Attempt): Result<unknown> {
  return parsePlayer(player);
}

function phaseAllowsIt({ type, stage }: Attempt): Result<unknown> {
  if (!isFiring(type) && type !== 'RESIGN' && stage !== 'setup') {
    return refuse('wrong-phase', 'Ships cannot be placed or moved once the battle has begun.');
  }
  if (isFiring(type) && stage === 'setup') {
    return refuse('wrong-phase', 'Nobody can fire until both fleets are placed.');
  }
  return stage === 'won' ? refuse('wrong-phase', 'The match is over.') : PASSED;
}

function turnAllowsIt({ type, stage, player, names }: Attempt): Result<unknown> {
  return isFiring(type) && stage !== player
    ? refuse('not-your-turn', `It is ${stage === 'p1' ? names.p1 : names.p2}'s turn.`)
    : PASSED;
}

function boardAllowsIt({ context, event }: Attempt): Result<unknown> {
  if (!event.ok) return event;
  const move = event.value;
  const [target, due] = [context.boards[opponentOf(move.player)], shotsDue(context)];
  switch (move.type) {
    case 'RESIGN':
      return PASSED;
    case 'FIRE':
      return due === 1 ? aim(target, move.target) : wrongCount(due, 1);
    case 'FIRE_VOLLEY':
      return aimVolley(target, move.targets, due);
    default:
      return rearranged(context, move);
  }
}

function isFiring(type: Attempt['type']): boolean {
  return type === 'FIRE' || type === 'FIRE_VOLLEY';
}
