import * as v from 'valibot';
import { hasFields } from '../domain/input.js';
import { andThen, ok, type Result } from '../domain/result.js';
import { choice, parseShape, placementsSchema, type MatchRecord } from '../game/record.js';
import { LEVELS } from '../opponent/levels.js';

// Loose, so that whatever another adapter has put beside these fields is saved again.
const metaSchema = v.looseObject({
  computer: v.optional(choice(LEVELS)),
  seed: v.optional(v.pipe(v.number(), v.gtValue(-Infinity), v.ltValue(Infinity))),
  draft: v.optional(placementsSchema),
});

/** What a record must hold, besides the match, for a sitting to go on where it stopped. */
export type Meta = v.InferOutput<typeof metaSchema>;

/** Reads a record's `meta`, which it need not have. */
export function parseMeta(record: MatchRecord): Result<Meta> {
  if (!hasFields(record.meta)) return ok({});
  const parsed = parseShape(v.object({ meta: metaSchema }), record);
  return andThen(parsed, ({ meta }) => ok(meta));
}
