import { and, assign, sendParent, setup } from 'xstate';
import { known } from '../domain/result.js';
import type { AnyRefusal } from '../referee/refusal.js';
import type { ServerState } from '../referee/report.js';
import type { Address } from '../storage/address.js';
import type { PendingMove } from '../storage/entry.js';
import { dropping, latenessOf } from './pendingMove.js';
import { mayPass } from './problem.js';
import { requestMachine, waitAfter, type Call, type Reply } from './request.chart.js';

/** A move to deliver, and the latest state that is known. Without `mostTries` it is tried for good. */
export type DeliveryInput = {
  readonly address: Address;
  readonly pending: PendingMove;
  readonly state: ServerState | null;
  readonly mostTries?: number;
};

/** How a move has ended: it has counted, unless there is a `refusal`. */
export type DeliveryResult = {
  readonly key: string;
  readonly state: ServerState | null;
  readonly refusal?: AnyRefusal;
};

/** That a try has failed, with the server's reason if it gave one. */
export type Delayed = { type: 'DELAYED'; reason: AnyRefusal | null };

type Context = DeliveryInput & {
  readonly failures: number;
  /** The answer to the last request, if it got one. */
  readonly reply: Reply | null;
  readonly outcome: DeliveryResult | null;
};

/** No match has this version, so the server grants a move for it only if that has counted already. */
const NO_VERSION = 0;

/** The one way in which a device sends a move to a server, whether or not its match is on the table. */
export const deliveryMachine = setup({
  types: {
    input: {} as DeliveryInput,
    context: {} as Context,
    events: {} as { type: 'CANCEL' },
    output: {} as DeliveryResult | null,
  },
  actors: { request: requestMachine },
  delays: { backOff: ({ context }) => waitAfter(context.failures) },
  guards: {
    isDue: ({ context }) => isDue(context),
    isGranted: ({ context }) => context.reply?.ok === true,
    isStale: ({ context }) => errorIn(context)?.code === 'stale',
    mayPass: ({ context: { reply } }) => reply === null || (!reply.ok && mayPass(reply.error)),
    hasTriedEnough: ({ context }) => context.failures === context.mostTries,
  },
  actions: {
    noteReply: assign(({ context }, reply: Reply | null) => ({
      reply,
      state: reply?.ok ? (reply.value as ServerState) : context.state,
    })),
    count: assign(({ context: { pending, state } }) => ({ outcome: { key: pending.key, state } })),
    drop: assign(({ context }) => {
      const { pending, state } = context;
      const error = known(errorIn(context));
      const cause = (error.code === 'stale' && state && latenessOf(pending, state)) || error;
      return { outcome: { key: pending.key, state, refusal: dropping(pending, cause) } };
    }),
    countFailure: assign(({ context }) => ({ failures: context.failures + 1 })),
    tellParent: sendParent(({ context }): Delayed => ({
      type: 'DELAYED',
      reason: errorIn(context),
    })),
  },
}).createMachine({
  id: 'delivery',
  description: 'A move is sent for one version of its match, until it counts or never can.',
  context: ({ input }) => ({ ...input, failures: 0, reply: null, outcome: null }),
  output: ({ context }) => context.outcome,
  on: { CANCEL: '.ended' },
  initial: 'starting',
  states: {
    starting: {
      description: 'Only a fresh state can show that a move is too late.',
      always: [{ guard: 'isDue', target: 'sending' }, { target: 'reading' }],
    },
    reading: {
      description: 'The server is asked how the match stands.',
      invoke: {
        src: 'request',
        input: ({ context }) => ({ call: context.address, mostTries: 1 }),
        onDone: {
          actions: { type: 'noteReply', params: ({ event }) => event.output },
          target: 'read',
        },
      },
    },
    read: {
      description: 'The state has come, or has not.',
      always: [{ guard: 'isGranted', target: 'sending' }, { target: 'failed' }],
    },
    sending: {
      description:
        'A move that is too late is sent for no version, to learn whether it has counted.',
      invoke: {
        src: 'request',
        input: ({ context }) => ({ call: callFor(context), mostTries: 1 }),
        onDone: {
          actions: { type: 'noteReply', params: ({ event }) => event.output },
          target: 'sent',
        },
      },
    },
    sent: {
      description: 'The move has been answered, or has not.',
      always: [
        { guard: 'isGranted', actions: 'count', target: 'ended' },
        {
          description: 'Perhaps only the other player has moved.',
          guard: and(['isStale', 'isDue']),
          target: 'reading',
        },
        { target: 'failed' },
      ],
    },
    failed: {
      description: 'The server has refused, or has not answered.',
      always: [
        { guard: 'mayPass', actions: 'countFailure', target: 'pausing' },
        { actions: 'drop', target: 'ended' },
      ],
    },
    pausing: {
      description: 'The move stays kept, and each failure makes the wait longer.',
      entry: 'tellParent',
      always: { guard: 'hasTriedEnough', target: 'ended' },
      after: { backOff: 'reading' },
    },
    ended: { description: 'The output is the outcome, if there is one yet.', type: 'final' },
  },
});

function isDue({ pending, state }: Context): boolean {
  return state !== null && latenessOf(pending, state) === undefined;
}

function errorIn({ reply }: Context): AnyRefusal | null {
  return reply?.ok === false ? reply.error : null;
}

function callFor(context: Context): Call {
  const { address, pending, state } = context;
  const version = state && isDue(context) ? state.version : NO_VERSION;
  return { ...address, route: `moves?version=${version}`, body: pending.move, key: pending.key };
}
