import type { ErrorCode, Refusal } from '../domain/result.js';

/** Why a server refuses a request, where the rules are not the cause. */
export type ServerErrorCode =
  | 'malformed'
  | 'bad-token'
  | 'bad-invitation'
  | 'cross-site'
  | 'no-such-match'
  | 'no-such-route'
  | 'seat-taken'
  | 'stale'
  | 'too-large'
  | 'key-reused'
  | 'too-many'
  | 'server-error'
  | 'not-saved'
  | 'damaged'
  | 'closed'
  | 'full';

/** A refusal by the engine or by a server. */
export type AnyRefusal = Refusal<ErrorCode | ServerErrorCode>;

/** The refusal of a change that was taken back. */
export const NOT_SAVED: AnyRefusal = {
  code: 'not-saved',
  message: 'The server could not save that, so it has not happened.',
};
