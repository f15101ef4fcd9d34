import type { Names, PlayerId } from '../../src/domain/player.js';
import type { RulesInput } from '../../src/domain/rules.js';
import type { Kept, Listed } from './entry.js';
import type { Level } from './seats.js';
import type { TableStart } from './table.js';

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

/** What a session asks of its store. */
export type StoreRequest =
  | { type: 'WRITE'; kept: Kept }
  | { type: 'REMOVE'; id: string }
  | { type: 'NOTE_OPEN'; id: string | null }
  | { type: 'RETRY' };

/** What a store tells its session. */
export type StoreEvent =
  | { type: 'LISTED'; matches: readonly Listed[] }
  | { type: 'CHANGED'; kept: Kept }
  | { type: 'SAVED' }
  | { type: 'NOT_SAVED'; cause: string }
  | { type: 'TAKEN'; id: string; how: Taken };

/** What another tab did to a match: played on, deleted it, or moved at the same moment as this one. */
export type Taken = 'played' | 'deleted' | 'raced';

/** A kept match, and anything that the player should know of it. */
export type Found = Kept & { readonly remark?: string };

/** A match that has been found, and what its table starts from. */
export type Opened = Found & { readonly start: TableStart };

/** What a session holds. */
export type SessionContext = {
  readonly source: Source | null;
  readonly open: Opened | null;
  readonly matches: readonly Listed[];
  /** Why the last match could not be opened. */
  readonly problem: string | null;
  /** Why saving fails. */
  readonly cause: string | null;
  readonly taken: Taken | null;
  /** The match whose deletion is in question. */
  readonly toDelete: string | null;
  /** The table's screen, to notice when it changes. */
  readonly screen: string | null;
};
