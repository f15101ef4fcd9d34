import * as v from 'valibot';
import { LEVELS } from '../../machines/play/seats.js';
import type { Series } from '../../machines/play/series.js';
import { PLAYERS } from '../domain/player.js';
import { andThen, ok, type Result } from '../domain/result.js';
import { Game } from '../game/game.js';
import { formatTightly, parseRecord, parseRecordShape } from '../game/record.js';
import { seriesOf } from '../game/series.js';

/** What only the server knows of a match. Tokens, the invitation and keys are held as hashes. */
export type Ledger = {
  readonly version: number;
  readonly tokens: { readonly p1: string; readonly p2?: string };
  readonly invitation?: string;
  /** The latest idempotency keys, each followed by a hash of its move, if known, and a space. */
  readonly keys: string;
};

/** What a match's file holds: an ordinary record, with the rest under `meta.server`. */
export type MatchFile = { readonly series: Series; readonly ledger: Ledger };

const schema = v.object({
  meta: v.object({
    server: v.object({
      version: v.number(),
      tokens: v.object({ p1: v.string(), p2: v.optional(v.string()) }),
      invitation: v.optional(v.string()),
      computer: v.optional(v.picklist(LEVELS)),
      seed: v.number(),
      score: v.object({ p1: v.number(), p2: v.number() }),
      rematchAskedBy: v.array(v.picklist(PLAYERS)),
      keys: v.string(),
    }),
  }),
});

/** Writes a match's file. */
export function formatFile({ series, ledger }: MatchFile): string {
  const { record, computer, seed, score, rematchAskedBy } = series;
  return formatTightly(record, { server: { computer, seed, score, rematchAskedBy, ...ledger } });
}

/** Reads a match's file. Its fleet was shown to fit when the match was made. */
export function parseFile(text: string): Result<MatchFile> {
  return andThen(parseRecord(text, true), (record) =>
    andThen(parseRecordShape(schema, record), ({ meta }) => {
      const { version, tokens, invitation, keys, ...lasting } = meta.server;
      const ledger = { version, tokens, invitation, keys };
      return andThen(Game.fromRecord(record), (game) =>
        ok({ series: seriesOf(game, lasting), ledger }),
      );
    }),
  );
}
