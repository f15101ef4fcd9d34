import {
  and,
  assertEvent,
  assign,
  emit,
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
import { refusalOf } from '../../machines/matchChecks.js';
import type { Position } from '../../machines/matchContext.js';
import { eventOf, type MatchMove } from '../../machines/move.js';
import { orThrow } from '../domain/result.js';
import { known, unprovided } from './assumptions.js';
import {
  afterRequest,
  computerIsDue,
  computerTurnIn,
  moveIn,
  objectionTo,
  reportOf,
  secretsOf,
  startsRematch,
  type ComputerTurn,
  type NotSaved,
  type RefereeContext,
  type RefereeInput,
  type SaveSeries,
  type ToReferee,
  type ToServer,
  type ToTable,
} from './context.js';
import { afterChange, isRepeat } from './ledger.js';
import { NOT_SAVED, type AnyRefusal } from './refusal.js';
import { COMPUTER } from './seats.js';
import { afterMove, movesOf, rematchOf } from './series.js';

type Event =
  | ToReferee
  | { type: 'READ_MATCH' }
  | { type: 'MOVED'; position: Position }
  | { type: 'IGNORED' }
  | { type: 'SAVED' }
  | NotSaved;

/** Runs the match, one change at a time: it judges a request, has it saved, and only then tells of it. */
export const refereeMachine = setup({
  types: {
    input: {} as RefereeInput,
    context: {} as RefereeContext,
    events: {} as Event,
    emitted: {} as ToServer,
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
    isRepeat: ({ context }) => isRepeat(context.series.ledger, known(context.request)),
    hasObjection: ({ context }) =>
      objectionTo(known(context.request), context.series) !== undefined,
    isMove: ({ context }) => moveIn(context) !== null,
    startsRematch: ({ context }) => startsRematch(context),
    computerIsDue: ({ context }) => computerIsDue(context.next),
    isComputersMove: ({ context }) => context.seats[known(context.move).player] === 'computer',
    isOnDevice: ({ context }) => context.host === 'device',
  },
  actions: {
    queueRequest: assign(({ context, event }) => {
      assertEvent(event, 'REQUEST');
      return { queue: [...context.queue, event.request] };
    }),
    takeRequest: assign(({ context: { queue } }) => ({ request: queue[0], queue: queue.slice(1) })),
    forgetRequest: assign({ request: null, move: null }),
    applyRequest: assign(({ context: { next, request } }) => ({
      next: orThrow(afterRequest(next, known(request))),
    })),
    beginRematch: assign(({ context }) => ({ next: rematchOf(context.next) })),
    takeMove: assign(({ context }) => ({ move: moveIn(context) })),
    takeComputersMove: assign((_, move: MatchMove) => ({ move: eventOf(COMPUTER, move) })),
    forfeit: assign(({ context: { next } }) => ({
      move: eventOf(COMPUTER, { type: 'resign' }),
      next: { ...next, meta: { ...next.meta, forfeit: 'illegal' } },
    })),

    replayMoves: enqueueActions(({ context, enqueue }) => {
      for (const move of movesOf(context.next)) enqueue.sendTo('match', move);
    }),
    sendMove: sendTo('match', ({ context }) => known(context.move)),
    // Events are delivered in the order sent, so this one arrives when the match has had those before it.
    awaitMatch: sendTo(({ self }) => self, { type: 'READ_MATCH' }),
    notePosition: assign(({ context, self }) => ({
      next: { ...context.next, position: positionOf(self) },
    })),
    readMatch: raise(({ context, self }) => {
      const position = positionOf(self);
      const hasMoved = position.context !== context.next.position.context;
      return hasMoved ? { type: 'MOVED' as const, position } : { type: 'IGNORED' as const };
    }),
    noteMove: assign(({ context: { next, move }, event }) => {
      assertEvent(event, 'MOVED');
      return { next: afterMove(next, known(move), event.position) };
    }),

    countChange: assign(({ context: { next, request } }) => ({
      next: { ...next, ledger: afterChange(next.ledger, request ?? {}) },
    })),
    save: sendTo('save', ({ context: { series, next } }) => ({ type: 'SAVE', series, next })),
    commit: assign(({ context }) => ({ series: context.next })),
    takeBack: assign(({ context }) => ({ next: context.series, request: null })),

    report: sendParent(({ context }): ToTable => ({
      type: context.request?.id === undefined ? 'REPORT' : 'ACCEPTED',
      report: reportOf(context),
    })),
    publish: emit(({ context }) => ({ type: 'CHANGED' as const, series: context.series })),
    grant: emit(({ context }) => ({ type: 'ANSWERED' as const, id: known(context.request?.id) })),
    refuse: enqueueActions(({ context, enqueue }, refusal: AnyRefusal) => {
      const id = known(context.request?.id);
      if (context.host === 'server') enqueue.emit({ type: 'ANSWERED', id, refusal });
      else enqueue.sendParent({ type: 'REFUSED', refusal } satisfies ToTable);
    }),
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
  context: ({ input }) => ({ ...input, next: input.series, queue: [], request: null, move: null }),
  invoke: { id: 'save', src: 'save' },
  on: { REQUEST: { actions: 'queueRequest' }, LOOK: { actions: 'show' } },
  initial: 'opening',
  states: {
    opening: {
      description: 'A table is told how the series stands, which a server knows already.',
      always: [
        { guard: 'isOnDevice', actions: 'report', target: 'running' },
        { target: 'running' },
      ],
    },
    running: {
      description:
        'The match runs as a child. Entering again starts it afresh, for a rematch or to take a move back.',
      invoke: {
        id: 'match',
        src: 'match',
        input: ({ context: { next } }) => ({ rules: next.record.rules, first: next.record.first }),
      },
      initial: 'starting',
      states: {
        starting: {
          description: 'A new match actor is sent every move of the record.',
          entry: ['replayMoves', 'awaitMatch'],
          on: {
            READ_MATCH: [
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
            { guard: 'hasRequest', actions: 'takeRequest', target: 'judging' },
            { guard: 'computerIsDue', target: 'computerThinking' },
            { target: 'waiting' },
          ],
        },
        waiting: {
          description: 'Everything is saved, and the referee waits for a request.',
          tags: 'idle',
          on: { REQUEST: { actions: ['queueRequest', 'takeRequest'], target: 'judging' } },
        },
        judging: {
          description:
            "A request's turn has come, and only now are its key and its version checked.",
          always: [
            { guard: 'isRepeat', actions: 'grant', target: 'deciding' },
            {
              guard: 'hasObjection',
              actions: {
                type: 'refuse',
                params: ({ context }) => known(objectionTo(known(context.request), context.series)),
              },
              target: 'deciding',
            },
            { guard: 'isMove', actions: 'takeMove', target: 'playing' },
            {
              guard: 'startsRematch',
              actions: 'beginRematch',
              target: '#referee.running',
              reenter: true,
            },
            { actions: 'applyRequest', target: 'saving' },
          ],
        },
        computerThinking: {
          description: 'The computer chooses its move from its own view, while requests wait.',
          invoke: {
            src: 'chooseMove',
            input: ({ context }) => computerTurnIn(context.next),
            onDone: {
              actions: { type: 'takeComputersMove', params: ({ event }) => event.output },
              target: 'playing',
            },
            onError: 'failed',
          },
        },
        playing: {
          description: 'The move is sent to the match, which takes it or ignores it.',
          entry: ['sendMove', 'awaitMatch'],
          on: {
            READ_MATCH: { actions: 'readMatch' },
            MOVED: { actions: 'noteMove', target: 'saving' },
            IGNORED: [
              {
                description: 'The computer would only choose the same again, so it gives up.',
                guard: 'isComputersMove',
                actions: 'forfeit',
                target: 'playing',
                reenter: true,
              },
              {
                actions: {
                  type: 'refuse',
                  params: ({ context: { next, move } }) =>
                    refusalOf(next.position, next.record.names, known(move)).error,
                },
                target: 'deciding',
              },
            ],
          },
        },
        saving: {
          description: 'Nobody hears of the change until the attempt to save it has ended.',
          entry: ['countChange', 'save'],
          on: {
            SAVED: [
              { guard: 'isOnDevice', actions: ['commit', 'report'], target: 'deciding' },
              {
                guard: 'wasRequested',
                actions: ['commit', 'publish', 'grant'],
                target: 'deciding',
              },
              { actions: ['commit', 'publish'], target: 'deciding' },
            ],
            NOT_SAVED: [
              {
                description: 'A device plays on from memory.',
                guard: 'isOnDevice',
                actions: ['commit', 'passUp', 'report'],
                target: 'deciding',
              },
              { target: 'failed' },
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

/** Where a referee's match stands. A match that is won stays among the children until `running` is left. */
function positionOf(referee: AnyActorRef): Position {
  const { children } = referee.getSnapshot() as { children: { match: Actor<typeof matchMachine> } };
  const { value, context } = children.match.getSnapshot();
  return { value, context };
}
