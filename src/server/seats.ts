import type { Move } from '../../machines/move.js';
import { PLAYERS, type PlayerId } from '../domain/player.js';
import type { RefereeRequest } from '../referee/context.js';
import { hashOf } from './folder.js';
import { HttpError, type Status } from './limits.js';
import type { LiveMatch } from './matches.js';
import { formatState } from './streams.js';

// What the server adds to a request on its way to the referee: whose it is, and its key.

const KEY_LENGTH = 11;
const MOVE_LENGTH = 4;

/** Any other refusal is a conflict with the state of the match. */
const STATUSES: Partial<Record<string, Status>> = {
  'invalid-rules': 400,
  'key-reused': 422,
  'not-saved': 503,
};

/** The seat that a token proves. Only hashes are compared, so timing tells nothing of use. */
export function seatOf({ saved }: LiveMatch, token: string): PlayerId | undefined {
  const hash = hashOf(token);
  return PLAYERS.find((player) => saved.series.ledger.tokens[player] === hash);
}

/** Seats the second player under a token; the same token again is the same request. */
export function join(match: LiveMatch, name: string | undefined, token: string): Promise<string> {
  return ask(match, 'p2', { type: 'JOIN', name, token: hashOf(token) });
}

/** Makes a move, unless its key shows that it has been made, or the match is past the version that it is for. */
export function move(
  match: LiveMatch,
  player: PlayerId,
  move: Move,
  { key, version }: { key?: string; version?: number },
): Promise<string> {
  const idempotency =
    key === undefined
      ? undefined
      : {
          key: hashOf(player + key).slice(0, KEY_LENGTH),
          move: hashOf(JSON.stringify(move)).slice(0, MOVE_LENGTH),
        };
  return ask(match, player, { type: 'MOVE', player, move, version, idempotency });
}

/** Gives the state that the request has led to, as JSON. */
function ask(match: LiveMatch, player: PlayerId, request: RefereeRequest): Promise<string> {
  const id = match.requests++;
  return new Promise((resolve, reject) => {
    match.answers.set(id, (refusal) => {
      if (refusal)
        reject(
          new HttpError(
            STATUSES[refusal.code] ?? 409,
            refusal.code,
            refusal.message,
            refusal.details,
          ),
        );
      else resolve(formatState(match, player));
    });
    match.referee.send({ type: 'REQUEST', request: { ...request, id } });
  });
}
