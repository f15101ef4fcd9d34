import { createParser } from 'eventsource-parser';
import { createActor, fromCallback, fromPromise, toPromise, type AnyActorRef } from 'xstate';
import { hasFields, printable, quote } from '../domain/input.js';
import type { AnyRefusal } from '../referee/refusal.js';
import type { ServerState } from '../referee/report.js';
import type { StreamEvent, StreamInput } from './context.js';
import { deliveryMachine, type DeliveryInput, type DeliveryResult } from './delivery.chart.js';
import { ProblemError, isForGood, problemOf } from './problem.js';
import { requestMachine, type Call, type Reply } from './request.chart.js';

// The HTTP API, as a device calls it.

/** The actor on whose behalf a server is asked, and the signal that it has stopped. */
export type Asker = { readonly self: AnyActorRef; readonly signal: AbortSignal };

/** A response, and the address of the server that gave it. */
type Answer = { readonly server: string; readonly response: Response };

const TRIES_TO_OPEN = 4;
const REDIRECTS = [301, 302, 303, 307, 308];
const NO_STREAMS =
  'Play on a server needs a fetch that gives streams, and TextDecoderStream. This platform lacks one of them.';

/** The request chart, over `fetch`. */
const request = requestMachine.provide({
  actors: { ask: fromPromise(async ({ input, signal }) => replyIn(await send(input, signal))) },
});

/** The delivery chart, over that. */
export const delivery = deliveryMachine.provide({ actors: { request } });

/** The connection's stream of states and heartbeats. */
export const stream = fromCallback<StreamEvent, StreamInput>(({ input, sendBack }) => {
  const listening = new AbortController();
  follow(input, (state) => sendBack({ type: 'HEARD', state }), listening.signal).then(
    sendBack,
    (error: unknown) =>
      sendBack({
        type: 'DROPPED',
        reason: error instanceof ProblemError ? problemOf(error) : undefined,
      }),
  );
  return () => listening.abort();
});

/** Asks a server a few times, for someone who is waiting. It throws once they have left. */
export async function ask<T>(
  call: Call,
  { self, signal }: Asker,
  mostTries = TRIES_TO_OPEN,
): Promise<Reply<T>> {
  const asking = createActor(request, { input: { call, mostTries }, parent: self });
  await run(asking, signal);
  const reply = asking.getSnapshot().output;
  if (reply) return reply as Reply<T>;

  const { code, message = 'It takes too long.' } = asking.getSnapshot().context.problem ?? {};
  if (code) throw new ProblemError(code, message);
  throw new ProblemError(
    'no-server',
    `No Battleship server answers at ${quote(call.server)}. ${message}`,
  );
}

/** Tries to deliver a move. There is no outcome if it must stay kept. */
export async function deliver(
  input: DeliveryInput,
  { self, signal }: Asker,
): Promise<DeliveryResult | null> {
  const sending = createActor(delivery, { input, parent: self });
  await run(sending, signal);
  return sending.getSnapshot().output ?? null;
}

async function run(actor: AnyActorRef, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  actor.start();
  signal.addEventListener('abort', () => actor.send({ type: 'CANCEL' }));
  await toPromise(actor);
  signal.throwIfAborted();
}

async function follow(
  { seconds, ...address }: StreamInput,
  hear: (state?: ServerState) => void,
  signal: AbortSignal,
): Promise<StreamEvent> {
  const answer = await send({ ...address, route: `events?seconds=${seconds}` }, signal);
  const { ok, headers, body } = answer.response;
  if (!ok || !headers.get('content-type')?.startsWith('text/event-stream')) {
    const reply = await replyIn(answer);
    const reason = reply.ok ? undefined : reply.error;
    return { type: reason && isForGood(reason) ? 'GONE' : 'DROPPED', reason };
  }
  if (!body) throw new ProblemError('unsupported', NO_STREAMS);

  let shots: ServerState['shots'] | undefined;
  const parser = createParser({
    onEvent({ data }) {
      const state = parseJson(data) as ServerState;
      shots = [...(shots ?? []).slice(0, state.shotsBefore), ...state.shots];
      hear({ ...state, shots, shotsBefore: 0 });
    },
  });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(chunk.value);
    // A heartbeat that a later state has pushed through a buffer proves nothing.
    if (chunk.value.endsWith(':\n\n')) hear();
  }
  // A server's stream always starts with a state.
  return { type: shots ? 'ENDED' : 'DROPPED' };
}

/** A redirect is followed by hand, since `fetch` would go anywhere, and drop the token and the body on its way. */
async function send(call: Call, signal: AbortSignal): Promise<Answer> {
  if (typeof fetch !== 'function' || typeof TextDecoderStream !== 'function') {
    throw new ProblemError('unsupported', NO_STREAMS);
  }
  const { server, id, seat, route, key, body } = call;
  const path = ['api/matches', id, route].filter(Boolean).join('/');
  const response = await fetch(server + path, {
    signal,
    redirect: 'manual',
    headers: {
      ...(seat && { authorization: `Bearer ${seat.token}` }),
      ...(key && { 'idempotency-key': key }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
    },
    ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
  }).catch((error: unknown) => {
    throw new Error(describeFailure(server, error));
  });
  if (response.type !== 'opaqueredirect' && !REDIRECTS.includes(response.status)) {
    return { server, response };
  }
  await response.body?.cancel();
  return send({ ...call, server: securedBy(response, server, path) }, signal);
}

/** Node keeps what went wrong, such as a certificate that is not trusted, in the cause. A browser tells nothing. */
function describeFailure(server: string, error: unknown): string {
  const { origin } = new URL(server);
  const { message } = problemOf((error instanceof Error && error.cause) || error);
  const failed = `The connection to ${origin} failed${message && `: ${printable(message.trim())}`}.`;
  const isCrossOrigin = typeof document === 'object' && location.origin !== origin;
  return isCrossOrigin
    ? `${failed} The server may not allow pages from ${location.origin}.`
    : failed;
}

/** The server's https address, if that is where a redirect leads. A browser never says where. */
function securedBy({ headers }: Response, server: string, path: string): string {
  const location = headers.get('location');
  const from = new URL(server);
  const to = location && new URL(location, server + path);
  if (
    to &&
    from.protocol === 'http:' &&
    to.protocol === 'https:' &&
    to.hostname === from.hostname &&
    to.href.endsWith(`/${path}`)
  ) {
    return to.href.slice(0, -path.length);
  }
  const where = to ? `to ${printable(to.href.replace(path, ''))}` : 'elsewhere';
  throw new ProblemError(
    'redirected',
    `The server at ${printable(server)} redirects ${where}. Nothing was sent there.`,
  );
}

/** The server's own answer or refusal. Anything else, such as a proxy's page, is no answer. */
async function replyIn({ server, response }: Answer): Promise<Reply> {
  const text = await response.text();
  const value = response.headers.get('content-type')?.includes('json')
    ? parseJson(text)
    : undefined;
  if (hasFields(value)) {
    if (response.ok && ['view', 'token', 'fleets'].some((key) => key in value))
      return { ok: true, value, server };
    const { error } = value;
    if (
      !response.ok &&
      hasFields(error) &&
      typeof error.code === 'string' &&
      typeof error.message === 'string'
    ) {
      return { ok: false, error: error as AnyRefusal };
    }
  }
  if (response.status === 401) throw new ProblemError('login', describeLogin(response));
  throw new Error(`Something else does, with the status ${response.status}.`);
}

function describeLogin({ headers }: Response): string {
  return /^basic/i.test(headers.get('www-authenticate') ?? '')
    ? "The server is behind Basic authentication, which takes the header that a seat's token needs. Whoever runs it must exempt api/matches from that login."
    : 'A login stands in front of the server. Open its page again, and log in.';
}

/** Someone else's server is not trusted with the terminal. */
function parseJson(text: string): unknown {
  return JSON.parse(text, (_, value: unknown) =>
    typeof value === 'string' ? printable(value) : value,
  );
}
