import { createParser } from 'eventsource-parser';
import { createActor, fromCallback, fromPromise, toPromise, type AnyActorRef } from 'xstate';
import type { StreamEvent, StreamInput } from '../../machines/play/connectionContext.js';
import type { AnyRefusal, State } from '../../machines/play/report.js';
import { requestMachine, type Call, type Reply } from '../../machines/play/request.js';
import { hasFields, printable, quote } from '../domain/input.js';
import type { Details } from '../domain/result.js';

// The HTTP API, as a device calls it.

/** The actor on whose behalf a server is asked, and the signal that it has stopped. */
export type Asker = { readonly self: AnyActorRef; readonly signal: AbortSignal };

/** Why a match could not be opened: a code for programs, and a sentence for players. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details?: Details,
  ) {
    super(message);
  }
}

const TRIES_TO_OPEN = 4;
const FOR_GOOD = ['bad-token', 'no-such-match'];

/** The request chart, over `fetch`. */
export const request = requestMachine.provide({
  actors: { ask: fromPromise(async ({ input, signal }) => replyIn(await send(input, signal))) },
});

/** The connection's stream of states and heartbeats. */
export const stream = fromCallback<StreamEvent, StreamInput>(({ input, sendBack }) => {
  const listening = new AbortController();
  follow(input, (state) => sendBack({ type: 'HEARD', state }), listening.signal).then(
    (end) => sendBack(endOf(end)),
    () => sendBack({ type: 'DROPPED' }),
  );
  return () => listening.abort();
});

/** Asks a server a few times, for someone who is waiting. It throws once they have left. */
export async function ask<T>(call: Call, { self, signal }: Asker): Promise<Reply<T>> {
  signal.throwIfAborted();
  const input = { call, mostTries: TRIES_TO_OPEN };
  const asking = createActor(request, { input, parent: self }).start();
  signal.addEventListener('abort', () => asking.send({ type: 'CANCEL' }));
  const reply = await toPromise(asking);
  signal.throwIfAborted();
  if (!reply)
    throw new Failure('no-server', `No Battleship server answers at ${quote(call.server)}.`);
  return reply as Reply<T>;
}

async function follow(
  { seconds, ...address }: StreamInput,
  hear: (state?: State) => void,
  signal: AbortSignal,
): Promise<Reply> {
  const response = await send({ ...address, route: `events?seconds=${seconds}` }, signal);
  if (!response.ok || !response.body) return replyIn(response);

  let shots: State['shots'] = [];
  const parser = createParser({
    onComment: () => hear(),
    onEvent({ data }) {
      const state = parseJson(data) as State;
      shots = [...shots.slice(0, state.shotsBefore), ...state.shots];
      hear({ ...state, shots, shotsBefore: 0 });
    },
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(chunk.value);
  }
  return { ok: true, value: undefined };
}

function endOf(end: Reply): StreamEvent {
  if (end.ok) return { type: 'ENDED' };
  const { code, message } = end.error;
  return FOR_GOOD.includes(code) ? { type: 'GONE' } : { type: 'DROPPED', reason: message };
}

function send(
  { server, id, seat, route, key, body }: Call,
  signal: AbortSignal,
): Promise<Response> {
  return fetch(server + ['api/matches', id, route].filter(Boolean).join('/'), {
    signal,
    headers: {
      ...(seat && { authorization: `Bearer ${seat.token}` }),
      ...(key && { 'idempotency-key': key }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
    },
    ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
  });
}

/** The server's own answer or refusal. Any other failure, such as a proxy's, is no answer. */
async function replyIn(response: Response): Promise<Reply> {
  const value = parseJson(await response.text());
  if (response.ok) return { ok: true, value };
  const error = hasFields(value) && hasFields(value.error) ? value.error : {};
  if (typeof error.code !== 'string' || typeof error.message !== 'string')
    throw new Error('No answer.');
  return { ok: false, error: error as AnyRefusal };
}

/** Someone else's server is not trusted with the terminal. */
function parseJson(text: string): unknown {
  return JSON.parse(text, (_, value: unknown) =>
    typeof value === 'string' ? printable(value) : value,
  );
}
