import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream';
import type { HttpBindings } from '@hono/node-server';
import type { Context, HonoRequest } from 'hono';
import * as v from 'valibot';
import { hasFields, instead, isWhole, quote } from '../domain/input.js';
import { parseRules, parseSavedRules, type Rules } from '../domain/rules.js';
import { choice, parseShape } from '../game/shape.js';
import { LEVELS } from '../opponent/level.js';
import { LIMITS, orFail, HttpError } from './limits.js';
import { think } from './thinker.js';

/** What Hono's handlers are given. */
export type Env = { Bindings: HttpBindings };

const BODY_IS_GONE =
  "The body was read before the Battleship handler got it. Mount the handler ahead of any body parser: under Fastify, app.addHook('onRequest', (request, reply, done) => handler(request.raw, reply.raw, done)); under Koa, createServer((request, response) => handler(request, response, () => app.callback()(request, response))).";

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

// Many languages write a value that is not given as null.
const name = v.pipe(
  v.nullish(v.string()),
  v.transform((text) => text ?? undefined),
);

/** The body that starts a match. */
export const openingSchema = v.strictObject({
  rules: v.optional(v.unknown()),
  name: v.optional(name),
  computer: v.nullish(choice(LEVELS)),
});

/** The body that takes the second seat. */
export const joiningSchema = v.strictObject({ invitation: v.string(), name: v.optional(name) });

/** Reads a JSON body of some shape. */
export async function readBody<T>(
  c: Context<Env, string>,
  schema: v.GenericSchema<unknown, T>,
): Promise<T> {
  const { incoming } = c.env;
  const bytes = incoming.readableEnded ? parsedBodyOf(incoming) : await receive(incoming);
  if (bytes.length > LIMITS.bodyBytes) {
    throw new HttpError(413, 'too-large', `A body has at most ${LIMITS.bodyBytes / 1024} kB.`);
  }
  const text = orMalformed('The body is not UTF-8 text.', () => UTF_8.decode(bytes));
  const json = orMalformed<unknown>('The body is not JSON.', () => JSON.parse(text.trim() || '{}'));
  if (!hasFields(json)) throw malformed('The body is not a JSON object.');
  if (isDeeperThan(LIMITS.nesting, json)) {
    throw malformed(`A body is nested at most ${LIMITS.nesting} deep.`);
  }
  const parsed = parseShape('invalid-rules', 'body', schema, json);
  if (!parsed.ok) throw new HttpError(400, 'malformed', parsed.error.message, parsed.error.details);
  return parsed.value;
}

/** Reads a whole number from a query, if it is given. */
export function readCount(request: HonoRequest, name: string): number | undefined {
  const text = request.query(name);
  if (text === undefined) return undefined;
  if (/^\s*\d{1,9}\s*$/.test(text)) return Number(text);
  throw malformed(`The query's ${name} is a whole number, not ${quote(text)}.`);
}

/** The rules for a new match. The search for room can be slow, so only the worker runs it. */
export async function readRules(input: unknown): Promise<Rules> {
  if (!hasFields(input)) return orFail(400, parseRules(input ?? undefined));
  for (const side of ['rows', 'columns']) {
    const size = input[side];
    if (size === undefined || (isWhole(size) && size >= 1 && size <= LIMITS.side)) continue;
    const message = `A board on a server has 1 to ${LIMITS.side} ${side}, ${instead(size)}.`;
    throw new HttpError(400, 'invalid-rules', message, { field: side });
  }
  return orFail(400, parseSavedRules(orFail(400, await think('room', 'parseRules', input)), true));
}

/** A body, or enough of it to be too large. The rest is still read, so that the connection can be used again. */
function receive(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const collect = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= LIMITS.bodyBytes) return;
      incoming.off('data', collect);
      resolve(Buffer.concat(chunks));
    };
    finished(incoming.on('data', collect), (error) =>
      error ? reject(malformed('The body was cut short.')) : resolve(Buffer.concat(chunks)),
    );
  });
}

/** A body that the host has read already. Express leaves it on the request; Fastify and Koa do not. */
function parsedBodyOf({ body, readableDidRead }: IncomingMessage & { body?: unknown }): Buffer {
  if (body === undefined && readableDidRead) {
    console.error(BODY_IS_GONE);
    throw new HttpError(500, 'server-error', BODY_IS_GONE);
  }
  const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
  return Buffer.from(isRaw ? body : JSON.stringify(body ?? {}));
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

function orMalformed<T>(message: string, read: () => T): T {
  try {
    return read();
  } catch {
    throw malformed(message);
  }
}

function malformed(message: string): HttpError {
  return new HttpError(400, 'malformed', message);
}
