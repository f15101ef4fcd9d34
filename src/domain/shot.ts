import type { Coordinate } from './coordinate.js';
import type { PlayerId } from './player.js';

/** What a shot did. */
export type Outcome = 'miss' | 'hit' | 'sunk';

/** An accepted shot; `ship` is named only when it sank, since a hit keeps that secret. */
export type Shot = {
  readonly by: PlayerId;
  readonly at: Readonly<Coordinate>;
  readonly outcome: Outcome;
  readonly ship?: string;
};

/** Who fires after a hit: the other player, or the same one again. */
export type TurnRule = 'alternate' | 'againOnHit';

/** Whether each turn rule lets a player who hits fire again. */
export const HIT_KEEPS_TURN: Readonly<Record<TurnRule, boolean>> = {
  alternate: false,
  againOnHit: true,
};
