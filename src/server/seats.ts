import type { Move } from '../../machines/move.js';
import { PLAYERS, type PlayerId } from '../domain/player.js';
import type { Request } from '../referee/context.js';
import { hashOf } from './folder.js';
import { Problem, type Status } from './limits.js';
import type { Hosted } from './matches.js';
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
export function seatOf({ saved }: Hosted, token: string): PlayerId | undefined {
  const hash = hashOf(token);
  return PLAYERS.find((player) => saved.series.ledger.tokens[player] === hash);
}

/** Seats the second player under a token; the same token again is the same request. */
export function join(hosted: Hosted, name: string | undefined, token: string): Promise<string> {
  return ask(hosted, 'p2', { type: 'JOIN', name, token: hashOf(token) });
}

/** Makes a move, unless its key shows that it has been made, or the match is past the version that it is for. */
export function move(
  hosted: Hosted,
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
  return ask(hosted, player, { type: 'MOVE', player, move, version, idempotency });
}

/** Gives the state that the request has led to, as JSON. */
function ask(hosted: Hosted, player: PlayerId, request: Request): Promise<string> {
  const id = hosted.requests++;
  return new Promise((resolve, reject) => {
    hosted.answers.set(id, (refusal) => {
      if (refusal)
        reject(
          new Problem(
            STATUSES[refusal.code] ?? 409,
            refusal.code,
            refusal.message,
            refusal.details,
          ),
        );
      else resolve(formatState(hosted, player));
    });
    hosted.referee.send({ type: 'REQUEST', request: { ...request, id } });
  });
}
