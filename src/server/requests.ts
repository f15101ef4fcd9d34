import type { HttpBindings } from '@hono/node-server';
import type { Context, HonoRequest } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import * as v from 'valibot';
import { LEVELS } from '../../machines/play/seats.js';
import { hasFields, instead, isWhole, quote } from '../domain/input.js';
import { parseRules, parseSavedRules, type Rules } from '../domain/rules.js';
import { choice, parseShape } from '../game/shape.js';
import { LIMITS, orFail, Problem } from './limits.js';
import { think } from './thinker.js';

/** What Hono's handlers are given. */
export type Env = { Bindings: HttpBindings };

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

const limit = bodyLimit({
  maxSize: LIMITS.bodyBytes,
  onError() {
    throw new Problem(413, 'too-large', `A body has at most ${LIMITS.bodyBytes / 1024} kB.`);
  },
});

/** Reads a JSON body of some shape. */
export async function readBody<T>(
  c: Context<Env, string>,
  schema: v.GenericSchema<unknown, T>,
): Promise<T> {
  // Hono's limit builds a whole `Request`, which is slow, so a body of a stated small size skips it.
  const isSmall = Number(c.req.header('content-length')) <= LIMITS.bodyBytes;
  if (!isSmall) await limitBody(c);
  const bytes = await c.req.arrayBuffer().catch(() => {
    throw malformed('The body was cut short.');
  });
  const text = orMalformed('The body is not UTF-8 text.', () => UTF_8.decode(bytes));
  const json = orMalformed<unknown>('The body is not JSON.', () => JSON.parse(text.trim() || '{}'));
  if (!hasFields(json)) throw malformed('The body is not a JSON object.');
  if (isDeeperThan(LIMITS.nesting, json)) {
    throw malformed(`A body is nested at most ${LIMITS.nesting} deep.`);
  }
  const parsed = parseShape('invalid-rules', 'body', schema, json);
  if (!parsed.ok) throw new Problem(400, 'malformed', parsed.error.message, parsed.error.details);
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
    throw new Problem(400, 'invalid-rules', message, { field: side });
  }
  return orFail(400, parseSavedRules(orFail(400, await think('parseRules', input)), true));
}

async function limitBody(c: Context<Env, string>): Promise<void> {
  // The limit copies the request, which works only on a real one unless the global class is replaced.
  const { url, method, headers, body } = c.req.raw;
  const init = { method, headers, body, duplex: 'half' };
  c.req.raw = new Request(url, init);
  await limit(c, () => Promise.resolve());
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

function malformed(message: string): Problem {
  return new Problem(400, 'malformed', message);
}
