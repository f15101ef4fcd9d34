import { createParser } from 'eventsource-parser';
import type { MatchOptions, RemoteEntry } from '../../machines/sessionContext.js';
import type { AnyRefusal } from '../../machines/tableContext.js';
import { hasFields, printable, quote } from '../domain/input.js';
import type { PlayerId } from '../domain/player.js';
import type { Move, State } from '../domain/report.js';
import { summaryOf } from '../storage/entry.js';

// The HTTP API, as a device calls it.

/** Where a match is, and the seat from which it is asked for. */
export type Address = Pick<RemoteEntry, 'server' | 'id' | 'seat'>;

/** What a server answered; a request that got no answer from it throws instead. */
export type Reply<T> = { ok: true; value: T } | { ok: false; error: AnyRefusal };

type Call = { token?: string; key?: string; body?: unknown; signal?: AbortSignal };
type Seated = { player: PlayerId; token: string };

const TRIES = 5;
const PAUSE_MS = 300;
const PATIENCE_MS = 8000;
const LINK = /^#match=([\w-]+)(?:&invitation=([\w-]+))?/;

/** A key that nobody can guess. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The link to a match. What follows the `#` is never sent to a server, and so is in no log. */
export function formatLink({
  server,
  id,
  invitation,
}: Omit<RemoteEntry, 'summary' | 'kind'>): string {
  return `${server}#match=${id}${invitation ? `&invitation=${invitation}` : ''}`;
}

/** Reads a link to a match, if that is what the text is. */
export function parseLink(text: string): (Address & { invitation?: string }) | undefined {
  const server = parseServer(text);
  const parts = server && LINK.exec(text.slice(text.indexOf('#')));
  return parts ? { server, id: parts[1], invitation: parts.at(2) } : undefined;
}

/** A server's address as people give it, in the form to which a route can be added. */
export function parseServer(text: string): string | undefined {
  const full = text.trim().replace(/^(?![a-z]+:\/\/)/i, 'http://');
  if (!/^https?:/i.test(full)) return undefined;
  try {
    const { origin, pathname } = new URL(full);
    return origin + pathname.replace(/\/?(index\.html)?$/, '/');
  } catch {
    return undefined;
  }
}

/** Starts a match on a server, and takes its first seat. */
export async function createMatch(server: string, options: MatchOptions): Promise<RemoteEntry> {
  const body = { rules: options.rules, name: options.names?.p1, computer: options.computer };
  const { id, invitation, player, token } = valueOf(
    await insist<Seated & { id: string; invitation?: string | null }>(server, 'api/matches', {
      body,
      key: randomKey(),
    }),
  );
  const address = { server, id, seat: { player, token } };
  const summary = summaryOf(await fetchState(address));
  return { kind: 'remote', ...address, invitation: invitation ?? undefined, summary };
}

/** Takes up an invitation; there is no seat if it is wrong, or has been used. */
export async function join(
  { server, id, invitation, joinKey }: RemoteEntry,
  name: string | undefined,
): Promise<Seated | undefined> {
  const call = { body: { invitation, name }, key: joinKey };
  const reply = await insist<Seated>(server, `api/matches/${id}/join`, call);
  return !reply.ok && reply.error.code === 'seat-taken' ? undefined : valueOf(reply);
}

/** The match as it stands. */
export async function fetchState({ server, id, seat }: Address): Promise<State> {
  return valueOf(await insist<State>(server, `api/matches/${id}`, { token: seat?.token }));
}

/** Sends a move, once. */
export function postMove(
  { server, id, seat }: Address,
  move: Move,
  key: string,
  signal: AbortSignal,
): Promise<Reply<State>> {
  return ask(server, `api/matches/${id}/moves`, { token: seat?.token, body: move, key, signal });
}

/** Hears each state, and `undefined` for each heartbeat, until the stream ends or is refused. */
export async function follow(
  { server, id, seat }: Address,
  hear: (state: State | undefined) => void,
  signal: AbortSignal,
): Promise<Reply<undefined>> {
  const response = await send(server, `api/matches/${id}/events`, { token: seat?.token, signal });
  if (!response.ok || !response.body) return refusalIn(response);

  let shots: State['shots'] = [];
  const parser = createParser({
    onComment: () => hear(undefined),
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

/** Asks again, a few times, while no answer comes. */
async function insist<T>(server: string, route: string, call: Call): Promise<Reply<T>> {
  for (let tries = 1; tries <= TRIES; tries++) {
    try {
      return await ask(server, route, { ...call, signal: AbortSignal.timeout(PATIENCE_MS) });
    } catch {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
  throw new Error(`No Battleship server answers at ${quote(server)}.`);
}

async function ask<T>(server: string, route: string, call: Call): Promise<Reply<T>> {
  const response = await send(server, route, call);
  return response.ok
    ? { ok: true, value: parseJson(await response.text()) as T }
    : refusalIn(response);
}

function send(
  server: string,
  route: string,
  { token, key, body, signal }: Call,
): Promise<Response> {
  return fetch(server + route, {
    signal,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(key && { 'idempotency-key': key }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
    },
    ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
  });
}

/** The server's own refusal. Any other failure, such as a proxy's, is no answer. */
async function refusalIn(response: Response): Promise<Reply<never>> {
  const body = parseJson(await response.text());
  const { code, message } =
    hasFields(body) && hasFields(body.error) ? body.error : { code: 0, message: 0 };
  if (typeof code !== 'string' || typeof message !== 'string') throw new Error('No answer.');
  return { ok: false, error: { code, message } };
}

/** Someone else's server is not trusted with the terminal. */
function parseJson(text: string): unknown {
  return JSON.parse(text, (_, value: unknown) =>
    typeof value === 'string' ? printable(value) : value,
  );
}

function valueOf<T>(reply: Reply<T>): T {
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value;
}
