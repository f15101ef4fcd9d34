import { assign, setup } from 'xstate';
import { isSunk } from '../src/domain/ship.js';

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
  initial: 'afloat',
  states: {
    afloat: {
      on: {
        HIT: [
          { guard: 'isLastCell', target: 'sunk', actions: 'countHit' },
          { actions: 'countHit' },
        ],
      },
    },
    // Not a final state, whose done event would make the match's subscribers hear a sinking twice.
    sunk: {},
  },
});
