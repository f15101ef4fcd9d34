import type { Move } from '../../machines/move.js';
import type { Request } from '../../machines/play/refereeContext.js';
import type { AnyRefusal } from '../../machines/play/report.js';
import { PLAYERS, type PlayerId } from '../domain/player.js';
import { hashOf } from './folder.js';
import { Problem, type Status } from './limits.js';
import type { Hosted } from './matches.js';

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
export function seatOf({ series }: Hosted, token: string): PlayerId | undefined {
  const hash = hashOf(token);
  return PLAYERS.find((player) => series.ledger.tokens[player] === hash);
}

/** Seats the second player under a token; the same token again is the same request. */
export function join(hosted: Hosted, name: string | undefined, token: string): Promise<void> {
  return ask(hosted, { type: 'JOIN', name, token: hashOf(token) });
}

/** Makes a move, unless its key shows that it has been made, or the match is past the version that it is for. */
export function move(
  hosted: Hosted,
  player: PlayerId,
  move: Move,
  { key, version }: { key?: string; version?: number },
): Promise<void> {
  const idempotency =
    key === undefined
      ? undefined
      : {
          key: hashOf(player + key).slice(0, KEY_LENGTH),
          move: hashOf(JSON.stringify(move)).slice(0, MOVE_LENGTH),
        };
  return ask(hosted, { type: 'MOVE', player, move, version, idempotency });
}

async function ask(hosted: Hosted, request: Request): Promise<void> {
  const id = hosted.requests++;
  const refusal = await new Promise<AnyRefusal | undefined>((resolve) => {
    hosted.answers.set(id, resolve);
    hosted.referee.send({ type: 'REQUEST', request: { ...request, id } });
  });
  if (refusal) throw new Problem(STATUSES[refusal.code] ?? 409, refusal.code, refusal.message);
}
