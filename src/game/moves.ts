import * as v from 'valibot';
import type { Move } from '../../machines/move.js';
import { hasFields } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';

const coordinate = v.object({ row: v.number(), column: v.number() });

const text = v.custom<string>(
  (given) => typeof given === 'string',
  'text such as "B7", or { row, column }',
);

/** The shape of a cell, as text or as a coordinate. Unlike a union, it can name a missing field. */
export const targetSchema = v.lazy((given) => (hasFields(given) ? coordinate : text));

/** The shape of a placement, whose fields the engine checks. */
export const placementSchema = v.custom<Placement>(
  hasFields,
  'an object with ship, from and orientation',
);

/** The shape of a move; whether it is legal is the engine's affair. */
export const moveSchema: v.GenericSchema<unknown, Move> = v.variant('type', [
  v.object({ type: v.literal('placeFleet'), placements: v.array(placementSchema) }),
  v.object({ type: v.literal('fire'), target: targetSchema }),
  v.object({ type: v.literal('fireVolley'), targets: v.array(targetSchema) }),
  v.object({ type: v.literal('resign') }),
  v.object({ type: v.literal('rematch') }),
]);
