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
import { deriveSeed } from '../../src/domain/random.js';
import { known, unprovided } from './assumptions.js';
import {
  callFor,
  isStale,
  progressOf,
  reportIn,
  undoes,
  updated,
  type ConnectionContext,
  type ConnectionInput,
  type SaveSeat,
  type StreamEvent,
  type StreamInput,
} from './connectionContext.js';
import type { Problem } from './problem.js';
import type { NotSaved, Request } from './refereeContext.js';
import type { AnyRefusal, State } from './report.js';
import { PATIENCE_MS, requestMachine, waitAfter, type Reply } from './request.js';
import { matchesPlayed } from './score.js';
import type { Contact } from './tableContext.js';

type Event =
  | StreamEvent
  | { type: 'STATE'; state: State }
  | { type: 'ACCEPTED' | 'UNANSWERED' | 'LOOK' | 'WAKE' | 'YIELD' }
  | NotSaved
  | { type: 'REQUEST'; request: Exclude<Request, { type: 'JOIN' }> };

/** A server takes a player for gone if a stream is not renewed, which a dead phone cannot do. */
const STREAM_SECONDS = 20;
const NOTHING_PLACED = { placements: [], deals: 0 };
const GONE: AnyRefusal = { code: 'no-such-match', message: 'That move could not be sent.' };

/** Stands in for a referee on a server: the table says and hears the same things with either. */
export const connectionMachine = setup({
  types: { input: {} as ConnectionInput, context: {} as ConnectionContext, events: {} as Event },
  actors: {
    stream: fromCallback<StreamEvent, StreamInput>(unprovided),
    /** Sends WAKE when the player is back, or back on line, and YIELD when they look elsewhere. */
    visibility: fromCallback(unprovided),
    request: requestMachine,
    save: fromCallback<SaveSeat, { id: string }>(unprovided),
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
    isRepeating: stateIn('#repeating'),
    hasState: ({ context }) => context.state !== null,
    hasPendingMove: ({ context }) => context.entry.pending !== undefined,
    isStale: ({ context }) => isStale(context),
    isNewReason: ({ context, event }) => reasonIn(event)?.message !== context.reason?.message,
    isSetback: ({ context, event }) => undoes(context, stateOf(event)),
    isNewVersion: ({ context, event }) => stateOf(event).version !== context.state?.version,
  },
  actions: {
    save: sendTo('save', ({ context: { entry, state } }) => ({
      type: 'SAVE',
      entry,
      state: known(state),
    })),
    passUp: sendParent(({ event }) => event),
    accept: sendParent(({ context }) => ({ type: 'ACCEPTED', report: reportIn(context) })),
    refuse: sendParent({ type: 'REFUSED', refusal: GONE }),
    tellContact: sendParent(({ context: { reason } }, contact: Contact) => ({
      type: 'CONTACT',
      contact,
      reason: contact === 'live' ? null : reason,
    })),
    report: sendParent(({ context }) => ({ type: 'REPORT', report: reportIn(context) })),
    show: sendParent(({ context: { state, entry, seed } }) => {
      const { view, score } = known(state);
      const { draft = NOTHING_PLACED } = entry;
      return {
        type: 'SHOWN',
        secrets: { view, draft, seed: deriveSeed(seed, matchesPlayed(score)) },
      };
    }),
    // The answer to a move and the stream can overtake each other, so an older state is ignored.
    // One that is older than the stream itself is taken: the server has gone back.
    takeState: enqueueActions(({ context: { entry, minVersion }, event, enqueue }) => {
      assertEvent(event, 'HEARD');
      const { state } = event;
      if (state && (state.version >= (entry.version ?? 0) || state.version < minVersion)) {
        enqueue.raise({ type: 'STATE', state });
      }
    }),
    takeReply: enqueueActions(({ context, enqueue }, reply: Reply) => {
      if (!reply.ok) return enqueue.sendParent({ type: 'REFUSED', refusal: reply.error });
      const state = reply.value as State;
      if (state.version > known(context.state).version) enqueue.raise({ type: 'STATE', state });
      enqueue.raise({ type: 'ACCEPTED' });
    }),
    noteState: assign(({ context: { entry, minVersion }, event }) => {
      const state = stateOf(event);
      return {
        state,
        entry: updated(entry, state),
        minVersion: Math.min(minVersion, state.version),
      };
    }),
    noteRequest: assign(({ context: { entry, state, key, moves }, event }) => {
      assertEvent(event, 'REQUEST');
      const { request } = event;
      if (request.type === 'KEEP_DRAFT') return { entry: { ...entry, draft: request.draft } };
      if (request.type === 'KEEP_MARKS') return { entry: { ...entry, marked: request.marked } };
      const pending = {
        move: request.move,
        key: `${key}-${moves}`,
        progress: progressOf(known(state)),
      };
      return { entry: { ...entry, pending }, moves: moves + 1, isSetBack: false };
    }),
    forgetMove: assign(({ context }) => ({ entry: { ...context.entry, pending: undefined } })),
    noteSetback: assign({ isSetBack: true }),
    noteMinVersion: assign(({ context }) => ({ minVersion: context.entry.version ?? 0 })),
    noteDrop: assign(({ context, event }) => ({
      drops: context.drops + 1,
      reason: reasonIn(event),
    })),
    forgetDrops: assign({ drops: 0, reason: null }),
  },
}).createMachine({
  id: 'connection',
  description: 'States come down one stream from the server, and moves go up one at a time.',
  context: ({ input }) => ({
    ...input,
    state: null,
    moves: 0,
    drops: 0,
    reason: null,
    minVersion: 0,
    isSetBack: false,
  }),
  invoke: { id: 'save', src: 'save', input: ({ context }) => ({ id: context.id }) },
  on: {
    STATE: [
      {
        description: 'The server is followed even backwards, and the table is told so.',
        guard: 'isSetback',
        actions: ['noteSetback', 'noteState', 'save', 'report'],
      },
      { guard: 'isNewVersion', actions: ['noteState', 'save', 'report'] },
      { description: 'Someone has come or gone.', actions: ['noteState', 'report'] },
    ],
    ACCEPTED: { description: 'It follows the report of its move.', actions: 'accept' },
    REQUEST: { guard: not('isMove'), actions: ['noteRequest', 'save'] },
    LOOK: { actions: 'show' },
    NOT_SAVED: { actions: 'passUp' },
  },
  initial: 'following',
  states: {
    following: {
      description: 'As far as is known, the server has the match.',
      invoke: { src: 'visibility' },
      on: {
        GONE: [
          {
            guard: 'hasPendingMove',
            actions: ['noteDrop', 'refuse'],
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
              description: 'A request for the stream is under way.',
              entry: 'noteMinVersion',
              invoke: {
                src: 'stream',
                input: ({ context }) => ({ ...context.entry, seconds: STREAM_SECONDS }),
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
            heldBack: {
              id: 'heldBack',
              description:
                'A proxy may be holding the stream back, so quick polls stand in for it for a while.',
              after: { anotherTry: 'open' },
              initial: 'asking',
              states: {
                asking: {
                  description: 'A stream that ends at once gets through any proxy.',
                  entry: 'noteMinVersion',
                  invoke: {
                    src: 'stream',
                    input: ({ context }) => ({ ...context.entry, seconds: 0 }),
                  },
                  on: {
                    HEARD: { actions: ['forgetDrops', 'takeState'] },
                    DROPPED: { actions: 'noteDrop', target: '#waiting' },
                    ENDED: 'answered',
                  },
                  after: { patience: { actions: 'noteDrop', target: '#waiting' } },
                },
                answered: {
                  description: 'The next poll follows in a moment.',
                  after: { quickPoll: 'asking' },
                },
              },
            },
            waiting: {
              id: 'waiting',
              description: 'The stream is renewed in a moment, or later if it keeps failing.',
              after: { backOff: 'open' },
            },
            resting: {
              description:
                "A tab in the background leaves the browser's few connections to others.",
              after: { poll: 'polling' },
            },
            polling: {
              description: 'A stream that ends at once brings the latest state.',
              entry: 'noteMinVersion',
              invoke: { src: 'stream', input: ({ context }) => ({ ...context.entry, seconds: 0 }) },
              on: {
                HEARD: { actions: ['forgetDrops', 'takeState'] },
                DROPPED: { actions: 'noteDrop', target: 'resting' },
                ENDED: 'resting',
              },
              after: { patience: { actions: 'noteDrop', target: 'resting' } },
            },
          },
        },

        move: {
          description: 'The table sends one move, which is kept until it is answered.',
          initial: 'resuming',
          states: {
            resuming: {
              description: 'A move from before a reload waits to hear how the match stands.',
              always: [
                { guard: not('hasPendingMove'), target: 'idle' },
                { guard: 'isStale', actions: ['forgetMove', 'save', 'accept'], target: 'idle' },
                { guard: 'hasState', target: 'sending' },
              ],
            },
            idle: {
              description: 'No move is under way.',
              on: {
                REQUEST: { guard: 'isMove', actions: ['noteRequest', 'save'], target: 'sending' },
              },
            },
            sending: {
              description: 'The move is repeated until the server accepts or refuses it.',
              invoke: {
                src: 'request',
                input: ({ context }) => ({ call: callFor(context.entry, known(context.state)) }),
                onDone: {
                  actions: [
                    'forgetMove',
                    'save',
                    { type: 'takeReply', params: ({ event }) => known(event.output) },
                  ],
                  target: 'idle',
                },
              },
              initial: 'once',
              states: {
                once: {
                  description: 'The first try is under way.',
                  on: { UNANSWERED: 'repeating' },
                },
                repeating: {
                  id: 'repeating',
                  description: 'At least one try has been lost.',
                  always: { guard: 'isStale', target: '#connection.following.move.resuming' },
                },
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
              always: {
                guard: or(['hasDropped', 'isRepeating']),
                actions: { type: 'tellContact', params: 'lost' },
                target: 'lost',
              },
            },
            lost: {
              description:
                "The player reads the server's reason, or that the game is reconnecting.",
              on: {
                DROPPED: { guard: 'isNewReason', actions: { type: 'tellContact', params: 'lost' } },
              },
              always: {
                guard: and([not('hasDropped'), not('isRepeating')]),
                actions: { type: 'tellContact', params: 'live' },
                target: 'live',
              },
            },
          },
        },
      },
    },
    gone: {
      description: 'The server has no such match or seat, so trying again cannot help.',
      entry: { type: 'tellContact', params: 'gone' },
      on: { REQUEST: { guard: 'isMove', actions: 'refuse' } },
    },
  },
});

function stateOf(event: Event): State {
  assertEvent(event, 'STATE');
  return event.state;
}

function reasonIn(event: Event): Problem | null {
  return ('reason' in event && event.reason) || null;
}
