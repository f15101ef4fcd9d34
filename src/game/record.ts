import * as v from 'valibot';
import type { MatchRecord } from '../../machines/record.js';
import { NOTATIONS } from '../domain/coordinate.js';
import { ORIENTATIONS, REACH } from '../domain/geometry.js';
import { instead, keysOf } from '../domain/input.js';
import { parseSavedName } from '../domain/name.js';
import { parseNames, PLAYERS } from '../domain/player.js';
import { andThen, ok, refuse, type Result } from '../domain/result.js';
import { parseSavedRules } from '../domain/rules.js';
import { HIT_RULES, KEEPS_TURN, SINKING_RULES } from '../domain/shot.js';
import { jsonFaultIn } from './jsonFault.js';
import { choice, parseShape, wholeNumber } from './shape.js';

/** The most bytes that a record may have. */
export const LARGEST_RECORD = 1_000_000;

/** The refusal of a record past that limit. */
export const tooLarge = (): Result<never> => invalid('is larger than the limit of 1 MB');

/** The shape of a list of placements in a record. */
export const placementsSchema = v.array(
  v.strictObject({ ship: v.string(), from: v.string(), orientation: choice(ORIENTATIONS) }),
);

/** The format that is written. Each earlier one is a subset of it, and is read as it is. */
const FORMAT = 3;
const SHOTS_PER_LINE = 10;

const headerSchema = v.object({ format: v.pipe(wholeNumber, v.minValue(1)) });

/** The shape of complete rules in a record. */
export const rulesSchema = v.strictObject({
  rows: v.number(),
  columns: v.number(),
  fleet: v.array(v.strictObject({ name: v.string(), length: v.number() })),
  touching: choice(keysOf(REACH)),
  turn: choice(keysOf(KEEPS_TURN)),
  hits: v.optional(choice(HIT_RULES)),
  notation: v.optional(choice(keysOf(NOTATIONS))),
  sinking: v.optional(choice(SINKING_RULES)),
});

const recordSchema = v.object({
  rules: rulesSchema,
  names: v.strictObject({ p1: v.string(), p2: v.string() }),
  first: choice(PLAYERS),
  fleets: v.strictObject({ p1: placementsSchema, p2: placementsSchema }),
  shots: v.array(v.string()),
  resigned: v.optional(choice(PLAYERS)),
  meta: v.optional(v.unknown()),
});

/** Writes a record as JSON, with a line for each ship and for every ten shots. */
export function formatRecord(record: MatchRecord): string {
  return `${layOut({ format: FORMAT, ...record }, '')}\n`;
}

/** Writes a record whose `meta` may be of any size, or refuses if it could not be read back. */
export function formatWithinLimit(record: MatchRecord): Result<string> {
  // Indenting deeply nested data multiplies its size, so the second try has no white space.
  for (const format of [formatRecord, formatTightly]) {
    try {
      const text = format(record);
      if (isWithinLimit(text)) return ok(text);
    } catch {
      // The nesting is too deep for the stack, or the text too long for a string.
    }
  }
  return invalid('would be too large or too deeply nested to open again');
}

/** Reads a record and checks all of it but the legality of its moves. */
export function parseRecord(text: unknown, isKnownToFit?: boolean): Result<MatchRecord> {
  const json = parseJson(text);
  if (!json.ok) return json;
  const header = parseRecordShape(headerSchema, json.value);
  if (!header.ok) {
    return refuse('invalid-record', `This is not a saved match. ${header.error.message}`);
  }
  if (header.value.format > FORMAT) {
    return invalid(
      `has format ${header.value.format}, which is newer than this version of battleship-engine can read. Upgrade to open it`,
    );
  }
  return andThen(parseRecordShape(recordSchema, json.value), (record) =>
    andThen(blame('rules', parseSavedRules(record.rules, isKnownToFit)), (rules) =>
      andThen(blame('names', parseNames(record.names, parseSavedName)), (names) =>
        ok({ ...record, rules, names }),
      ),
    ),
  );
}

/** Checks the shape of a record's data, naming the first field that is wrong. */
export function parseRecordShape<T>(schema: v.GenericSchema<unknown, T>, data: unknown): Result<T> {
  return parseShape('invalid-record', 'record', schema, data);
}

/** Turns any refusal into one that names the part of the record that caused it. */
export function blame<T>(part: string, result: Result<T>): Result<T> {
  return result.ok
    ? result
    : refuse('invalid-record', `The record is wrong at ${part}: ${result.error.message}`);
}

function parseJson(text: unknown): Result<unknown> {
  if (typeof text !== 'string') return invalid(`must be text, ${instead(text)}`);
  if (!isWithinLimit(text)) return tooLarge();
  // Trimming also removes a byte-order mark.
  const json = text.trim();
  if (json === '') return invalid('is empty');
  try {
    return ok(JSON.parse(json));
  } catch {
    return invalid(jsonFaultIn(text));
  }
}

function isWithinLimit(text: string): boolean {
  return text.length <= LARGEST_RECORD && new TextEncoder().encode(text).length <= LARGEST_RECORD;
}

/** Writes a record without white space, which is smaller and several times quicker. */
export function formatTightly(record: MatchRecord, meta = record.meta): string {
  return JSON.stringify({ format: FORMAT, ...record, meta });
}

function invalid(fault: string): Result<never> {
  return refuse('invalid-record', `The record ${fault}.`);
}

function layOut(value: unknown, indent: string): string {
  if (!isNested(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.map((item) => layOut(item, inner));
    const perLine = isNested(value[0]) ? 1 : SHOTS_PER_LINE;
    const lines: string[] = [];
    for (let first = 0; first < items.length; first += perLine) {
      lines.push(inner + items.slice(first, first + perLine).join(', '));
    }
    return items.length === 0 ? '[]' : `[\n${lines.join(',\n')}\n${indent}]`;
  }
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([key, field]) => `${JSON.stringify(key)}: ${layOut(field, inner)}`);
  return Object.values(value).some(isNested)
    ? `{\n${inner}${fields.join(`,\n${inner}`)}\n${indent}}`
    : `{ ${fields.join(', ')} }`;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
