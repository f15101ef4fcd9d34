import type { Placement } from '../src/domain/placement.js';
import type { Names, PlayerId } from '../src/domain/player.js';
import { Rules } from '../src/domain/rules.js';

/** A saved match: its moves, never a machine's state, so that loading can referee them again. */
export type MatchRecord = {
  rules: Rules;
  names: Names;
  first: PlayerId;
  fleets: Record<PlayerId, Placement[]>;
  shots: string[];
  resigned?: PlayerId;
  /** An adapter's own data, which the engine ignores. */
  meta?: unknown;
};
