import { assertEvent, assign, setup, type SnapshotFrom } from 'xstate';
import { Board } from '../src/domain/board.js';
import type { Target } from '../src/domain/coordinate.js';
import type { PlayerId } from '../src/domain/player.js';
import { orThrow } from '../src/domain/result.js';
import type { Phase } from '../src/domain/view.js';
import { redrafted, type DraftEvent } from './draft.js';

/** What the match says of itself: who is to place or fire, and any ships they have set out. */
export type Standing = { readonly phase: Phase; readonly player: PlayerId; readonly draft: Board };

/** What the people at the device can do. */
export type SeatEvent =
  | DraftEvent
  | { type: 'READY' }
  | { type: 'CONTINUE' }
  | { type: 'FIRE'; player: PlayerId; target: Target }
  | { type: 'LET_COMPUTER_FIRE' }
  | { type: 'PEEK'; player: PlayerId }
  | { type: 'BACK' }
  | { type: 'REMATCH' };

/** The hot-seat machine's state at one moment. */
export type HotSeatSnapshot = SnapshotFrom<typeof hotSeatMachine>;

/** The seat that a computer opponent takes. */
export const COMPUTER: PlayerId = 'p2';

type Input = Standing & { readonly hasComputer: boolean; readonly isResumed: boolean };
type Context = Input & { readonly peeker: PlayerId };
type Event = SeatEvent | { type: 'MOVED'; standing: Standing };

/** Stands for an action on the match, which the owner of the `Game` must provide. */
function provided(): never {
  throw new Error('The hot-seat machine was started without its actions on the match.');
}

/**
 * Who may look at the screen now. The chart knows no rule of the game: it passes moves to the match,
 * which answers an accepted one with `MOVED`.
 */
export const hotSeatMachine = setup({
  types: { input: {} as Input, context: {} as Context, events: {} as Event },
  guards: {
    isLegal: ({ context, event }) => redrafted(context.draft, asDraft(event)).ok,
    draftIsComplete: ({ context }) => Board.isReady(context.draft),
    mayHaveChangedHands: ({ context }) => context.isResumed && !context.hasComputer,
    battleHasBegun: ({ context }) => context.phase !== 'setup',
    isWon: ({ context }) => context.phase === 'won',
    isTwoPeople: ({ context }) => !context.hasComputer,
    computerIsNext: ({ context }) => context.hasComputer && context.player === COMPUTER,
  },
  actions: {
    updateDraft: assign(({ context, event }) => ({
      draft: orThrow(redrafted(context.draft, asDraft(event))),
    })),
    noteStanding: assign(({ event }) => {
      assertEvent(event, 'MOVED');
      return { ...event.standing, isResumed: false };
    }),
    notePeeker: assign(({ event }) => {
      assertEvent(event, 'PEEK');
      return { peeker: event.player };
    }),
    commitFleet: provided,
    fire: provided,
    fireForComputer: provided,
    startRematch: provided,
  },
}).createMachine({
  id: 'hotSeat',
  context: ({ input }) => ({ ...input, peeker: input.player }),
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: 'battleHasBegun', target: 'battle' },
        { guard: 'mayHaveChangedHands', target: 'handOver' },
        { target: 'placing' },
      ],
    },

    placing: {
      on: {
        PLACE: { guard: 'isLegal', actions: 'updateDraft' },
        PICK_UP: { guard: 'isLegal', actions: 'updateDraft' },
        ARRANGE: { guard: 'isLegal', actions: 'updateDraft' },
        CLEAR: { actions: 'updateDraft' },
        READY: { guard: 'draftIsComplete', actions: 'commitFleet' },
        MOVED: { actions: 'noteStanding', target: 'handOver' },
      },
    },

    // The battle shows no secrets, so the second player's fleet needs no curtain after it.
    handOver: {
      always: { guard: 'battleHasBegun', target: 'battle' },
      on: { CONTINUE: 'placing' },
    },

    battle: {
      initial: 'aiming',
      always: { guard: 'isWon', target: 'result' },
      states: {
        aiming: {
          always: { guard: 'computerIsNext', target: 'computerAiming' },
          on: {
            FIRE: { actions: 'fire' },
            MOVED: { actions: 'noteStanding' },
            PEEK: { guard: 'isTwoPeople', actions: 'notePeeker', target: 'curtain' },
          },
        },
        // The adapter owns the clock, and so decides how long the computer seems to think.
        computerAiming: {
          on: {
            LET_COMPUTER_FIRE: { actions: 'fireForComputer' },
            MOVED: { actions: 'noteStanding', target: 'aiming' },
          },
        },
        curtain: { on: { CONTINUE: 'peeking', BACK: 'aiming' } },
        peeking: { on: { BACK: 'aiming' } },
      },
    },

    result: {
      on: {
        REMATCH: { actions: 'startRematch' },
        MOVED: { actions: 'noteStanding', target: 'placing' },
      },
    },
  },
});

function asDraft(event: Event): DraftEvent {
  assertEvent(event, ['PLACE', 'PICK_UP', 'ARRANGE', 'CLEAR']);
  return event;
}
