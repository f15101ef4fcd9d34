import { assign, setup } from 'xstate';
import { isSunk } from '../src/domain/fleet.js';

/** One ship, which counts its own hits: `afloat` until the last of its cells is hit, then `sunk`. */
export const shipMachine = setup({
  types: {
    input: {} as { length: number },
    context: {} as { readonly length: number; readonly hits: number },
    events: {} as { type: 'HIT' },
  },
  guards: {
    isLastCell: ({ context }) => isSunk({ length: context.length, hits: context.hits + 1 }),
  },
  actions: {
    countHit: assign(({ context }) => ({ hits: context.hits + 1 })),
  },
}).createMachine({
  id: 'ship',
  context: ({ input }) => ({ length: input.length, hits: 0 }),
  description: 'Each ship is an actor, which the match tells of every hit on it.',
  initial: 'afloat',
  states: {
    afloat: {
      description: 'At least one of its cells has not been hit.',
      on: {
        HIT: [
          { guard: 'isLastCell', actions: 'countHit', target: 'sunk' },
          { actions: 'countHit' },
        ],
      },
    },
    sunk: {
      description:
        'Every cell has been hit. It is not final, since a child that stops tells its parent, and the match would then hear of the sinking twice.',
    },
  },
});
