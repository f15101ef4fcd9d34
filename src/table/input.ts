import type { Coordinate, Target } from '../domain/coordinate.js';
import type { Placement } from '../domain/placement.js';
import type { PlayerId } from '../domain/player.js';
import type { Grasp } from './draft.js';

/** What a player can do while arranging a fleet. */
export type PlacingInput =
  /** Picks up the ship on a cell, or else puts the ship in hand, or the next one, down there. */
  | { type: 'PLACING.CHOOSE'; at: Coordinate }
  /** Places or moves a ship by its name. */
  | { type: 'PLACING.PLACE'; placement: Placement }
  /** Takes a ship in hand, to be put down by `CHOOSE`. */
  | { type: 'PLACING.TAKE'; grasp: Grasp }
  /** Takes a ship in hand, to be put down by `DROP`. */
  | { type: 'PLACING.DRAG'; grasp: Grasp }
  | { type: 'PLACING.DROP'; at: Coordinate }
  /** Lets go of the ship in hand. */
  | { type: 'PLACING.CANCEL' }
  | { type: 'PLACING.ROTATE' }
  /** Completes the fleet at random, or deals a complete one again. */
  | { type: 'PLACING.RANDOM' }
  | { type: 'PLACING.CLEAR' }
  | { type: 'PLACING.UNDO' }
  /** Sends a complete fleet to the referee. */
  | { type: 'PLACING.READY' };

/** What the people at a device can do. An input that does not suit the screen is ignored. */
export type TableInput =
  | PlacingInput
  /** Lifts a curtain, confirms a resignation, or cuts a landing short. */
  | { type: 'CONTINUE' }
  /** Leaves a curtain, a fleet that is being looked at, or the question of resigning. */
  | { type: 'BACK' }
  /** Fires one shot. */
  | { type: 'FIRE'; target: Target }
  /** Fires at these cells, or else at those that are marked. */
  | { type: 'FIRE_VOLLEY'; targets?: readonly Target[] }
  /** Points at a cell, which marks it for a volley, or else fires. If not precise, as a finger is not, it takes two. */
  | { type: 'AIM'; target: Coordinate; isPrecise?: boolean }
  /** Asks to see a player's fleet, when two share the device. */
  | { type: 'PEEK'; player: PlayerId }
  /** Asks whether to give up; two people at one device can say who is asked. */
  | { type: 'RESIGN'; player?: PlayerId }
  | { type: 'REMATCH' };
