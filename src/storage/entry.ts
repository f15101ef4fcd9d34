import * as v from 'valibot';
import type { LocalEntry, Entry, Summary } from '../../machines/sessionContext.js';
import { Board, placeAll } from '../domain/board.js';
import { hasFields } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';
import { perPlayer, PLAYERS } from '../domain/player.js';
import { LEVELS, NO_SCORE, type Level, type Report, type Score } from '../domain/report.js';
import { andThen, ok, orThrow, refuse, type Result } from '../domain/result.js';
import { choice, wholeNumber } from '../domain/shape.js';
import { Game } from '../game/game.js';
import type { GameOptions } from '../game/options.js';
import { blame, LARGEST_RECORD, parseRecord, parseRecordShape } from '../game/record.js';
import { placementsSchema, tooLarge } from '../game/record.js';

// The forms in which a device keeps matches. Each one is promised to open in every later release.

const count = v.pipe(wholeNumber, v.minValue(0));
const player = v.picklist(PLAYERS);

// Loose, so that whatever another adapter has put beside these fields is saved again.
const metaSchema = v.looseObject({
  computer: v.optional(choice(LEVELS)),
  seed: v.optional(v.pipe(v.number(), v.finite())),
  draft: v.optional(placementsSchema),
  // Another adapter may have used this name before the games did.
  deals: v.fallback(v.optional(count), undefined),
});

const summary = v.object({
  names: v.object({ p1: v.string(), p2: v.string() }),
  phase: v.picklist(['setup', 'inProgress', 'won']),
  winner: v.nullable(player),
  shots: count,
});

const entrySchema = v.object({
  entry: v.literal(1),
  time: v.number(),
  match: v.variant('kind', [
    v.object({
      kind: v.literal('local'),
      summary,
      record: v.string(),
      score: v.object({ p1: count, p2: count }),
    }),
    v.object({
      kind: v.literal('remote'),
      summary,
      server: v.pipe(v.string(), v.url()),
      id: v.string(),
      seat: v.optional(v.object({ player, token: v.string() })),
      invitation: v.optional(v.string()),
      joinKey: v.optional(v.string()),
      draft: v.optional(v.object({ placements: placementsSchema, deals: count })),
      record: v.optional(v.string()),
    }),
  ]),
});

/** What a record holds, besides the match, for play to go on where it stopped. */
export type Meta = {
  readonly computer?: Level;
  readonly seed?: number;
  readonly draft?: readonly Placement[];
  /** How many random fleets the player has seen, where a seed would repeat them. */
  readonly deals?: number;
};

/** Opens a record together with its `meta`. */
export function loadRecord(
  text: string,
  inspect?: GameOptions['inspect'],
): Result<{ game: Game; meta: Meta }> {
  const meta = andThen(parseRecord(text), (record) =>
    hasFields(record.meta)
      ? parseRecordShape(v.object({ meta: metaSchema }), record)
      : ok({ meta: {} }),
  );
  if (!meta.ok) return meta;
  const { draft = [] }: Meta = meta.value.meta;
  return andThen(Game.load(text, { inspect }), (game) =>
    andThen(blame('meta.draft', placeAll(Board.create(game.rules), draft)), () =>
      ok({ game, meta: meta.value.meta }),
    ),
  );
}

/** What a spectator sees of a record that is known to open. */
export function publicReportOf(record: string): Pick<Report, 'view' | 'shots'> {
  const game = orThrow(Game.load(record));
  return { view: game.view(), shots: game.shots };
}

/** What a list says of a match. */
export function summaryOf({ view, shots }: Pick<Report, 'view' | 'shots'>): Summary {
  const names = perPlayer((each) => view.players[each].name);
  return { names, phase: view.phase, winner: view.winner, shots: shots.length };
}

/** A `Game` and its record, as a device keeps them. */
export function localMatch(game: Game, record: string, score: Score = NO_SCORE): LocalEntry {
  const { shots } = game;
  return { kind: 'local', summary: summaryOf({ view: game.view(), shots }), record, score };
}

/** Writes an entry: a match with what a record cannot hold, such as a score or a seat at a server. */
export function formatEntry(match: Entry): string {
  return JSON.stringify({ entry: 1, time: Date.now(), match });
}

/** Reads an entry, if that is what the text is. */
export function parseEntry(text: string): { match: Entry; time: number } | undefined {
  try {
    return v.parse(entrySchema, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Reads an entry or a bare record, and proves that its moves are legal. */
export function openEntry(text: string): Result<Entry> {
  const kept = parseEntry(text)?.match;
  if (kept?.kind === 'remote') return ok(kept);
  const record = kept?.record ?? text;
  return andThen(loadRecord(record), ({ game }) => ok(localMatch(game, record, kept?.score)));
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
