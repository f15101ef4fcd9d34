import type { KeptDraft } from './draft.js';
import { perPlayer, type Names, type PlayerId } from './player.js';
import type { Report, Score } from './report.js';
import type { Phase } from './view.js';

/** What a list of matches says of one, without opening it. */
export type Summary = {
  readonly names: Names;
  readonly phase: Phase;
  readonly winner: PlayerId | null;
  readonly shots: number;
};

/** A match refereed on this device. */
export type LocalEntry = {
  readonly kind: 'local';
  readonly summary: Summary;
  readonly record: string;
  readonly score: Score;
};

/** A player's place in a match on a server, and the token that proves it. */
export type Seat = { readonly player: PlayerId; readonly token: string };

/** Where a match is on a server; without a `seat`, it is only watched. */
export type Address = { readonly server: string; readonly id: string; readonly seat?: Seat };

/** The way back to a match on a server. */
export type RemoteEntry = Address & {
  readonly kind: 'remote';
  readonly summary: Summary;
  /** With a seat, the one to pass on; without, the one yet to be taken up. */
  readonly invitation?: string;
  /** Lets a request to join be repeated, if its answer is lost. */
  readonly joinKey?: string;
  readonly draft?: KeptDraft;
  /** The server gives the fleets away only at the end. */
  readonly record?: string;
};

/** What a device keeps of a match. */
export type Entry = LocalEntry | RemoteEntry;

/** An entry in a store, under the name that the store gave it. */
export type Kept = { readonly id: string; readonly entry: Entry };

/** A kept entry, and when it was last played, in milliseconds since 1970. */
export type Listed = Kept & { readonly time: number };

/** What a list says of a match. */
export function summaryOf({ view, shots }: Pick<Report, 'view' | 'shots'>): Summary {
  const names = perPlayer((each) => view.players[each].name);
  return { names, phase: view.phase, winner: view.winner, shots: shots.length };
}
