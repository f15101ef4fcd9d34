import * as v from 'valibot';
import { PLAYERS } from '../domain/player.js';
import { andThen, ok, type Result } from '../domain/result.js';
import { Game } from '../game/game.js';
import { formatTightly, parseRecord, parseRecordShape } from '../game/record.js';
import { LEVELS } from '../opponent/level.js';
import { seriesOf } from '../referee/opening.js';
import type { Series } from '../referee/series.js';

// A match's file is an ordinary record, with the rest of its series under `meta.server`.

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
export function formatFile({
  record,
  computer,
  seed,
  score,
  rematchAskedBy,
  ledger,
}: Series): string {
  return formatTightly(record, { server: { computer, seed, score, rematchAskedBy, ...ledger } });
}

/** Reads a match's file. Its fleet was shown to fit when the match was made. */
export function parseFile(id: string, text: string): Result<Series> {
  return andThen(parseRecord(text, true), (record) =>
    andThen(parseRecordShape(schema, record), ({ meta }) => {
      const { version, tokens, invitation, keys, ...rest } = meta.server;
      const ledger = { version, tokens, invitation, keys };
      return andThen(Game.fromRecord(record), (game) =>
        ok(seriesOf(game, { ...rest, id, ledger })),
      );
    }),
  );
}
