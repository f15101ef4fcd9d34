import type { Coordinate } from './coordinate.js';
import type { PlayerId } from './player.js';

/** What a shot did. */
export type Outcome = 'miss' | 'hit' | 'sunk';

/** An accepted shot; it has a `ship` when it is said to have sunk one, or hit under named hits. */
export type Shot = {
  readonly by: PlayerId;
  readonly at: Readonly<Coordinate>;
  readonly outcome: Outcome;
  readonly ship?: string;
};

/** Whether a hit that does not sink tells which ship it struck. */
export type HitRule = 'unnamed' | 'named';

/** Whether the shooter is told that a ship has sunk. */
export type SinkingRule = 'announced' | 'silent';

/**
 * How long a turn lasts: one shot, until a miss, or a shot for each own ship afloat, which a salvo
 * answers one by one and a volley all together.
 */
export type TurnRule = 'alternate' | 'againOnHit' | 'salvo' | 'volley';

/** Both hit rules. */
export const HIT_RULES: readonly HitRule[] = ['unnamed', 'named'];

/** Both sinking rules. */
export const SINKING_RULES: readonly SinkingRule[] = ['announced', 'silent'];

/** Whether each turn rule lets the shooter fire again; `shotsLeft` counts the present shot too. */
export const KEEPS_TURN: Readonly<
  Record<TurnRule, (isHit: () => boolean, shotsLeft: number | undefined) => boolean>
> = {
  alternate: () => false,
  againOnHit: (isHit) => isHit(),
  salvo: (_, shotsLeft) => shotsLeft !== 1,
  volley: () => false,
};

/** How many shots the player to move must call at once. */
export function shotsDue(turn: { rules: { turn: TurnRule }; shotsLeft?: number }): number {
  return turn.rules.turn === 'volley' ? (turn.shotsLeft ?? 1) : 1;
}
