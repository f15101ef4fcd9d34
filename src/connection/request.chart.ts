import { assign, fromPromise, setup } from 'xstate';
import type { AnyRefusal } from '../referee/refusal.js';
import { unprovided } from '../referee/unprovided.js';
import type { Seat } from '../storage/address.js';
import { problemOf, type Problem } from './problem.js';

/** A call of the HTTP API. Its key lets the server count it once, however often it arrives. */
export type Call = {
  readonly server: string;
  readonly id?: string;
  readonly seat?: Pick<Seat, 'token'>;
  readonly route?: string;
  readonly key?: string;
  readonly body?: unknown;
};

/** What a server answered, and at what address, which a redirect may have changed. */
export type Reply<T = unknown> =
  { ok: true; value: T; server: string } | { ok: false; error: AnyRefusal };

type Input = { readonly call: Call; readonly mostTries: number };
type Context = Input & {
  readonly failures: number;
  readonly reply: Reply | null;
  /** Why the last try that failed by itself did so. */
  readonly problem: Problem | null;
};

/** How long a server may take to say anything at all. */
export const PATIENCE_MS = 8000;

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;

/** How long to wait after so many failures in a row. */
export function waitAfter(failures: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS);
}

/** A device's way to ask anything of a server, over a network that loses things. */
export const requestMachine = setup({
  types: {
    input: {} as Input,
    context: {} as Context,
    events: {} as { type: 'CANCEL' },
    output: {} as Reply | null,
  },
  // It fails only if it is unknown whether the server has heard.
  actors: { ask: fromPromise<Reply, Call>(unprovided) },
  delays: { patience: PATIENCE_MS, backOff: ({ context }) => waitAfter(context.failures) },
  guards: { hasTriedEnough: ({ context }) => context.failures === context.mostTries },
  actions: {
    noteReply: assign((_, reply: Reply) => ({ reply })),
    noteProblem: assign((_, problem: Problem) => ({ problem })),
    countFailure: assign(({ context }) => ({ failures: context.failures + 1 })),
  },
}).createMachine({
  id: 'request',
  description: 'A request is repeated, under the same key, until it is answered or given up.',
  context: ({ input }) => ({ ...input, failures: 0, reply: null, problem: null }),
  output: ({ context }) => context.reply,
  on: { CANCEL: '.ended' },
  initial: 'asking',
  states: {
    asking: {
      description: 'The request is on its way, or its answer is.',
      invoke: {
        src: 'ask',
        input: ({ context }) => context.call,
        onDone: {
          actions: { type: 'noteReply', params: ({ event }) => event.output },
          target: 'ended',
        },
        onError: {
          actions: { type: 'noteProblem', params: ({ event }) => problemOf(event.error) },
          target: 'pausing',
        },
      },
      after: { patience: 'pausing' },
    },
    pausing: {
      description: 'No answer came, and each failure makes the wait longer.',
      entry: 'countFailure',
      always: { guard: 'hasTriedEnough', target: 'ended' },
      after: { backOff: 'asking' },
    },
    ended: { description: "The output is the server's reply, if there was one.", type: 'final' },
  },
});
