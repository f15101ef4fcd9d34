import type { PlayerId } from '../domain/player.js';

/** A player's place in a match on a server, and the token that proves it. */
export type Seat = { readonly player: PlayerId; readonly token: string };

/** Where a match is on a server; without a `seat`, it is only watched. */
export type Address = { readonly server: string; readonly id: string; readonly seat?: Seat };

/** The hexadecimal digits in a match's id, after any label. */
export const ID_LENGTH = 24;

/** The hexadecimal digits in a token or an invitation. */
export const SECRET_LENGTH = 32;

/** The longest label: shorter than an id, so that no beginning of an id is another. */
export const LONGEST_LABEL = 20;

const ID = new RegExp(`^([a-z\\d-]{1,${LONGEST_LABEL}}-)?[\\da-f]{${ID_LENGTH}}$`);

/** Whether a text is the whole of a match's id. */
export function isMatchId(text: string): boolean {
  return ID.test(text);
}
