import {
  and,
  assertEvent,
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  raise,
  sendParent,
  sendTo,
  setup,
  type Actor,
  type AnyActorRef,
} from 'xstate';
import { matchMachine } from '../../machines/match.js';
import type { MatchEvent, Position } from '../../machines/matchContext.js';
import { eventOf, type MatchMove } from '../../machines/move.js';
import {
  computerIsDue,
  computerTurnIn,
  reportOf,
  secretsOf,
  type ComputerTurn,
  type NotSaved,
  type RefereeContext,
  type RefereeInput,
  type SaveSeries,
  type ToReferee,
  type ToTable,
} from './context.js';
import type { Fault, Forfeit } from './forfeit.js';
import { afterChange } from './ledger.js';
import { NOT_SAVED, type AnyRefusal } from './refusal.js';
import { refusalOfMove, rulingOn, type Ruling } from './ruling.js';
import { COMPUTER } from './seats.js';
import { afterMove, movesOf, rematchOf, type Series } from './series.js';
import { unprovided } from './unprovided.js';

type Event =
  | ToReferee
  | Ruling
  | { type: 'REPLAYED' }
  | { type: 'READ_MATCH'; move: MatchEvent }
  | { type: 'MOVED'; next: Series }
  | { type: 'SAVED' }
  | NotSaved;

const GIVE_UP = eventOf(COMPUTER, { type: 'resign' });

/**
 * Runs the match, one change at a time: it judges a request, has it saved, and only then tells of it.
 * As it stands it reports to a table. A server provides its own `announce`, `refuse` and `takesFailuresBack`.
 */
export const refereeMachine = setup({
  types: {
    input: {} as RefereeInput,
    context: {} as RefereeContext,
    events: {} as Event,
  },
  actors: {
    match: matchMachine,
    // A callback and no promise, so that a store which writes at once can answer at once.
    save: fromCallback<SaveSeries>(unprovided),
    chooseMove: fromPromise<MatchMove, ComputerTurn>(unprovided),
  },
  delays: { retry: 2000 },
  guards: {
    hasRequest: ({ context }) => context.queue.length > 0,
    wasRequested: ({ context }) => context.request !== null,
    computerIsDue: ({ context }) => computerIsDue(context.next),
    // It also moves within a request, to place its fleet for a rematch.
    isComputersMove: ({ context: { request } }) =>
      request?.type !== 'MOVE' || request.move.type === 'rematch',
    takesFailuresBack: () => false,
  },
  actions: {
    queueRequest: assign(({ context, event }) => {
      assertEvent(event, 'REQUEST');
      return { queue: [...context.queue, event.request] };
    }),
    judge: enqueueActions(({ context, enqueue }) => {
      const [request, ...queue] = context.queue;
      enqueue.assign({ request, queue });
      enqueue.raise(rulingOn(request, context.next, context.seats));
    }),
    forgetRequest: assign({ request: null }),
    noteChange: assign(({ event }) => {
      assertEvent(event, ['CHANGE', 'MOVED']);
      return { next: event.next };
    }),
    beginRematch: assign(({ context }) => ({ next: rematchOf(context.next) })),
    noteForfeit: assign(({ context: { next } }, why: { forfeit: Forfeit; fault?: Fault }) => ({
      next: { ...next, meta: { ...next.meta, ...why } },
    })),

    // Events are delivered in the order sent, so the referee's own arrives when the match has had those before it.
    replayMoves: enqueueActions(({ context, self, enqueue }) => {
      for (const move of movesOf(context.next)) enqueue.sendTo('match', move);
      enqueue.sendTo(self, { type: 'REPLAYED' });
    }),
    sendMove: enqueueActions(({ self, enqueue }, move: MatchEvent) => {
      enqueue.sendTo('match', move);
      enqueue.sendTo(self, { type: 'READ_MATCH', move });
    }),
    notePosition: assign(({ context, self }) => ({
      next: { ...context.next, position: positionOf(self) },
    })),
    readMatch: raise(({ context: { next }, event, self }) => {
      assertEvent(event, 'READ_MATCH');
      const position = positionOf(self);
      return position.context === next.position.context
        ? refusalOfMove(next, event.move)
        : { type: 'MOVED' as const, next: afterMove(next, event.move, position) };
    }),

    countChange: assign(({ context: { next, request } }) => ({
      next: { ...next, ledger: afterChange(next.ledger, request ?? {}) },
    })),
    save: sendTo('save', ({ context: { series, next } }) => ({ type: 'SAVE', series, next })),
    commit: assign(({ context }) => ({ series: context.next })),
    takeBack: assign(({ context }) => ({ next: context.series, request: null })),

    announce: sendParent(({ context }): ToTable => ({
      type: context.request?.id === undefined ? 'REPORT' : 'ACCEPTED',
      report: reportOf(context),
    })),
    refuse: sendParent((_, refusal: AnyRefusal): ToTable => ({ type: 'REFUSED', refusal })),
    show: sendParent(({ context, event }): ToTable => {
      assertEvent(event, 'LOOK');
      return { type: 'SHOWN', secrets: secretsOf(context.series, event.viewer) };
    }),
    passUp: sendParent(({ event }) => event),
  },
}).createMachine({
  id: 'referee',
  description:
    'The referee runs the match, has each change saved before anyone hears of it, and plays the computer.',
  context: ({ input }) => ({ ...input, next: input.series, queue: [], request: null }),
  invoke: { id: 'save', src: 'save' },
  entry: 'announce',
  on: { REQUEST: { actions: 'queueRequest' }, LOOK: { actions: 'show' } },
  initial: 'running',
  states: {
    running: {
      description:
        'The match runs as a child. Entering again starts it afresh, for a rematch or to take a move back.',
      invoke: {
        id: 'match',
        src: 'match',
        input: ({ context: { next } }) => ({ rules: next.record.rules, first: next.record.first }),
      },
      on: {
        REFUSE: {
          actions: { type: 'refuse', params: ({ event }) => event.refusal },
          target: '.deciding',
        },
      },
      initial: 'starting',
      states: {
        starting: {
          description: 'A new match actor is sent every move of the record.',
          entry: 'replayMoves',
          on: {
            REPLAYED: [
              {
                description: "A rematch is saved together with the computer's new fleet.",
                guard: and(['wasRequested', 'computerIsDue']),
                actions: 'notePosition',
                target: 'computerThinking',
              },
              { guard: 'wasRequested', actions: 'notePosition', target: 'saving' },
              { actions: 'notePosition', target: 'deciding' },
            ],
          },
        },
        deciding: {
          description: 'The referee works out what is due next, and leaves at once.',
          entry: 'forgetRequest',
          always: [
            { guard: 'hasRequest', target: 'judging' },
            { guard: 'computerIsDue', target: 'computerThinking' },
            { target: 'waiting' },
          ],
        },
        waiting: {
          description: 'Everything is saved, and the referee waits for a request.',
          tags: 'idle',
          on: { REQUEST: { actions: 'queueRequest', target: 'judging' } },
        },
        judging: {
          description:
            "A request's turn has come, and only now are its key and its version checked.",
          entry: 'judge',
          on: {
            PLAY: {
              actions: { type: 'sendMove', params: ({ event }) => event.move },
              target: 'playing',
            },
            CHANGE: { actions: 'noteChange', target: 'saving' },
            REMATCH: { actions: 'beginRematch', target: '#referee.running', reenter: true },
            REPEAT: { actions: 'announce', target: 'deciding' },
          },
        },
        computerThinking: {
          description: 'The computer chooses its move from its own view, while requests wait.',
          invoke: {
            src: 'chooseMove',
            input: ({ context }) => computerTurnIn(context.next),
            onDone: {
              actions: { type: 'sendMove', params: ({ event }) => eventOf(COMPUTER, event.output) },
              target: 'playing',
            },
            onError: [
              { guard: 'takesFailuresBack', target: 'failed' },
              {
                description: 'The same search would fail again, so the computer gives up.',
                actions: [
                  { type: 'noteForfeit', params: ({ event }) => crashOf(event.error) },
                  { type: 'sendMove', params: GIVE_UP },
                ],
                target: 'playing',
              },
            ],
          },
        },
        playing: {
          description: 'The move is with the match, which takes it or ignores it.',
          on: {
            READ_MATCH: { actions: 'readMatch' },
            MOVED: { actions: 'noteChange', target: 'saving' },
            REFUSE: {
              description: 'The computer would only choose the same again, so it gives up.',
              guard: 'isComputersMove',
              actions: [
                { type: 'noteForfeit', params: { forfeit: 'illegal' } },
                { type: 'sendMove', params: GIVE_UP },
              ],
            },
          },
        },
        saving: {
          description: 'Nobody hears of the change until the attempt to save it has ended.',
          entry: ['countChange', 'save'],
          on: {
            SAVED: { actions: ['commit', 'announce'], target: 'deciding' },
            NOT_SAVED: [
              { guard: 'takesFailuresBack', target: 'failed' },
              {
                description: 'Play goes on from memory.',
                actions: ['commit', 'passUp', 'announce'],
                target: 'deciding',
              },
            ],
          },
        },
        failed: {
          description: 'The change could not be completed, and is taken back.',
          always: [
            {
              guard: 'wasRequested',
              actions: [{ type: 'refuse', params: NOT_SAVED }, 'takeBack'],
              target: '#referee.running',
              reenter: true,
            },
            { actions: 'takeBack', target: '#referee.pausing' },
          ],
        },
      },
    },
    pausing: {
      description: "The computer's move is tried again after a while, or after the next request.",
      always: { guard: 'hasRequest', target: 'running' },
      after: { retry: 'running' },
    },
  },
});

function crashOf(error: unknown): { forfeit: Forfeit; fault: Fault } {
  return { forfeit: 'crash', fault: { cause: `Its search for a move failed: ${String(error)}` } };
}

/** Where a referee's match stands. A match that is won stays among the children until `running` is left. */
function positionOf(referee: AnyActorRef): Position {
  const { children } = referee.getSnapshot() as { children: { match: Actor<typeof matchMachine> } };
  const { value, context } = children.match.getSnapshot();
  return { value, context };
}
