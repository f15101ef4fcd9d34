import type { Contact } from '../connection/context.js';
import type { Problem } from '../connection/problem.js';
import type { Names, PlayerId } from '../domain/player.js';
import type { RulesInput } from '../domain/rules.js';
import type { Level } from '../opponent/level.js';
import type { NotSaved } from '../referee/context.js';
import type { Conflict, Entry, StoredEntry } from '../storage/entry.js';
import type { Identity } from '../storage/identity.js';
import type { TableStart } from '../table/table.chart.js';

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
  | { readonly from: 'store'; readonly id: string; readonly isWatching?: boolean }
  /** A finished match on a server that cannot be reached, from the record that is kept of it. */
  | { readonly from: 'record'; readonly id: string }
  /** A rematch of a finished match whose series has gone on. It begins a series of its own. */
  | { readonly from: 'fork'; readonly id: string }
  /** An entry that another tab has deleted, to be kept after all. */
  | { readonly from: 'memory'; readonly entry: Entry }
  | { readonly from: 'text'; readonly text: string }
  | {
      readonly from: 'file';
      readonly name: string;
      readonly bytes: readonly number[];
      readonly modified?: number;
    }
  /** `guest` takes the seat at once; without it, the person is asked first. */
  | { readonly from: 'link'; readonly link: string; readonly guest?: { readonly name?: string } };

/** What a session asks of its store. */
export type StoreRequest =
  | { type: 'LIST' }
  | { type: 'RETRY' }
  | { type: 'REMOVE'; id: string }
  | { type: 'LEFT'; match: OpenMatch }
  | { type: 'DISMISS'; series: string };

/** The answers to that, and the news that another tab has written. */
export type StoreEvent =
  | { type: 'LISTED'; matches: readonly StoredEntry[] }
  | { type: 'SAVED' }
  | NotSaved
  | { type: 'CONFLICT'; conflict: Conflict };

/** Which match is open, and how. The table knows how it stands, and the store what is kept of it. */
export type OpenMatch = Identity & {
  /** Whether it is seen as a spectator would, whatever seat this device has in it. */
  readonly isWatching: boolean;
  readonly isNew: boolean;
  /** What the player should know of how it came to be open. */
  readonly remark?: string;
};

/** A match that has been opened, and what its table starts from. An invitation has no table yet. */
export type OpenResult = { readonly match: OpenMatch; readonly start?: TableStart };

/** For each series whose server has been asked about it, what came of that. */
export type Contacts = Readonly<Partial<Record<string, Contact>>>;

/** What a session holds. */
export type SessionContext = {
  readonly source: Source | null;
  readonly open: OpenMatch | null;
  readonly matches: readonly StoredEntry[];
  readonly contacts: Contacts;
  /** Why the last match could not be opened. */
  readonly problem: Problem | null;
  /** Why saving fails. */
  readonly cause: string | null;
  readonly conflict: Conflict | null;
  /** The match whose deletion is in question. */
  readonly toDelete: string | null;
  /** The table's screen and the stage of its match, to notice when they change. */
  readonly screen: string | null;
  readonly stage: string | null;
};
