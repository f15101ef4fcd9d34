import { aim } from '../src/domain/board.js';
import {
  DEFAULT_NAMES,
  opponentOf,
  parsePlayer,
  type Names,
  type PlayerId,
} from '../src/domain/player.js';
import { ok, refuse, type Refusal, type Result } from '../src/domain/result.js';
import { shotsDue } from '../src/domain/shot.js';
import { aimAll } from '../src/domain/volley.js';
import {
  isFiring,
  rearranged,
  targetsOf,
  type MatchContext,
  type MatchEvent,
  type Position,
} from './matchContext.js';

/** The state of the chart in which a move is tried. */
type Stage = 'setup' | 'inProgress' | PlayerId | 'won';

/** A move that someone is trying, and the match in which they try it. */
type Attempt = {
  readonly context: MatchContext;
  readonly stage: Stage;
  readonly names: Names;
  readonly event: Pick<MatchEvent, 'type' | 'player'>;
  /** The move in full, or why the rest of it could not be read. */
  readonly whole: Result<MatchEvent>;
};

type Refused = Extract<Result<void>, { ok: false }>;

const PASSED = ok(undefined);

/** The name of one of the checks that a move must pass. */
export type CheckName = 'playerIsKnown' | 'phaseAllowsIt' | 'turnAllowsIt' | 'boardAllowsIt';

/** The check that a move fails, and what it tells the player. */
export type FailedCheck = { readonly check: CheckName; readonly error: Refusal };

/** Whether a move passes every check. */
export function isLegal(stage: Stage, context: MatchContext, event: MatchEvent): boolean {
  return !runChecks({ context, stage, names: DEFAULT_NAMES, event, whole: ok(event) });
}

/** The first check that a move fails, if it fails any. */
export function firstFailure(
  { value, context }: Position,
  names: Names,
  event: MatchEvent,
  whole: Result<MatchEvent> = ok(event),
): FailedCheck | undefined {
  const stage = typeof value === 'string' ? value : value.inProgress;
  return runChecks({ context, stage, names, event, whole });
}

/** Whether the match would take a move and, if not, why. */
export function checkMove(...attempt: Parameters<typeof firstFailure>): Result<void> {
  const failure = firstFailure(...attempt);
  return failure ? { ok: false, error: failure.error } : ok(undefined);
}

/** Why the match has ignored a move. Its guards ask the same checks, so one of them has failed. */
export function refusalOf(...attempt: Parameters<typeof checkMove>): Refused {
  return checkMove(...attempt) as Refused;
}

/**
 * What makes a move legal. The chart's guards ask whether a move passes them all, and a player is
 * told which one it failed first, so a refusal and its reason cannot disagree.
 */
function runChecks(attempt: Attempt): FailedCheck | undefined {
  return (
    failureOf('playerIsKnown', playerIsKnown(attempt)) ??
    failureOf('phaseAllowsIt', phaseAllowsIt(attempt)) ??
    failureOf('turnAllowsIt', turnAllowsIt(attempt)) ??
    failureOf('boardAllowsIt', boardAllowsIt(attempt))
  );
}

function failureOf(check: CheckName, { error }: Result<unknown>): FailedCheck | undefined {
  return error && { check, error };
}

function playerIsKnown({ event: { player } }: Attempt): Result<unknown> {
  return parsePlayer(player);
}

function phaseAllowsIt({ event: { type }, stage }: Attempt): Result<unknown> {
  if (!isFiring(type) && type !== 'RESIGN' && stage !== 'setup') {
    return refuse('wrong-phase', 'Ships cannot be placed or moved once the battle has begun.');
  }
  if (isFiring(type) && stage === 'setup') {
    return refuse('wrong-phase', 'Nobody can fire until both fleets are placed.');
  }
  return stage === 'won' ? refuse('wrong-phase', 'The match is over.') : PASSED;
}

function turnAllowsIt({ event: { type, player }, stage, names }: Attempt): Result<unknown> {
  const due = stage === 'p1' ? 'p1' : 'p2';
  return isFiring(type) && stage !== player
    ? refuse('not-your-turn', `It is ${names[due]}'s turn.`, { player: due })
    : PASSED;
}

function boardAllowsIt({ context, whole }: Attempt): Result<unknown> {
  if (!whole.ok) return whole;
  const event = whole.value;
  switch (event.type) {
    case 'RESIGN':
      return PASSED;
    case 'FIRE':
    case 'FIRE_VOLLEY': {
      const board = context.boards[opponentOf(event.player)];
      const due = shotsDue(context);
      return event.type === 'FIRE' && due === 1
        ? aim(board, event.target)
        : aimAll(board, targetsOf(event), due);
    }
    default:
      return rearranged(context, event);
  }
}
