import type { PlayerId } from '../../src/domain/player.js';
import type { Phase } from '../../src/domain/view.js';
import type { Move } from '../move.js';
import type { MatchRecord } from '../record.js';
import type { KeptDraft } from './draft.js';
import type { Score } from './score.js';
import type { Level } from './seats.js';

/** A run of rematches, as a referee holds it: the present match, and what outlasts each one. */
export type Series = {
  readonly record: MatchRecord;
  readonly phase: Phase;
  readonly turn: PlayerId | null;
  readonly score: Score;
  readonly rematchAskedBy: readonly PlayerId[];
  readonly computer?: Level;
  /** Stands behind this match's random fleets and the computer's shots. */
  readonly seed: number;
  /** The fleet that is being arranged on this device. */
  readonly draft?: Partial<KeptDraft>;
  /** What the record's file held besides the match, to be saved again. */
  readonly meta?: Readonly<Record<string, unknown>>;
};

/** A change that a referee is asked to make. It is answered under its ticket, if it has one. */
export type Request = { readonly ticket?: string } & (
  | { readonly type: 'MOVE'; readonly player: PlayerId; readonly move: Move }
  | { readonly type: 'JOIN'; readonly name?: string }
  | { readonly type: 'KEEP_DRAFT'; readonly draft: KeptDraft }
);
