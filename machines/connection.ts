import { and, assertEvent, assign, enqueueActions, fromCallback, not, or } from 'xstate';
import { sendParent, setup, stateIn } from 'xstate';
import type { Address } from '../src/domain/address.js';
import type { RemoteEntry } from '../src/domain/entry.js';
import { perPlayer } from '../src/domain/player.js';
import { deriveSeed } from '../src/domain/random.js';
import { matchesPlayed, type Move, type State } from '../src/domain/report.js';
import type { Request } from '../src/domain/series.js';
import { known, unprovided } from './assumptions.js';
import { PATIENCE_MS, requestMachine, waitAfter, type Reply } from './request.js';
import type { Contact } from './tableContext.js';

/** The entry that a store keeps under `id`, and what makes this visit's keys and deals its own. */
export type ConnectionInput = {
  readonly id: string;
  readonly entry: RemoteEntry;
  readonly key: string;
  readonly seed: number;
};

/** What the stream tells the chart; a heartbeat has no state. */
export type StreamEvent = { type: 'HEARD'; state?: State } | { type: 'DROPPED' } | { type: 'GONE' };

/** A move that the server has yet to answer, under the key that makes it count once. */
type PendingMove = { readonly move: Move; readonly key: string };

type Context = ConnectionInput & {
  readonly state: State | null;
  readonly pending: PendingMove | null;
  readonly moves: number;
  readonly drops: number;
};

type Event =
  | StreamEvent
  | { type: 'STATE'; state: State }
  | { type: 'ACCEPTED' }
  | { type: 'WAKE' }
  | { type: 'UNANSWERED' }
  | { type: 'REQUEST'; request: Exclude<Request, { type: 'JOIN' }> }
  | { type: 'LOOK' };

const NOTHING_PLACED = { placements: [], deals: 0 };
const GONE = { code: 'no-such-match', message: 'That move could not be sent.' };

/** Stands in for a referee on a server: the table says and hears the same things with either. */
export const connectionMachine = setup({
  types: { input: {} as ConnectionInput, context: {} as Context, events: {} as Event },
  actors: {
    stream: fromCallback<StreamEvent, Address>(unprovided),
    /** Sends WAKE when the device comes back from a sleep, or back on line. */
    waking: fromCallback(unprovided),
    request: requestMachine,
  },
  delays: {
    // A server with nothing to say still writes a line every ten seconds.
    silence: 25_000,
    patience: PATIENCE_MS,
    backOff: ({ context }) => waitAfter(context.drops),
  },
  guards: {
    isMove: ({ event }) => event.type === 'REQUEST' && event.request.type === 'MOVE',
    hasDropped: ({ context }) => context.drops > 0,
    isRepeating: stateIn('#repeating'),
    isSending: stateIn('#sending'),
    isNewVersion: ({ context, event }) => {
      assertEvent(event, 'STATE');
      return event.state.version !== context.state?.version;
    },
  },
  actions: {
    /** Keeps `entry` in the store, brought up to date from `state`. */
    save: enqueueActions(unprovided),
    accept: sendParent({ type: 'ACCEPTED' }),
    refuse: sendParent({ type: 'REFUSED', refusal: GONE }),
    tellContact: sendParent((_, contact: Contact) => ({ type: 'CONTACT', contact })),
    report: sendParent(({ context: { state, entry } }) => {
      const seats = perPlayer((player) => (player === entry.seat?.player ? 'here' : 'elsewhere'));
      return { type: 'REPORT', report: { ...state, seats } };
    }),
    show: sendParent(({ context: { state, entry, seed } }) => {
      const { view, score } = known(state);
      const { draft = NOTHING_PLACED } = entry;
      return {
        type: 'SHOWN',
        secrets: { view, draft, seed: deriveSeed(seed, matchesPlayed(score)) },
      };
    }),
    // The answer to a move and the stream can overtake each other.
    takeState: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'HEARD');
      if (event.state && event.state.version >= (context.state?.version ?? 0)) {
        enqueue.raise({ type: 'STATE', state: event.state });
      }
    }),
    takeReply: enqueueActions(({ context, enqueue }, reply: Reply) => {
      if (!reply.ok) return enqueue.sendParent({ type: 'REFUSED', refusal: reply.error });
      const state = reply.value as State;
      if (state.version > known(context.state).version) enqueue.raise({ type: 'STATE', state });
      enqueue.raise({ type: 'ACCEPTED' });
    }),
    noteState: assign(({ context: { entry }, event }) => {
      assertEvent(event, 'STATE');
      const { phase, viewer, players } = event.state.view;
      const isPlacing = phase === 'setup' && viewer !== null && !players[viewer].ready;
      return { state: event.state, entry: isPlacing ? entry : { ...entry, draft: undefined } };
    }),
    noteRequest: assign(({ context: { entry, key, moves }, event }) => {
      assertEvent(event, 'REQUEST');
      const { request } = event;
      if (request.type === 'KEEP_DRAFT') return { entry: { ...entry, draft: request.draft } };
      return { pending: { move: request.move, key: `${key}-${moves}` }, moves: moves + 1 };
    }),
    countDrop: assign(({ context }) => ({ drops: context.drops + 1 })),
    forgetDrops: assign({ drops: 0 }),
  },
}).createMachine({
  id: 'connection',
  description: 'States come down one stream from the server, and moves go up one at a time.',
  context: ({ input }) => ({ ...input, state: null, pending: null, moves: 0, drops: 0 }),
  on: {
    STATE: [
      { guard: 'isNewVersion', actions: ['noteState', 'save', 'report'] },
      { description: 'Someone has come or gone.', actions: ['noteState', 'report'] },
    ],
    ACCEPTED: { description: 'It follows the report of its move.', actions: 'accept' },
    REQUEST: { guard: not('isMove'), actions: ['noteRequest', 'save'] },
    LOOK: { actions: 'show' },
  },
  initial: 'following',
  states: {
    following: {
      description: 'As far as is known, the server has the match.',
      invoke: { src: 'waking' },
      on: {
        GONE: [
          {
            guard: 'isSending',
            actions: 'refuse',
            target: 'gone',
          },
          { target: 'gone' },
        ],
      },
      type: 'parallel',
      states: {
        stream: {
          description: "A stream's first state is the whole match, so nothing is missed.",
          initial: 'open',
          states: {
            open: {
              description: 'A request for the stream is under way.',
              invoke: { src: 'stream', input: ({ context }) => context.entry },
              on: {
                HEARD: { actions: ['forgetDrops', 'takeState'], target: '.hearing' },
                DROPPED: 'waiting',
                WAKE: { description: 'A sleep may have killed it.', target: 'open', reenter: true },
              },
              initial: 'connecting',
              states: {
                connecting: {
                  description: 'The server has not yet said anything.',
                  after: { patience: '#dropped' },
                },
                hearing: {
                  description: 'States or heartbeats keep arriving.',
                  after: { silence: '#dropped' },
                },
              },
            },
            waiting: {
              id: 'dropped',
              description: 'The stream is down, and each failure makes the wait longer.',
              entry: 'countDrop',
              after: { backOff: 'open' },
              on: { WAKE: 'open' },
            },
          },
        },

        move: {
          description: 'The table sends one move, and waits for its answer.',
          initial: 'idle',
          states: {
            idle: {
              description: 'No move is under way.',
              on: { REQUEST: { guard: 'isMove', actions: 'noteRequest', target: 'sending' } },
            },
            sending: {
              id: 'sending',
              description: 'The move is repeated until the server accepts or refuses it.',
              invoke: {
                src: 'request',
                input: ({ context: { entry, pending } }) => {
                  const { move, key } = known(pending);
                  return { call: { ...entry, route: 'moves', body: move, key } };
                },
                onDone: {
                  actions: { type: 'takeReply', params: ({ event }) => known(event.output) },
                  target: 'idle',
                },
              },
              initial: 'once',
              states: {
                once: {
                  description: 'The first try is under way.',
                  on: { UNANSWERED: 'repeating' },
                },
                repeating: { id: 'repeating', description: 'At least one try has been lost.' },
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
              description: 'The player reads that the game is reconnecting.',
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
