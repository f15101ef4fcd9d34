import * as v from 'valibot';
import { LEVELS } from '../domain/report.js';
import { PLAYERS } from '../domain/player.js';
import { andThen, ok, type Result } from '../domain/result.js';
import { Game } from '../game/game.js';
import { formatTightly, parseRecord, parseRecordShape } from '../game/record.js';

const ledgerSchema = v.object({
  version: v.number(),
  /** The hash of each seat's token, and of the invitation. */
  tokens: v.object({ p1: v.string(), p2: v.optional(v.string()) }),
  invitation: v.optional(v.string()),
  computer: v.optional(v.picklist(LEVELS)),
  /** Stands behind the computer's shots in this match. */
  seed: v.number(),
  score: v.object({ p1: v.number(), p2: v.number() }),
  rematchAskedBy: v.array(v.picklist(PLAYERS)),
  /** Short hashes of the latest moves' idempotency keys, each followed by a space. */
  keys: v.string(),
});

/** All that the server knows of a match besides its moves. */
export type Ledger = Readonly<v.InferOutput<typeof ledgerSchema>>;

/** A match as its file holds it: an ordinary record, with the ledger as its `meta.server`. */
export type Filed = { readonly game: Game; readonly ledger: Ledger };

/** Writes a match's file. */
export function formatFile({ game, ledger }: Filed): string {
  return formatTightly({ ...game.record(), meta: { server: ledger } });
}

/** Reads a match's file. */
export function parseFile(text: string): Result<Filed> {
  const schema = v.object({ meta: v.object({ server: ledgerSchema }) });
  return andThen(Game.load(text), (game) =>
    andThen(
      andThen(parseRecord(text), (record) => parseRecordShape(schema, record)),
      ({ meta }) => ok({ game, ledger: meta.server }),
    ),
  );
}
