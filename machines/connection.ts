import { assertEvent, assign, emit, fromCallback, fromPromise, setup } from 'xstate';
import type { Move } from '../src/domain/report.js';
import { known, type Answer, type Contact } from './tableContext.js';

/** A move, under a key that lets the server count it once however often it arrives. */
export type Letter = { readonly move: Move; readonly key: string };

/** What the stream of states tells the chart. */
export type StreamEvent = { type: 'HEARD' } | { type: 'DROPPED' } | { type: 'GONE' };

type Context = { readonly letter: Letter | null; readonly drops: number; readonly tries: number };
type Event = StreamEvent | { type: 'WAKE' } | { type: 'SEND'; letter: Letter };

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;

function waitAfter(failures: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
}

function unprovided(): never {
  throw new Error('The connection needs its stream and its post to be provided.');
}

/** Keeps a remote referee in touch with its server, over a network that loses things. */
export const connectionMachine = setup({
  types: { context: {} as Context, events: {} as Event, emitted: {} as Answer },
  actors: {
    stream: fromCallback(unprovided),
    /** Fails only if it is unknown whether the server has judged the move. */
    post: fromPromise<Answer, Letter>(unprovided),
  },
  delays: {
    // A server with nothing to say still writes a line every ten seconds.
    silence: 25_000,
    patience: 8000,
    streamBackOff: ({ context }) => waitAfter(context.drops),
    moveBackOff: ({ context }) => waitAfter(context.tries),
  },
  actions: {
    tellContact: emit((_, contact: Contact) => ({ type: 'CONTACT' as const, contact })),
    tellAnswer: emit((_, answer: Answer) => answer),
    countDrop: assign(({ context }) => ({ drops: context.drops + 1 })),
    forgetDrops: assign({ drops: 0 }),
    countTry: assign(({ context }) => ({ tries: context.tries + 1 })),
    noteLetter: assign(({ event }) => {
      assertEvent(event, 'SEND');
      return { letter: event.letter, tries: 0 };
    }),
  },
}).createMachine({
  id: 'connection',
  description: 'States come down one stream, and moves go up one at a time.',
  context: { letter: null, drops: 0, tries: 0 },
  type: 'parallel',
  states: {
    stream: {
      description: 'Its first state is always the whole match, so nothing is missed.',
      initial: 'open',
      states: {
        open: {
          description: 'A request for the stream is under way.',
          invoke: { src: 'stream' },
          on: {
            HEARD: { description: 'A state or a heartbeat.', target: '.live' },
            DROPPED: { description: 'It fails or ends.', target: 'waiting' },
            WAKE: { description: 'After a sleep it may be dead.', target: 'open', reenter: true },
            GONE: { description: 'No such match or seat.', target: 'gone' },
          },
          initial: 'connecting',
          states: {
            connecting: {
              description: 'Nothing has come yet.',
              after: {
                patience: { description: 'Nothing does.', target: '#connection.stream.waiting' },
              },
            },
            live: {
              description: 'The server is there.',
              entry: ['forgetDrops', { type: 'tellContact', params: 'live' }],
              after: {
                silence: { description: 'It falls silent.', target: '#connection.stream.waiting' },
              },
            },
          },
        },
        waiting: {
          description: 'A little longer after each failure.',
          entry: { type: 'tellContact', params: 'lost' },
          exit: 'countDrop',
          after: { streamBackOff: { description: 'Tries again.', target: 'open' } },
          on: { WAKE: { description: 'The device is back.', target: 'open' } },
        },
        gone: {
          description: 'Trying again cannot help.',
          entry: { type: 'tellContact', params: 'gone' },
        },
      },
    },

    move: {
      description: 'A move is repeated, under the same key, until it is answered.',
      initial: 'idle',
      states: {
        idle: {
          description: 'No move is under way.',
          on: {
            SEND: { description: 'The table moves.', actions: 'noteLetter', target: 'posting' },
          },
        },
        posting: {
          description: 'The request is under way.',
          invoke: {
            src: 'post',
            input: ({ context }) => known(context.letter),
            onDone: {
              description: 'Accepted or refused.',
              actions: [
                { type: 'tellContact', params: 'live' },
                { type: 'tellAnswer', params: ({ event }) => event.output },
              ],
              target: 'idle',
            },
            onError: { description: 'It or its answer is lost.', target: 'pausing' },
          },
          after: { patience: { description: 'No answer comes.', target: 'pausing' } },
        },
        pausing: {
          description: 'A little longer before each try.',
          entry: { type: 'tellContact', params: 'lost' },
          exit: 'countTry',
          after: { moveBackOff: { description: 'Tries again.', target: 'posting' } },
        },
      },
    },
  },
});
