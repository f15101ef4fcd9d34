import { and, assertEvent, assign, fromCallback, fromPromise } from 'xstate';
import { setup } from 'xstate';
import type { Placement } from '../src/domain/placement.js';
import { opponentOf, PLAYERS, type PlayerId } from '../src/domain/player.js';
import { COMPUTER, type Move, type Seats } from '../src/domain/report.js';
import type { AnyRefusal } from '../src/domain/result.js';
import type { Request, Series } from '../src/domain/series.js';
import { known, unprovided } from './assumptions.js';

/** What a referee starts from. `id` tells its actors where the series is kept. */
export type RefereeInput = {
  readonly id: string;
  readonly series: Series;
  readonly seats: Seats;
  /** A device plays on from memory, where a server takes the move back. */
  readonly ifUnsaved: 'playOn' | 'takeBack';
};

/** What a referee holds. Players are told only of `series`, which a change joins once it is saved. */
export type RefereeContext = RefereeInput & {
  readonly next: Series;
  readonly queue: readonly Request[];
  /** What is being judged: a person's request, or the computer's move. */
  readonly request: Request | null;
  readonly ticket: string | null;
};

/** What the judge says of a request. */
export type Verdict = { type: 'ALLOWED'; next: Series } | { type: 'REFUSED'; refusal: AnyRefusal };

/** How a save ended. */
export type Saved = { type: 'SAVED' } | { type: 'NOT_SAVED' };

type Event = Request | Verdict | Saved | { type: 'LOOK'; viewer: PlayerId };

const NOT_SAVED = {
  code: 'not-saved',
  message: 'The server could not save that, so it has not happened.',
};

/** Takes one change to a series at a time: it has it judged, has it saved, and only then tells of it. */
export const refereeMachine = setup({
  types: { input: {} as RefereeInput, context: {} as RefereeContext, events: {} as Event },
  // The first two are callbacks, not promises, so that on a device a move is saved before `send` returns.
  actors: {
    judge: fromCallback<Verdict, { series: Series; request: Request }>(unprovided),
    save: fromCallback<Saved, RefereeContext>(unprovided),
    chooseShot: fromPromise<Move, Series>(unprovided),
    chooseFleet: fromPromise<Placement[], Series>(unprovided),
  },
  delays: { retry: 2000 },
  guards: {
    hasRequest: ({ context }) => context.queue.length > 0,
    wasRequested: ({ context }) => context.ticket !== null,
    playsOn: ({ context }) => context.ifUnsaved === 'playOn',
    isOver: ({ context }) => context.series.phase === 'won',
    someoneHasAsked: ({ context }) => context.series.rematchAskedBy.length > 0,
    computerIsNext: ({ context: { series, seats } }) =>
      series.turn !== null && seats[series.turn] === 'computer',
    computerHasNoFleet: ({ context: { next, seats } }) =>
      seats[COMPUTER] === 'computer' &&
      next.phase === 'setup' &&
      next.record.fleets[COMPUTER].length < next.record.rules.fleet.length,
    otherMustAgree: ({ context }) => {
      const asker = askerOfRematch(context);
      return asker !== undefined && context.seats[opponentOf(asker)] === 'elsewhere';
    },
    asksAgain: ({ context }) => askerOfRematch(context) === context.series.rematchAskedBy[0],
  },
  actions: {
    /** Tells the players how `series` stands. */
    report: unprovided,
    /** Gives a player on this device their own view. */
    show: unprovided,
    /** Answers the request in hand, if it has a ticket. */
    answer: unprovided as (_: unknown, refusal: AnyRefusal | undefined) => void,
    enqueue: assign(({ context, event }) => {
      assertEvent(event, ['MOVE', 'JOIN', 'KEEP_DRAFT']);
      return { queue: [...context.queue, event] };
    }),
    takeRequest: assign(({ context: { queue } }) => ({
      request: queue[0],
      ticket: queue[0].ticket ?? null,
      queue: queue.slice(1),
    })),
    moveForComputer: assign((_, move: Move) => ({
      request: { type: 'MOVE' as const, player: COMPUTER, move },
    })),
    noteAsker: assign(({ context }) => {
      const rematchAskedBy = PLAYERS.filter((player) => player === askerOfRematch(context));
      return { next: { ...context.series, rematchAskedBy } };
    }),
    noteNext: assign((_, next: Series) => ({ next })),
    commit: assign(({ context }) => ({ series: context.next })),
    /** Whatever of a change was not committed is dropped. */
    endChange: assign(({ context }) => ({ next: context.series, request: null, ticket: null })),
  },
}).createMachine({
  id: 'referee',
  description: 'One referee serves a device, and one serves each match on a server.',
  context: ({ input }) => ({
    ...input,
    next: input.series,
    queue: [],
    request: null,
    ticket: null,
  }),
  entry: 'report',
  on: {
    MOVE: { actions: 'enqueue' },
    JOIN: { actions: 'enqueue' },
    KEEP_DRAFT: { actions: 'enqueue' },
    LOOK: { actions: 'show' },
  },
  initial: 'deciding',
  states: {
    deciding: {
      description: 'The referee works out what is due next, and leaves at once.',
      entry: 'endChange',
      always: [
        { guard: 'computerHasNoFleet', target: 'computerPlacing' },
        { guard: and(['isOver', 'someoneHasAsked']), target: 'over.rematchAsked' },
        { guard: 'isOver', target: 'over' },
        { guard: 'hasRequest', actions: 'takeRequest', target: 'judging' },
        { guard: 'computerIsNext', target: 'computerThinking' },
        { target: 'waiting' },
      ],
    },
    waiting: {
      description: 'Everything is saved, and the next move belongs to a person.',
      tags: 'idle',
      always: { guard: 'hasRequest', actions: 'takeRequest', target: 'judging' },
    },
    computerThinking: {
      description: 'The computer chooses its shot from its own view, while requests wait.',
      invoke: {
        src: 'chooseShot',
        input: ({ context }) => context.series,
        onDone: {
          actions: { type: 'moveForComputer', params: ({ event }) => event.output },
          target: 'judging',
        },
        onError: 'pausing',
      },
    },
    judging: {
      description: 'A Game says whether the change is legal, and what comes of it.',
      invoke: {
        src: 'judge',
        input: ({ context }) => ({ series: context.next, request: known(context.request) }),
      },
      on: {
        ALLOWED: {
          actions: { type: 'noteNext', params: ({ event }) => event.next },
          target: 'allowed',
        },
        REFUSED: {
          actions: { type: 'answer', params: ({ event }) => event.refusal },
          target: 'deciding',
        },
      },
    },
    allowed: {
      description: "A rematch is saved together with the computer's new fleet.",
      always: [{ guard: 'computerHasNoFleet', target: 'computerPlacing' }, { target: 'saving' }],
    },
    computerPlacing: {
      description: 'The computer hides its fleet, which is judged as any other is.',
      invoke: {
        src: 'chooseFleet',
        input: ({ context }) => context.next,
        onDone: {
          actions: {
            type: 'moveForComputer',
            params: ({ event }) => ({ type: 'placeFleet', placements: event.output }),
          },
          target: 'judging',
        },
        onError: 'pausing',
      },
    },
    saving: {
      description: 'Nobody hears of the change until the attempt to save it has ended.',
      invoke: { src: 'save', input: ({ context }) => context },
      on: {
        SAVED: { actions: ['commit', 'report', 'answer'], target: 'deciding' },
        NOT_SAVED: [
          { guard: 'playsOn', actions: ['commit', 'report', 'answer'], target: 'deciding' },
          {
            description: 'The move is taken back, and its player may make it again.',
            guard: 'wasRequested',
            actions: { type: 'answer', params: NOT_SAVED },
            target: 'deciding',
          },
          { target: 'pausing' },
        ],
      },
    },
    pausing: {
      description: "The computer's move has failed, and is tried again after a while.",
      entry: [{ type: 'answer', params: NOT_SAVED }, 'endChange'],
      always: { guard: 'hasRequest', actions: 'takeRequest', target: 'judging' },
      after: { retry: 'deciding' },
    },
    over: {
      description: 'The match is won, and a rematch begins once no person has yet to ask for it.',
      tags: 'idle',
      always: { guard: 'hasRequest', actions: 'takeRequest', target: 'judging' },
      initial: 'nobodyAsked',
      states: {
        nobodyAsked: {
          description: 'Neither player has asked for a rematch.',
          always: {
            guard: 'otherMustAgree',
            actions: ['noteAsker', 'takeRequest'],
            target: '#referee.saving',
          },
        },
        rematchAsked: {
          description: 'One player has asked, and the other has yet to agree.',
          always: { guard: 'asksAgain', actions: 'takeRequest', target: '#referee.saving' },
        },
      },
    },
  },
});

/** The player whose wish for a rematch is first in the queue, if that is what is there. */
function askerOfRematch({ queue }: RefereeContext): PlayerId | undefined {
  const request = queue.at(0);
  return request?.type === 'MOVE' && request.move.type === 'rematch' ? request.player : undefined;
}
