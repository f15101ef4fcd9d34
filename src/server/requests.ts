import type { HonoRequest, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import * as v from 'valibot';
import { hasFields } from '../domain/input.js';
import { LEVELS, type Move } from '../domain/report.js';
import { parseRules, type Rules } from '../domain/rules.js';
import { choice, parseShape } from '../domain/shape.js';
import { LIMITS, orFail, Problem } from './limits.js';
import { think } from './thinker.js';

const target = v.union([v.string(), v.object({ row: v.number(), column: v.number() })]);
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

/** The shape of a move; whether it is legal is the engine's affair. */
export const moveSchema: v.GenericSchema<unknown, Move> = v.variant('type', [
  v.object({
    type: v.literal('placeFleet'),
    placements: v.array(
      v.custom<Extract<Move, { type: 'placeFleet' }>['placements'][number]>(hasFields, 'an object'),
    ),
  }),
  v.object({ type: v.literal('fire'), target }),
  v.object({ type: v.literal('fireVolley'), targets: v.array(target) }),
  v.object({ type: v.literal('resign') }),
  v.object({ type: v.literal('rematch') }),
]);

const limit = bodyLimit({
  maxSize: LIMITS.bodyBytes,
  onError() {
    throw new Problem(413, 'too-large', `A body has at most ${LIMITS.bodyBytes / 1024} kB.`);
  },
});

/** Hono's limit builds a whole `Request`, which is slow, so a body of a stated small size skips it. */
export const limitBody: MiddlewareHandler = (c, next) =>
  Number(c.req.header('content-length')) <= LIMITS.bodyBytes ? next() : limit(c, next);

/** Reads a JSON body of some shape. */
export async function readBody<T>(
  request: HonoRequest,
  schema: v.GenericSchema<unknown, T>,
): Promise<T> {
  const text = await request.text().catch(() => {
    throw malformed('The body was cut short.');
  });
  let json: unknown;
  try {
    // Trimming also removes a byte-order mark.
    json = JSON.parse(text.trim() || '{}');
  } catch {
    throw malformed('The body is not JSON.');
  }
  if (!hasFields(json)) throw malformed('The body is not a JSON object.');
  const parsed = parseShape('invalid-rules', 'body', schema, json);
  if (!parsed.ok) throw malformed(parsed.error.message);
  return parsed.value;
}

/** The rules for a new match. A fleet that cannot fit is slow to refuse, so the worker looks first. */
export async function readRules(input: unknown): Promise<Rules> {
  if (hasFields(input)) {
    if (
      [input.rows, input.columns].some((side) => typeof side === 'number' && side > LIMITS.side)
    ) {
      const most = `${LIMITS.side}×${LIMITS.side}`;
      throw new Problem(400, 'invalid-rules', `A board on a server is at most ${most}.`);
    }
    orFail(400, await think('parseRules', input));
  }
  return orFail(400, parseRules(input ?? undefined));
}

function malformed(message: string): Problem {
  return new Problem(400, 'malformed', message);
}
