import {
  and,
  assertEvent,
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  not,
  sendTo,
  setup,
} from 'xstate';
import { opponentOf, type PlayerId } from '../../src/domain/player.js';
import type { Move } from '../move.js';
import { unprovided } from './assumptions.js';
import type { AnyRefusal } from './report.js';
import { COMPUTER, type Seats } from './seats.js';
import type { Request, Series } from './series.js';

/** What a referee starts from. `id` tells its actors where the series is kept. */
export type RefereeInput = {
  readonly id: string;
  readonly series: Series;
  readonly seats: Seats;
  /** A device plays on from memory, where a server takes the move back. */
  readonly ifUnsaved: 'playOn' | 'takeBack';
};

/** What a referee holds. Players are told only of `series`, which a change joins once it is saved. */
type RefereeContext = RefereeInput & {
  readonly next: Series;
  readonly queue: readonly Request[];
  readonly ticket: string | null;
};

/** A request for the judge, which answers ALLOWED or REFUSED. */
export type Judging = { type: 'JUDGE'; series: Series; request: Request };

/** A change for `save`, which answers SAVED or NOT_SAVED. */
export type Saving = { type: 'SAVE'; id: string; next: Series; ticket: string | null };

type Event =
  | { type: 'REQUEST'; request: Request }
  | { type: 'LOOK'; viewer: PlayerId }
  | { type: 'ALLOWED'; next: Series }
  | { type: 'REFUSED'; refusal: AnyRefusal }
  | { type: 'SAVED' }
  | { type: 'NOT_SAVED' };

/** The refusal of a change that was taken back. */
export const NOT_SAVED = {
  code: 'not-saved',
  message: 'The server could not save that, so it has not happened.',
};

/** Takes one change to a series at a time: it has it judged, has it saved, and only then tells of it. */
export const refereeMachine = setup({
  types: { input: {} as RefereeInput, context: {} as RefereeContext, events: {} as Event },
  actors: {
    // These two last as long as the referee: starting them for each move slowed a server by a sixth.
    judge: fromCallback<Judging>(unprovided),
    save: fromCallback<Saving>(unprovided),
    chooseShot: fromPromise<Move, Series>(unprovided),
    chooseFleet: fromPromise<Move, Series>(unprovided),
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
    computerHasNoFleet: ({ context }, given?: Series) => {
      const { phase, record, computer } = given ?? context.series;
      const isPlaced = record.fleets[COMPUTER].length === record.rules.fleet.length;
      return computer !== undefined && phase === 'setup' && !isPlaced;
    },
    otherMustAgree: ({ context, event }) =>
      askersIn(event).some((asker) => context.seats[opponentOf(asker)] === 'elsewhere'),
    asksAgain: ({ context, event }) => askersIn(event).includes(context.series.rematchAskedBy[0]),
  },
  actions: {
    /** Tells the players how `series` stands. */
    report: enqueueActions(unprovided),
    /** Gives a player on this device their own view. */
    show: enqueueActions(unprovided),
    /** Answers the request in hand, if it has a ticket. */
    answer: (_, refusal: AnyRefusal | undefined) => unprovided(refusal),
    defer: assign(({ context, event }) => ({ queue: [...context.queue, requestIn(event)] })),
    recall: enqueueActions(({ context: { queue }, enqueue }) => {
      if (queue.length === 0) return;
      enqueue.assign({ queue: queue.slice(1) });
      enqueue.raise({ type: 'REQUEST', request: queue[0] });
    }),
    noteTicket: assign(({ event }) => ({ ticket: requestIn(event).ticket ?? null })),
    judgeRequest: sendTo('judge', ({ context: { series }, event }) => ({
      type: 'JUDGE',
      series,
      request: requestIn(event),
    })),
    moveForComputer: sendTo('judge', ({ context }, move: Move) => ({
      type: 'JUDGE',
      series: context.next,
      request: { type: 'MOVE', player: COMPUTER, move },
    })),
    noteAsker: assign(({ context, event }) => ({
      next: { ...context.series, rematchAskedBy: askersIn(event) },
    })),
    noteNext: assign((_, next: Series) => ({ next })),
    save: sendTo('save', ({ context: { id, next, ticket } }) => ({
      type: 'SAVE',
      id,
      next,
      ticket,
    })),
    commit: assign(({ context }) => ({ series: context.next })),
    startAfresh: assign(({ context }) => ({ next: context.series, ticket: null })),
  },
}).createMachine({
  id: 'referee',
  description:
    'The referee has each move judged and saved before anyone hears of it, and plays the computer.',
  context: ({ input }) => ({ ...input, next: input.series, queue: [], ticket: null }),
  invoke: [
    { id: 'judge', src: 'judge' },
    { id: 'save', src: 'save' },
  ],
  entry: 'report',
  on: { REQUEST: { actions: 'defer' }, LOOK: { actions: 'show' } },
  initial: 'deciding',
  states: {
    deciding: {
      description: 'The referee works out what is due next, and leaves at once.',
      always: [
        { guard: 'computerHasNoFleet', actions: 'startAfresh', target: 'computerPlacing' },
        { guard: 'someoneHasAsked', target: 'over.rematchAsked' },
        { guard: 'isOver', target: 'over' },
        { guard: and(['computerIsNext', not('hasRequest')]), target: 'computerThinking' },
        { target: 'waiting' },
      ],
    },
    waiting: {
      description: 'Everything is saved, and the referee takes the next request.',
      tags: 'idle',
      entry: 'recall',
      on: { REQUEST: { actions: ['noteTicket', 'judgeRequest'], target: 'judging' } },
    },
    computerThinking: {
      description:
        'The computer chooses its shot or its volley from its own view, while requests wait.',
      entry: 'startAfresh',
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
      on: {
        ALLOWED: [
          {
            description: "A rematch is saved together with the computer's new fleet.",
            guard: { type: 'computerHasNoFleet', params: ({ event }) => event.next },
            actions: { type: 'noteNext', params: ({ event }) => event.next },
            target: 'computerPlacing',
          },
          { actions: { type: 'noteNext', params: ({ event }) => event.next }, target: 'saving' },
        ],
        REFUSED: {
          actions: { type: 'answer', params: ({ event }) => event.refusal },
          target: 'deciding',
        },
      },
    },
    computerPlacing: {
      description: 'The computer hides its fleet, which is judged as any other is.',
      invoke: {
        src: 'chooseFleet',
        input: ({ context }) => context.next,
        onDone: {
          actions: { type: 'moveForComputer', params: ({ event }) => event.output },
          target: 'judging',
        },
        onError: 'pausing',
      },
    },
    saving: {
      description: 'Nobody hears of the change until the attempt to save it has ended.',
      entry: 'save',
      on: {
        SAVED: { actions: ['commit', 'report', 'answer'], target: 'deciding' },
        NOT_SAVED: [
          { guard: 'playsOn', actions: ['commit', 'report', 'answer'], target: 'deciding' },
          {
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
      entry: [{ type: 'answer', params: NOT_SAVED }, 'recall'],
      on: { REQUEST: { actions: ['noteTicket', 'judgeRequest'], target: 'judging' } },
      after: { retry: 'deciding' },
    },
    over: {
      description: 'The match is won, and a rematch begins once no person has yet to ask for it.',
      tags: 'idle',
      entry: 'recall',
      on: { REQUEST: { actions: ['noteTicket', 'judgeRequest'], target: 'judging' } },
      initial: 'nobodyAsked',
      states: {
        nobodyAsked: {
          description: 'Neither player has asked for a rematch.',
          on: {
            REQUEST: {
              guard: 'otherMustAgree',
              actions: ['noteTicket', 'noteAsker'],
              target: '#referee.saving',
            },
          },
        },
        rematchAsked: {
          description: 'One player has asked, and the other has yet to agree.',
          on: {
            REQUEST: {
              guard: 'asksAgain',
              actions: ['noteTicket', 'noteAsker'],
              target: '#referee.saving',
            },
          },
        },
      },
    },
  },
});

function requestIn(event: Event): Request {
  assertEvent(event, 'REQUEST');
  return event.request;
}

/** The player who asks for a rematch with this event, if one does. */
function askersIn(event: Event): PlayerId[] {
  const request = requestIn(event);
  return request.type === 'MOVE' && request.move.type === 'rematch' ? [request.player] : [];
}
