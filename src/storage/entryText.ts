import * as v from 'valibot';
import { emptyBoard, placeAll } from '../domain/board.js';
import { formatCell } from '../domain/coordinate.js';
import { hasFields, oneOf, quote } from '../domain/input.js';
import { PLAYERS } from '../domain/player.js';
import { andThen, ok, orThrow, refuse, type Result } from '../domain/result.js';
import { parseTargets } from '../domain/volley.js';
import { Game } from '../game/game.js';
import { moveSchema } from '../game/moves.js';
import {
  blame,
  formatWithinLimit,
  LARGEST_RECORD,
  parseRecord,
  parseRecordShape,
  placementsSchema,
  rulesSchema,
  tooLarge,
} from '../game/record.js';
import { wholeNumber } from '../game/shape.js';
import { LEVELS } from '../opponent/level.js';
import { seriesOf } from '../referee/opening.js';
import { matchesPlayed, NO_SCORE } from '../referee/score.js';
import { seenBy, type Series } from '../referee/series.js';
import { storedEntry, summaryOf, type Entry, type LocalEntry, type StoredEntry } from './entry.js';
import { isOnline } from './identity.js';
import { impliedSeries, onlineSeries, SERIES_ID } from './seriesId.js';

// The forms in which a device keeps matches. Each one is promised to open in every later release.

const count = v.pipe(wholeNumber, v.minValue(0));
const player = v.picklist(PLAYERS);
const wins = v.object({ p1: count, p2: count });

// Loose, so that whatever another adapter has put beside these fields is saved again.
const metaSchema = v.looseObject({
  computer: v.optional(v.unknown()),
  seed: v.optional(v.pipe(v.number(), v.finite('a finite number'))),
  draft: v.optional(placementsSchema),
  // Another adapter may have used these names before the games did.
  series: v.fallback(v.optional(v.pipe(v.string(), v.regex(SERIES_ID))), undefined),
  deals: v.fallback(v.optional(count), undefined),
  wins: v.fallback(v.optional(wins), undefined),
  marked: v.fallback(v.optional(v.array(v.string())), undefined),
});

const summary = v.object({
  names: v.object({ p1: v.string(), p2: v.string() }),
  phase: v.picklist(['setup', 'inProgress', 'won']),
  winner: v.nullable(player),
  shots: count,
  turn: v.nullish(player),
  rules: v.fallback(v.optional(rulesSchema), undefined),
  score: v.optional(wins),
  computer: v.fallback(v.optional(v.picklist(LEVELS)), undefined),
  resigned: v.optional(player),
  ready: v.optional(v.array(player)),
  rematchAskedBy: v.optional(v.array(player)),
  isSeatFree: v.optional(v.boolean()),
  isWithdrawn: v.optional(v.boolean()),
});

const request = { move: moveSchema, key: v.string() };
const pending = v.union([
  v.object({ ...request, progress: v.string(), isWithdrawal: v.optional(v.boolean()) }),
  // Version 1 of the package stored the progress under this name.
  v.pipe(
    v.object({ ...request, moment: v.string() }),
    v.transform(({ moment, ...rest }) => ({ ...rest, progress: moment })),
  ),
]);

const entrySchema = v.object({
  entry: v.literal(1),
  time: v.number(),
  match: v.variant('kind', [
    v.object({
      kind: v.literal('local'),
      series: v.optional(v.string()),
      summary,
      record: v.string(),
      score: wins,
      // Up to 2.0.0, the server's id for a match that was played there.
      origin: v.optional(v.string()),
    }),
    v.object({
      kind: v.literal('remote'),
      series: v.optional(v.string()),
      summary,
      server: v.pipe(v.string(), v.url()),
      id: v.string(),
      seat: v.optional(v.object({ player, token: v.string() })),
      invitation: v.optional(v.string()),
      joinKey: v.optional(v.string()),
      draft: v.optional(v.object({ placements: placementsSchema, deals: count })),
      marked: v.optional(v.array(v.object({ row: count, column: count }))),
      pending: v.optional(pending),
      version: v.optional(v.number()),
      record: v.optional(v.string()),
      notice: v.optional(v.string()),
      isGone: v.optional(v.boolean()),
      isDeclined: v.optional(v.boolean()),
    }),
  ]),
});

/** The series from which each entry was made, so that its record need not be replayed to get that back. */
const sources = new WeakMap<Entry, Series>();

/** The series of an entry. It throws if there is no record that opens. */
export function seriesIn(entry: Entry): Series {
  const { record = '', series, summary } = entry;
  return sources.get(entry) ?? orThrow(parseSeries({ record, series, score: summary.score }));
}

/** Opens an entry's record, with what its `meta` holds for play to go on where it stopped. */
function parseSeries(entry: Pick<LocalEntry, 'record'> & Partial<LocalEntry>): Result<Series> {
  const record = parseRecord(entry.record);
  if (!record.ok) return record;
  const { rules } = record.value;
  const given = { meta: hasFields(record.value.meta) ? record.value.meta : {} };
  return andThen(parseRecordShape(v.object({ meta: metaSchema }), given), ({ meta }) => {
    const { seed = Math.random(), draft: placements, deals } = meta;
    const computer = oneOf(LEVELS, meta.computer);
    if (!computer && meta.computer !== undefined) return noSuchLevel(meta.computer);
    const { score = meta.wins } = entry;
    const cells = parseTargets(rules, meta.marked);
    const marked = cells.ok ? cells.value : undefined;
    const rest = { score, computer, seed, draft: { placements, deals }, marked, meta };
    const draft = placeAll(emptyBoard(rules), placements ?? []);
    return andThen(Game.fromRecord(record.value), (game) =>
      andThen(blame('meta.draft', draft), () => {
        // Only a finished match leaves its server, so any other was made by hand.
        const named = [entry.series, meta.series].find(
          (id) => id && (game.winner ?? !isOnline(id)),
        );
        return ok(seriesOf(game, { ...rest, id: named ?? impliedSeries(record.value) }));
      }),
    );
  });
}

/** A series as a device keeps it, unless its record could not be read back. */
export function localEntry(series: Series): Result<LocalEntry> {
  const { record, seed, score, marked = [], draft: { placements, deals } = {} } = series;
  const isSeeded = series.meta?.seed !== undefined;
  // An empty draft is written only where it must overrule ships that the record has placed.
  const isBegun = PLAYERS.some((id) => record.fleets[id].length % record.rules.fleet.length > 0);
  const meta = {
    ...series.meta,
    series: series.id,
    seed: isSeeded ? seed : undefined,
    draft: placements?.length || isBegun ? placements : undefined,
    deals: isSeeded && deals ? deals : undefined,
    marked: marked.length > 0 ? marked.map((at) => formatCell(record.rules, at)) : undefined,
    wins: matchesPlayed(score) > 0 ? score : undefined,
  };
  return andThen(formatWithinLimit({ ...record, meta }), (text) => ok(entryOf(series, text)));
}

/** A record as an entry, once its moves have proved legal. */
export function recordEntry(entry: Parameters<typeof parseSeries>[0]): Result<LocalEntry> {
  return andThen(parseSeries(entry), (series) => ok(entryOf(series, entry.record)));
}

/** A match as a file of its own, which says what series it is of, and at what score. */
export function fileOf({ record = '', series, summary: { score = NO_SCORE } }: Entry): string {
  const file = andThen(parseRecord(record, true), ({ meta, ...match }) => {
    const wins = matchesPlayed(score) > 0 ? score : undefined;
    return formatWithinLimit({ ...match, meta: { ...(hasFields(meta) && meta), series, wins } });
  });
  return file.ok ? file.value : record;
}

/** Writes an entry: a match with what a record cannot hold, such as a score or a seat at a server. */
export function formatEntry(entry: Entry, time = Date.now()): string {
  return JSON.stringify({ entry: 1, time, match: entry });
}

/** Reads an entry, if that is what the text is. An older one has no series: it gets `unnamed`, or its record's. */
export function parseEntry(text: string, unnamed = ''): StoredEntry | undefined {
  try {
    const { match, time } = v.parse(entrySchema, JSON.parse(text));
    if (match.kind === 'remote')
      return storedEntry({ series: onlineSeries(match), ...match }, time);
    const { origin, series = unnamed, score, summary, ...rest } = match;
    const id = origin ? onlineSeries({ id: origin }) : series;
    return storedEntry({ ...rest, series: id, score, summary: { ...summary, score } }, time);
  } catch {
    return undefined;
  }
}

/** Reads an entry or a bare record, and proves that its moves are legal. */
export function openEntry(text: string): Result<Entry> {
  const entry = parseEntry(text)?.entry;
  return entry?.kind === 'remote' ? ok(entry) : recordEntry(entry ?? { record: text });
}

/** A file's text: UTF-8, or the UTF-16 with a byte-order mark that Windows tools write. */
export function decodeFile(bytes: Uint8Array): Result<string> {
  if (bytes.length > LARGEST_RECORD) return tooLarge();
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  try {
    return ok(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    return refuse('invalid-record', 'The record is cut short or is not UTF-8 text.');
  }
}

function noSuchLevel(level: unknown): Result<never> {
  return refuse(
    'invalid-record',
    `The computer has no level ${quote(level)}. Its levels are ${LEVELS.join(', ')}.`,
    { field: 'meta.computer' },
  );
}

function entryOf(series: Series, record: string): LocalEntry {
  const { id, score, computer } = series;
  const summary = { ...summaryOf({ ...seenBy(series, null), score }), computer };
  const entry: LocalEntry = { kind: 'local', series: id, summary, record, score };
  sources.set(entry, series);
  return entry;
}
