import { randomUUID } from 'node:crypto';
import type { Move } from '../../machines/move.js';
import type { Request } from '../../machines/play/series.js';
import { PLAYERS, type PlayerId } from '../domain/player.js';
import { hashOf } from './folder.js';
import { Problem } from './limits.js';
import type { Hosted, Ticket } from './matches.js';
import type { Ledger } from './matchFile.js';

// What the server adds to a request on its way to the referee: whose it is, and that it counts once.

const KEY_LENGTH = 11;
const MOVE_LENGTH = 4;
/** More than the moves of the longest match. */
const KEPT_KEYS = 1400;

/** The seat that a token proves. Only hashes are compared, so timing tells nothing of use. */
export function seatOf({ file }: Hosted, token: string): PlayerId | undefined {
  const hash = hashOf(token);
  return PLAYERS.find((player) => file.ledger.tokens[player] === hash);
}

/** Seats the second player under a token; the same token again is the same request. */
export async function join(hosted: Hosted, name: string | undefined, token: string): Promise<void> {
  await ask(hosted, {
    request: { type: 'JOIN', name, ticket: 'join' },
    isDone: ({ tokens }) => tokens.p2 !== undefined,
    change: ({ tokens }) => ({ tokens: { ...tokens, p2: hashOf(token) } }),
  });
  if (seatOf(hosted, token) !== 'p2') {
    throw new Problem(409, 'seat-taken', 'Someone has used that invitation already.');
  }
}

/** Makes a move, unless its key shows that it has been made, or the match is past the version that it is for. */
export function move(
  hosted: Hosted,
  player: PlayerId,
  move: Move,
  { key, version }: { key?: string; version?: number },
): Promise<void> {
  const ticket = key ? hashOf(player + key).slice(0, KEY_LENGTH) : randomUUID();
  const mark = key && `${ticket}${hashOf(JSON.stringify(move)).slice(0, MOVE_LENGTH)} `;
  return ask(hosted, {
    request: { type: 'MOVE', player, move, ticket },
    isDone({ keys, version: present }) {
      if (mark && keys.includes(ticket)) {
        // An older file does not say which move a key was for.
        if (keys.includes(mark) || keys.includes(`${ticket} `)) return true;
        throw new Problem(
          422,
          'key-reused',
          'That Idempotency-Key has been used for another move.',
        );
      }
      if (version === undefined || version === present) return false;
      throw new Problem(409, 'stale', 'The match has changed since that move was chosen.');
    },
    change: ({ keys }) => (mark ? { keys: (keys + mark).slice(-KEPT_KEYS * mark.length) } : {}),
  });
}

type Asking = Pick<Ticket, 'change'> & {
  readonly request: Request & { readonly ticket: string };
  readonly isDone: (ledger: Ledger) => boolean;
};

async function ask(hosted: Hosted, { request, isDone, change }: Asking): Promise<void> {
  const { tickets, referee } = hosted;
  // A repeat that overtakes the first answer must see what came of that.
  while (tickets.has(request.ticket)) await tickets.get(request.ticket)?.answer;
  if (isDone(hosted.file.ledger)) return;

  let resolve: Ticket['resolve'] = () => undefined;
  const answer: Ticket['answer'] = new Promise((settle) => (resolve = settle));
  tickets.set(request.ticket, { change, answer, resolve });
  referee.send({ type: 'REQUEST', request });
  const refusal = await answer;
  if (!refusal) return;
  const status = refusal.code === 'not-saved' ? 503 : refusal.code === 'invalid-rules' ? 400 : 409;
  throw new Problem(status, refusal.code, refusal.message);
}
