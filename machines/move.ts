import type { Target } from '../src/domain/coordinate.js';
import type { Placement } from '../src/domain/placement.js';

/** All that a player can ask a referee to do. */
export type Move =
  | { type: 'placeFleet'; placements: readonly Placement[] }
  | { type: 'fire'; target: Target }
  | { type: 'fireVolley'; targets: readonly Target[] }
  | { type: 'resign' }
  | { type: 'rematch' };
