import type { KeptDraft } from '../src/domain/draft.js';
import type { Names, PlayerId } from '../src/domain/player.js';
import type { Level, Score } from '../src/domain/report.js';
import type { RulesInput } from '../src/domain/rules.js';
import type { Phase } from '../src/domain/view.js';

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

/** The way back to a match on a server; without a `seat`, it is only watched. */
export type RemoteEntry = {
  readonly kind: 'remote';
  readonly summary: Summary;
  readonly server: string;
  readonly id: string;
  readonly seat?: { readonly player: PlayerId; readonly token: string };
  /** With a seat, the one to pass on; without, the one yet to be taken up. */
  readonly invitation?: string;
  /** Lets a request to join be repeated, if its answer is lost. */
  readonly joinKey?: string;
  readonly draft?: KeptDraft;
  /** The server gives the fleets away only at the end. */
  readonly record?: string;
};

/** A match as a device keeps it. */
export type Entry = LocalEntry | RemoteEntry;

/** A match in a store, under the name that the store gave it. */
export type Kept = { readonly id: string; readonly match: Entry };

/** A kept match, and when it was last played, in milliseconds since 1970. */
export type Listed = Kept & { readonly time: number };

/** How a new match is to be played; a seed repeats its random fleets and the computer's shots. */
export type MatchOptions = {
  readonly rules?: RulesInput;
  readonly names?: Partial<Names>;
  readonly first?: PlayerId;
  readonly computer?: Level;
  readonly seed?: number;
};

/** The ways in which a match comes to the table. */
export type Source =
  | { readonly from: 'new'; readonly options: MatchOptions; readonly server?: string }
  | { readonly from: 'store'; readonly id: string }
  | { readonly from: 'file'; readonly name: string; readonly bytes: readonly number[] }
  /** `guest` takes the seat at once; without it, the person is asked first. */
  | { readonly from: 'link'; readonly link: string; readonly guest?: { readonly name?: string } };

/** What a session asks of its store. A rematch hands over the match that it replaces. */
export type StoreRequest =
  | { type: 'WRITE'; kept: Kept; finished?: LocalEntry }
  | { type: 'REMOVE'; id: string }
  | { type: 'NOTE_OPEN'; id: string | null }
  | { type: 'RETRY' };

/** What a store tells its session. */
export type StoreEvent =
  | { type: 'LISTED'; matches: readonly Listed[] }
  | { type: 'SAVED' }
  | { type: 'NOT_SAVED'; cause: string }
  | { type: 'TAKEN'; id: string; how: Taken };

/** What another tab did to a match: played on, deleted it, or moved at the same moment as this one. */
export type Taken = 'played' | 'deleted' | 'raced';

/** What a session holds. */
export type SessionContext = {
  readonly source: Source | null;
  readonly open: (Kept & { readonly isResumed: boolean }) | null;
  readonly matches: readonly Listed[];
  /** Why the last match could not be opened. */
  readonly problem: string | null;
  /** Why saving fails. */
  readonly cause: string | null;
  readonly taken: Taken | null;
  /** The match whose deletion is in question. */
  readonly toDelete: string | null;
  /** The table's screen, to notice when it changes. */
  readonly scene: string | null;
};
