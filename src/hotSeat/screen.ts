import type { HotSeatSnapshot } from '../../machines/hotSeat.js';
import type { Board } from '../domain/board.js';
import type { PlayerId } from '../domain/player.js';
import type { Shot } from '../domain/shot.js';
import type { Game } from '../game/game.js';
import type { View } from '../domain/view.js';

type Shown = {
  /** Who is placing, being waited for, firing or looking. */
  readonly player: PlayerId;
  readonly view: View;
  readonly shots: readonly Shot[];
  readonly hasComputer: boolean;
};

/** The screen on which a player arranges their fleet. */
export type PlacingScreen = Shown & { readonly kind: 'placing'; readonly draft: Board };

/** All that an adapter is told: the hot-seat machine's state, and only what may be shown in it. */
export type Screen =
  | PlacingScreen
  | (Shown & {
      readonly kind: 'handOver' | 'aiming' | 'computerAiming' | 'curtain' | 'peeking' | 'result';
    });

/** Decides, from the machine's state alone, whose secrets the screen may hold. */
export function screenOf({ value, context }: HotSeatSnapshot, game: Game): Screen {
  const { draft, hasComputer, peeker } = context;
  const kind = typeof value === 'string' ? value : value.battle;
  const player = kind === 'curtain' || kind === 'peeking' ? peeker : context.player;
  const viewer = hasComputer ? 'p1' : kind === 'peeking' ? peeker : undefined;
  const shown = { player, view: game.view(viewer), shots: game.shots, hasComputer };
  // `opening` is left within the step that enters it, so it never reaches this point.
  return kind === 'placing' || kind === 'opening'
    ? { ...shown, kind: 'placing', draft }
    : { ...shown, kind };
}
