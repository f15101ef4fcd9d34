import type { PlayerId } from '../domain/player.js';
import type { AnyRefusal } from './refusal.js';

/** What makes each request to a server count once. Tokens, the invitation and keys are held as hashes. */
export type Ledger = {
  /** Rises with each saved change. */
  readonly version: number;
  readonly tokens: Readonly<Partial<Record<PlayerId, string>>>;
  readonly invitation?: string;
  /** The latest idempotency keys, each followed by a hash of its move and a space. */
  readonly keys: string;
};

/** The hashes of an idempotency key and of the move that it came with, each of a fixed length. */
export type IdempotencyKey = { readonly key: string; readonly move: string };

/** What a request says for the ledger to check. On a device it says nothing. */
export type Conditions = {
  /** The version that the move was chosen for. */
  readonly version?: number;
  readonly idempotency?: IdempotencyKey;
  /** The token under which a guest takes the second seat. */
  readonly token?: string;
};

/** The ledger of a series that has just begun. */
export const NEW_LEDGER: Ledger = { version: 1, tokens: {}, keys: '' };

/** More than the moves of the longest match. */
const KEPT_KEYS = 1400;

/** Whether a request has been granted before. */
export function isRepeat({ keys, tokens }: Ledger, { idempotency, token }: Conditions): boolean {
  if (!idempotency) return token !== undefined && token === tokens.p2;
  // A file from the first server does not say which move a key was for.
  return keys.includes(entryFor(idempotency)) || keys.includes(`${idempotency.key} `);
}

/** Why a request that is no repeat cannot be granted, whatever it asks for. */
export function conflictOf(ledger: Ledger, request: Conditions): AnyRefusal | undefined {
  const { version = ledger.version, idempotency, token } = request;
  if (idempotency && ledger.keys.includes(idempotency.key)) {
    return { code: 'key-reused', message: 'That Idempotency-Key has been used for another move.' };
  }
  if (token && ledger.tokens.p2) {
    return { code: 'seat-taken', message: 'Someone has used that invitation already.' };
  }
  return version === ledger.version
    ? undefined
    : { code: 'stale', message: 'The match has changed since that move was chosen.' };
}

/** The ledger after one more change. */
export function afterChange(ledger: Ledger, { idempotency, token }: Conditions): Ledger {
  const { version, tokens, keys } = ledger;
  const entry = idempotency && entryFor(idempotency);
  return {
    ...ledger,
    version: version + 1,
    tokens: token ? { ...tokens, p2: token } : tokens,
    keys: entry ? (keys + entry).slice(-KEPT_KEYS * entry.length) : keys,
  };
}

function entryFor({ key, move }: IdempotencyKey): string {
  return `${key}${move} `;
}
