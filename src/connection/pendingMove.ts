import type { Move } from '../../machines/move.js';
import type { AnyRefusal } from '../referee/refusal.js';
import { isSeatFree, type ServerState } from '../referee/report.js';
import { matchesPlayed } from '../referee/score.js';
import type { PendingMove } from '../storage/entry.js';

const NAMES: Readonly<Record<Move['type'], string>> = {
  placeFleet: 'fleet',
  fire: 'shot',
  fireVolley: 'volley',
  resign: 'resignation',
  rematch: 'request for a rematch',
};

/** A move that is chosen in a state. */
export function pendingMove(move: Move, key: string, state: ServerState): PendingMove {
  const isWithdrawal = (move.type === 'resign' && isSeatFree(state)) || undefined;
  return { move, key, progress: progressOf(state), isWithdrawal };
}

/** Why a move no longer suits a state, if its moment has passed. */
export function latenessOf(pending: PendingMove, state: ServerState): AnyRefusal | undefined {
  const { move, progress, isWithdrawal } = pending;
  const isRematch = move.type === 'rematch';
  if (matchesPlayed(state.score) > parseInt(progress)) {
    const message = isRematch ? 'The rematch had already begun.' : 'Its match had already ended.';
    return { code: 'wrong-phase', message };
  }
  if (state.view.phase === 'won' && !isRematch) {
    return { code: 'wrong-phase', message: 'The match had already ended.' };
  }
  if (isWithdrawal && !isSeatFree(state)) {
    return { code: 'seat-taken', message: 'Someone had already joined.' };
  }
  if (progress === progressOf(state)) return undefined;
  return { code: 'stale', message: 'The match had changed since you chose it.' };
}

/** A refusal that says which move it is about, since that may have been made long ago. */
export function dropping(pending: PendingMove, cause: AnyRefusal): AnyRefusal {
  return { ...cause, message: `Your ${nameOf(pending)} did not count. ${cause.message}` };
}

/** What a move is called in a sentence. */
export function nameOf({ move, isWithdrawal }: PendingMove): string {
  return isWithdrawal ? 'withdrawal' : NAMES[move.type];
}

function progressOf({ view, shots, score }: ServerState): string {
  const isReady = view.viewer !== null && view.players[view.viewer].ready;
  const fired = shots.filter(({ by }) => by === view.viewer).length;
  return [matchesPlayed(score), isReady, fired].join();
}
