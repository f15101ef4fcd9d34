import {
  and,
  assertEvent,
  assign,
  enqueueActions,
  fromCallback,
  not,
  or,
  sendParent,
  sendTo,
  setup,
  stateIn,
} from 'xstate';
import { deriveSeed } from '../domain/random.js';
import { known, type Refusal } from '../domain/result.js';
import type { NotSaved, RefereeRequest } from '../referee/context.js';
import type { AnyRefusal } from '../referee/refusal.js';
import type { ServerState } from '../referee/report.js';
import { matchesPlayed } from '../referee/score.js';
import { unprovided } from '../referee/unprovided.js';
import {
  flawIn,
  GONE,
  reasonOf,
  reportIn,
  undoes,
  type ConnectionContext,
  type ConnectionInput,
  type Contact,
  type SeatChange,
  type StoredSeat,
  type StreamEvent,
  type StreamInput,
} from './context.js';
import { deliveryMachine, type Delayed, type DeliveryResult } from './delivery.chart.js';
import { dropping, pendingMove } from './pendingMove.js';
import { PATIENCE_MS, waitAfter } from './request.chart.js';

type Event =
  | StreamEvent
  | Delayed
  | { type: 'STATE'; state: ServerState }
  | { type: 'STORED'; stored: StoredSeat }
  | { type: 'SETTLED'; refusal?: AnyRefusal }
  | { type: 'LOOK' | 'WAKE' | 'YIELD' }
  | NotSaved
  | { type: 'REQUEST'; request: Exclude<RefereeRequest, { type: 'JOIN' }> };

/** A server takes a player for gone if a stream is not renewed, which a dead phone cannot do. */
const STREAM_SECONDS = 20;
const NOTHING_PLACED = { placements: [], deals: 0 };

/** Stands in for a referee on a server: the table says and hears the same things with either. */
export const connectionMachine = setup({
  types: { input: {} as ConnectionInput, context: {} as ConnectionContext, events: {} as Event },
  actors: {
    stream: fromCallback<StreamEvent, StreamInput>(unprovided),
    /** Sends WAKE when the player is back, or back on line, and YIELD when they look elsewhere. */
    visibility: fromCallback(unprovided),
    delivery: deliveryMachine,
    /** Sends STORED at its start, after each change, and whenever another tab has written. */
    save: fromCallback<SeatChange, ConnectionInput>(unprovided),
  },
  delays: {
    // A server with nothing to say still writes a line every ten seconds.
    silence: 25_000,
    patience: PATIENCE_MS,
    firstHeartbeat: 2000,
    poll: 2000,
    quickPoll: 400,
    anotherTry: 60_000,
    backOff: ({ context }) => waitAfter(context.drops),
  },
  guards: {
    isMove: ({ event }) => event.type === 'REQUEST' && event.request.type === 'MOVE',
    bringsState: ({ event }) => event.type === 'HEARD' && event.state !== undefined,
    hasDropped: ({ context }) => context.drops > 0,
    isHeldBack: stateIn('#heldBack'),
    isRepeating: stateIn('#repeating'),
    isFlawed: ({ context, event }) => flawOf(context, event) !== undefined,
    hasPendingMove: ({ context }) => context.stored.pending !== undefined,
    hasNewReason: ({ context }) => reasonOf(context)?.message !== context.toldReason?.message,
    isSetback: ({ context, event }) => undoes(context, stateOf(event)),
    isNewVersion: ({ context, event }) => stateOf(event).version !== context.state?.version,
  },
  actions: {
    keepGone: sendTo('save', { type: 'GONE' }),
    keepState: sendTo('save', ({ context, event }) => ({
      type: 'KEEP_STATE',
      state: stateOf(event),
      isSetback: undoes(context, stateOf(event)),
    })),
    keepRequest: enqueueActions(({ context: { state, key, moves }, event, enqueue }) => {
      assertEvent(event, 'REQUEST');
      const { request } = event;
      if (request.type !== 'MOVE') return enqueue.sendTo('save', request);
      const pending = pendingMove(request.move, `${key}-${moves}`, known(state));
      enqueue.assign({ moves: moves + 1, isSetBack: false });
      enqueue.sendTo('save', { type: 'KEEP_MOVE', pending });
    }),
    passUp: sendParent(({ event }) => event),
    tellMove: sendParent(({ context }) => ({
      type: 'SENDING',
      move: known(context.stored.pending).move,
    })),
    answer: sendParent(({ context }, refusal: AnyRefusal | undefined) =>
      refusal ? { type: 'REFUSED', refusal } : { type: 'ACCEPTED', report: reportIn(context) },
    ),
    tellContact: enqueueActions(({ context, enqueue }, contact: Contact) => {
      const reason = reasonOf(context);
      enqueue.assign({ toldReason: reason });
      enqueue.sendParent({ type: 'CONTACT', contact, reason });
    }),
    report: sendParent(({ context }) => ({ type: 'REPORT', report: reportIn(context) })),
    show: sendParent(({ context: { state, stored, seed } }) => {
      const { view, score } = known(state);
      const { draft = NOTHING_PLACED } = stored;
      return {
        type: 'SHOWN',
        secrets: { view, draft, seed: deriveSeed(seed, matchesPlayed(score)) },
      };
    }),
    // The answer to a move and the stream can overtake each other, so an older state is ignored.
    // One that is older than the stream itself is taken: the server has gone back.
    takeState: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'HEARD');
      const { state } = event;
      const heard = context.state?.version ?? 0;
      if (state && (state.version >= heard || state.version < context.minVersion)) {
        enqueue.raise({ type: 'STATE', state });
      }
    }),
    settle: enqueueActions(({ context, enqueue }, outcome: DeliveryResult) => {
      const { state, refusal } = outcome;
      enqueue.assign({ stored: { ...context.stored, pending: undefined }, moveReason: null });
      enqueue.sendTo('save', { type: 'SETTLE', outcome });
      if (state && state.version > (context.state?.version ?? 0)) {
        enqueue.raise({ type: 'STATE', state });
      }
      enqueue.raise({ type: 'SETTLED', refusal });
    }),
    noteState: assign(({ context, event }) => {
      const state = stateOf(event);
      return { state, minVersion: Math.min(context.minVersion, state.version) };
    }),
    noteStored: assign((_, stored: StoredSeat) => ({ stored })),
    noteSetback: assign({ isSetBack: true }),
    noteMinVersion: assign(({ context: { state, stored } }) => ({
      minVersion: Math.max(state?.version ?? 0, stored.version ?? 0),
    })),
    noteDrop: assign(({ context, event }) => ({
      drops: context.drops + 1,
      streamReason: ('reason' in event && event.reason) || null,
    })),
    forgetDrops: assign({ drops: 0, streamReason: null }),
    noteDelay: assign((_, moveReason: Delayed['reason']) => ({ moveReason })),
  },
}).createMachine({
  id: 'connection',
  description: 'States come down one stream from the server, and moves go up one at a time.',
  context: ({ input }) => ({
    ...input,
    stored: {},
    state: null,
    moves: 0,
    drops: 0,
    streamReason: null,
    moveReason: null,
    toldReason: null,
    minVersion: 0,
    isSetBack: false,
  }),
  invoke: { id: 'save', src: 'save', input: ({ context }) => context },
  on: {
    STATE: [
      {
        description: 'The server is followed even backwards, and the table is told so.',
        guard: 'isSetback',
        actions: ['keepState', 'noteSetback', 'noteState', 'report'],
      },
      { guard: 'isNewVersion', actions: ['keepState', 'noteState', 'report'] },
      { description: 'Someone has come or gone.', actions: ['noteState', 'report'] },
    ],
    STORED: { actions: { type: 'noteStored', params: ({ event }) => event.stored } },
    SETTLED: {
      description: 'It follows the report of its move.',
      actions: { type: 'answer', params: ({ event }) => event.refusal },
    },
    REQUEST: { guard: not('isMove'), actions: 'keepRequest' },
    LOOK: { actions: 'show' },
    NOT_SAVED: { actions: 'passUp' },
  },
  initial: 'starting',
  states: {
    starting: {
      description: 'The store is asked what it keeps for this seat.',
      on: {
        STORED: {
          actions: { type: 'noteStored', params: ({ event }) => event.stored },
          target: 'following',
        },
      },
    },
    following: {
      description: 'As far as is known, the server has the match.',
      invoke: { src: 'visibility' },
      on: {
        GONE: [
          {
            guard: 'hasPendingMove',
            actions: [
              'noteDrop',
              {
                type: 'answer',
                params: ({ context }) => dropping(known(context.stored.pending), GONE),
              },
            ],
            target: 'gone',
          },
          { actions: 'noteDrop', target: 'gone' },
        ],
      },
      type: 'parallel',
      states: {
        stream: {
          description: "A stream's first state is the whole match, so nothing is missed.",
          on: { WAKE: '.open', YIELD: '.polling' },
          initial: 'open',
          states: {
            open: {
              id: 'open',
              description: 'A request for the stream is under way.',
              entry: 'noteMinVersion',
              invoke: {
                src: 'stream',
                input: ({ context }) => ({ ...context.address, seconds: STREAM_SECONDS }),
              },
              on: {
                HEARD: { actions: ['forgetDrops', 'takeState'], target: '.hearing' },
                DROPPED: { actions: 'noteDrop', target: 'waiting' },
                ENDED: 'waiting',
              },
              initial: 'connecting',
              states: {
                connecting: {
                  description: 'No heartbeat has yet shown that nothing holds the stream back.',
                  on: { HEARD: { guard: 'bringsState', actions: ['forgetDrops', 'takeState'] } },
                  after: { firstHeartbeat: '#heldBack' },
                },
                hearing: {
                  description: 'States or heartbeats keep arriving.',
                  after: { silence: { actions: 'noteDrop', target: '#waiting' } },
                },
              },
            },
            waiting: {
              id: 'waiting',
              description: 'The stream is renewed in a moment, or later if it keeps failing.',
              after: { backOff: 'open' },
            },
            polling: {
              description: 'Streams that end at once stand in for one that stays open.',
              type: 'parallel',
              states: {
                cause: {
                  description: 'The cause sets the pace, and whether the stream is tried again.',
                  initial: 'yielded',
                  states: {
                    yielded: {
                      description:
                        "A tab in the background leaves the browser's few connections to others.",
                    },
                    heldBack: {
                      id: 'heldBack',
                      description: 'A proxy may be holding the stream back.',
                      after: { anotherTry: '#open' },
                    },
                  },
                },
                poll: {
                  description: 'Each poll brings the latest state.',
                  initial: 'asking',
                  states: {
                    asking: {
                      description: 'A poll is under way.',
                      entry: 'noteMinVersion',
                      invoke: {
                        src: 'stream',
                        input: ({ context }) => ({ ...context.address, seconds: 0 }),
                      },
                      on: {
                        HEARD: { actions: ['forgetDrops', 'takeState'] },
                        DROPPED: { actions: 'noteDrop', target: 'resting' },
                        ENDED: 'resting',
                      },
                      after: { patience: { actions: 'noteDrop', target: 'resting' } },
                    },
                    resting: {
                      description:
                        'The next poll follows soon, and sooner for a player who is looking.',
                      after: {
                        quickPoll: {
                          guard: and(['isHeldBack', not('hasDropped')]),
                          target: 'asking',
                        },
                        poll: 'asking',
                      },
                    },
                  },
                },
              },
            },
          },
        },

        move: {
          description:
            'A move is kept until it is answered, and any tab that has its match open sends it.',
          initial: 'idle',
          states: {
            idle: {
              description: 'No move is under way.',
              always: { guard: 'hasPendingMove', actions: 'tellMove', target: 'sending' },
              on: {
                REQUEST: [
                  {
                    guard: 'isFlawed',
                    actions: {
                      type: 'answer',
                      params: ({ context, event }) => flawOf(context, event),
                    },
                  },
                  { guard: 'isMove', actions: 'keepRequest' },
                ],
              },
            },
            sending: {
              description: 'The delivery runs until the move has counted, or never can.',
              invoke: {
                src: 'delivery',
                input: ({ context: { address, stored, state } }) => ({
                  address,
                  pending: known(stored.pending),
                  state,
                }),
                onDone: {
                  actions: { type: 'settle', params: ({ event }) => known(event.output) },
                  target: 'idle',
                },
              },
              on: {
                DELAYED: {
                  actions: { type: 'noteDelay', params: ({ event }) => event.reason },
                  target: '.repeating',
                },
              },
              initial: 'once',
              states: {
                once: { description: 'The first try is under way.' },
                repeating: { id: 'repeating', description: 'At least one try has failed.' },
              },
            },
          },
        },

        contact: {
          description: 'The table is told of trouble in either of the other regions.',
          initial: 'live',
          states: {
            live: {
              description: 'Neither the stream nor a move is known to be failing.',
              always: { guard: or(['hasDropped', 'isRepeating']), target: 'lost' },
            },
            lost: {
              description:
                "The player reads the server's reason, or that the game is reconnecting.",
              entry: { type: 'tellContact', params: 'lost' },
              always: [
                {
                  guard: and([not('hasDropped'), not('isRepeating')]),
                  actions: { type: 'tellContact', params: 'live' },
                  target: 'live',
                },
                { guard: 'hasNewReason', target: 'lost', reenter: true },
              ],
            },
          },
        },
      },
    },
    gone: {
      description: 'The server has no such match or seat, so trying again cannot help.',
      entry: [{ type: 'tellContact', params: 'gone' }, 'keepGone'],
      on: { REQUEST: { guard: 'isMove', actions: { type: 'answer', params: GONE } } },
    },
  },
});

function stateOf(event: Event): ServerState {
  assertEvent(event, 'STATE');
  return event.state;
}

function flawOf(context: ConnectionContext, event: Event): Refusal | undefined {
  assertEvent(event, 'REQUEST');
  const { request } = event;
  return request.type === 'MOVE' ? flawIn(request.move, known(context.state)) : undefined;
}
