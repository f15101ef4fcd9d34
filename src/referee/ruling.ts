import { refusalOf } from '../../machines/matchChecks.js';
import type { MatchEvent } from '../../machines/matchContext.js';
import { eventOf } from '../../machines/move.js';
import { phaseOf } from '../../machines/view.js';
import { opponentOf, type PlayerId } from '../domain/player.js';
import type { RefereeRequest } from './context.js';
import { conflictOf, isRepeat } from './ledger.js';
import type { AnyRefusal } from './refusal.js';
import type { Seats } from './seats.js';
import { namesFor, type Series } from './series.js';

/** What a referee makes of a request, before the match hears of it. */
export type Ruling =
  | { type: 'REPEAT' }
  | { type: 'REFUSE'; refusal: AnyRefusal }
  | { type: 'PLAY'; move: MatchEvent }
  | { type: 'REMATCH' }
  | { type: 'CHANGE'; next: Series };

/** Judges a request by the ledger, and then by what it asks for. */
export function rulingOn(request: RefereeRequest, series: Series, seats: Seats): Ruling {
  if (isRepeat(series.ledger, request)) return { type: 'REPEAT' };
  const conflict = conflictOf(series.ledger, request);
  if (conflict) return { type: 'REFUSE', refusal: conflict };

  switch (request.type) {
    case 'KEEP_DRAFT':
      return { type: 'CHANGE', next: { ...series, draft: request.draft } };
    case 'KEEP_MARKS':
      return { type: 'CHANGE', next: { ...series, marked: request.marked } };
    case 'JOIN':
      return onJoining(series, request.name);
    case 'MOVE':
      return request.move.type === 'rematch'
        ? onRematch(series, request.player, seats)
        : onMove(series, eventOf(request.player, request.move));
  }
}

function onJoining(series: Series, name: string | undefined): Ruling {
  if (isWon(series)) return wrongPhase('This invitation has been withdrawn.');
  if (name === undefined) return { type: 'CHANGE', next: series };
  const names = namesFor({ ...series.record.names, p2: name });
  return names.ok
    ? { type: 'CHANGE', next: { ...series, record: { ...series.record, names: names.value } } }
    : { type: 'REFUSE', refusal: names.error };
}

/** A rematch begins once no person elsewhere has yet to agree. */
function onRematch(series: Series, player: PlayerId, seats: Seats): Ruling {
  if (!isWon(series)) return wrongPhase('A rematch can begin only when this match is over.');
  const other = opponentOf(player);
  return seats[other] !== 'elsewhere' || series.rematchAskedBy.includes(other)
    ? { type: 'REMATCH' }
    : { type: 'CHANGE', next: { ...series, rematchAskedBy: [player] } };
}

/** A match that is won has stopped, and can be sent no event. */
function onMove(series: Series, move: MatchEvent): Ruling {
  return isWon(series) ? refusalOfMove(series, move) : { type: 'PLAY', move };
}

/** Why the match does not take a move. */
export function refusalOfMove({ position, record }: Series, move: MatchEvent): Ruling {
  return { type: 'REFUSE', refusal: refusalOf(position, record.names, move).error };
}

function isWon({ position }: Series): boolean {
  return phaseOf(position) === 'won';
}

function wrongPhase(message: string): Ruling {
  return { type: 'REFUSE', refusal: { code: 'wrong-phase', message } };
}
