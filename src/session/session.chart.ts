import {
  and,
  assertEvent,
  assign,
  enqueueActions,
  forwardTo,
  fromCallback,
  fromPromise,
  not,
  raise,
  sendTo,
  setup,
  stateIn,
  type SnapshotFrom,
} from 'xstate';
import { problemOf } from '../connection/problem.js';
import { known } from '../domain/result.js';
import { unprovided } from '../referee/unprovided.js';
import { identityOf, isOffer, presentOf, sequelOf } from '../storage/entry.js';
import { idOf, numberOf } from '../storage/identity.js';
import type { TableInput } from '../table/input.js';
import {
  screenKeyOf,
  tableMachine,
  type TableSnapshot,
  type TableStart,
} from '../table/table.chart.js';
import type {
  Contacts,
  OpenResult,
  SessionContext,
  Source,
  StoreEvent,
  StoreRequest,
} from './context.js';
import { entriesToCheck, hasUnsentMove, inInboxOrder } from './inbox.js';

/** What a person can do about matches as a whole. */
export type SessionInput =
  | { type: 'OPEN'; source: Source }
  | { type: 'LEAVE' }
  | { type: 'TAKE_BACK' }
  | { type: 'DELETE'; id: string }
  | { type: 'CONFIRM' }
  | { type: 'RESIGN' }
  | { type: 'DISMISS'; series: string }
  | { type: 'CANCEL' };

/** The session chart's snapshot. */
export type SessionSnapshot = SnapshotFrom<typeof sessionMachine>;

type Event =
  | SessionInput
  | StoreEvent
  | { type: 'PRESS'; input: SessionInput }
  | { type: 'PLAY'; input: TableInput }
  | { type: 'BEGIN'; start: TableStart }
  | { type: 'OFFER' }
  | { type: 'FORK' }
  | { type: 'CHECK' }
  | { type: 'NEW_SCREEN' };

/** It outlasts a slow double click or double tap. */
export const DOUBLE_TAP_MS = 400;

/** Opening, keeping, replacing and leaving matches: everything that happens around the table. */
export const sessionMachine = setup({
  types: {
    input: {} as { source: Source | null },
    context: {} as SessionContext,
    events: {} as Event,
    children: {} as { store: 'store'; table: 'table' },
  },
  actors: {
    store: fromCallback<StoreRequest>(unprovided),
    open: fromPromise<OpenResult, Source>(unprovided),
    check: fromPromise<Contacts, string[]>(unprovided),
    resign: fromPromise<void, string>(unprovided),
    table: tableMachine,
  },
  delays: {
    settle: DOUBLE_TAP_MS,
    retry: 1000,
    recheck: ({ context }) => (entriesToCheck(context).some(hasUnsentMove) ? 3000 : 15_000),
  },
  guards: {
    hasSource: ({ context }) => context.source !== null,
    isSameSource: ({ context, event }) => {
      assertEvent(event, 'OPEN');
      return JSON.stringify(event.source) === JSON.stringify(context.source);
    },
    isInvited: ({ context: { open, matches } }) =>
      open !== null && isOffer(presentOf(matches, open.series)),
    isOpening: stateIn({ match: 'opening' }),
    isLink: ({ context }) => context.source?.from === 'link',
    isWrongLink: ({ context }) =>
      ['bad-invitation', 'no-such-match'].includes(context.problem?.code ?? ''),
    isThisMatch: ({ context: { open }, event }) => {
      assertEvent(event, 'CONFLICT');
      const { entry } = event.conflict;
      // A table follows a series on a server from match to match.
      const isSameNumber = entry.kind === 'remote' || numberOf(entry.summary) === open?.number;
      return entry.series === open?.series && isSameNumber;
    },
    isAlreadyGone: ({ context }) => !context.matches.some(({ id }) => id === context.toDelete),
    isUnwritable: ({ event }) => event.type === 'NOT_SAVED' && event.isUnwritable === true,
    hasMatchToCheck: ({ context }) => entriesToCheck(context).length > 0,
    isPlaying: stateIn({ match: 'playing' }),
    wouldForkSeries: ({ context: { open, matches }, event }) => {
      assertEvent(event, 'PLAY');
      return (
        event.input.type === 'REMATCH' && open !== null && sequelOf(matches, open) !== undefined
      );
    },
  },
  actions: {
    newScreen: raise({ type: 'NEW_SCREEN' }),
    noticeScreen: enqueueActions(({ context, enqueue }, table: TableSnapshot) => {
      const screen = screenKeyOf(table);
      if (screen === context.screen) return;
      enqueue.assign({ screen });
      enqueue.raise({ type: 'NEW_SCREEN' });
    }),
    // A rematch is another match. A remark lasts until the phase changes, and a refusal may leave a notice in the store.
    followTable: enqueueActions(({ context: { open, stage }, enqueue }, table: TableSnapshot) => {
      const { report, refusal } = table.context;
      if (!open || !report) return;
      const number = numberOf(report);
      const next = [number, report.view.phase, refusal?.message].join();
      if (next === stage) return;
      const remark = stage === null ? open.remark : undefined;
      enqueue.assign({ open: { ...open, number, remark }, stage: next });
      enqueue.sendTo('store', { type: 'LIST' });
    }),
    passToSession: raise(({ event }) => {
      assertEvent(event, 'PRESS');
      return event.input;
    }),
    passToTable: sendTo('table', ({ event }) => {
      assertEvent(event, 'PLAY');
      return event.input;
    }),
    askAboutFork: raise({ type: 'FORK' }),
    fork: assign(({ context }): { source: Source } => ({
      source: { from: 'fork', id: idOf(known(context.open)) },
    })),
    noteSource: assign(({ context, event }) => {
      assertEvent(event, 'OPEN');
      const { source } = event;
      const isTakingSeat = source.from === 'link' && source.guest !== undefined;
      return { source, problem: null, open: isTakingSeat ? context.open : null };
    }),
    reopen: assign(({ context }): { source: Source } => {
      const { how, entry } = known(context.conflict);
      const id = idOf(identityOf(entry));
      return { source: how === 'deleted' ? { from: 'memory', entry } : { from: 'store', id } };
    }),
    noteOpened: enqueueActions(({ enqueue }, { match, start }: OpenResult) => {
      enqueue.assign({ open: match, source: null, screen: null, stage: null });
      enqueue.sendTo('store', { type: 'LIST' });
      enqueue.sendTo('store', { type: 'RETRY' });
      enqueue.raise(start ? { type: 'BEGIN', start } : { type: 'OFFER' });
    }),
    noteProblem: assign((_, { error }: { error: unknown }) => ({ problem: problemOf(error) })),
    forgetSource: assign({ source: null }),
    forgetProblem: assign({ problem: null }),
    noteList: assign(({ event }) => {
      assertEvent(event, 'LISTED');
      return { matches: inInboxOrder(event.matches) };
    }),
    check: raise({ type: 'CHECK' }),
    noteContacts: assign(({ context }, contacts: Contacts) => ({
      contacts: { ...context.contacts, ...contacts },
    })),
    forgetContacts: assign({ contacts: {} }),
    noteCause: assign(({ event }) => ({ cause: event.type === 'NOT_SAVED' ? event.cause : null })),
    noteConflict: assign(({ event }) => {
      assertEvent(event, 'CONFLICT');
      return { conflict: event.conflict };
    }),
    noteToDelete: assign(({ event }) => {
      assertEvent(event, 'DELETE');
      return { toDelete: event.id };
    }),
    list: sendTo('store', { type: 'LIST' }),
    retry: sendTo('store', { type: 'RETRY' }),
    remove: sendTo('store', ({ context }) => ({ type: 'REMOVE', id: known(context.toDelete) })),
    dismiss: forwardTo('store'),
    dismissAtTable: forwardTo('table'),
    noteLeaving: enqueueActions(({ context: { open }, enqueue }) => {
      if (open) enqueue.sendTo('store', { type: 'LEFT', match: open });
    }),
    closeMatch: assign({ open: null, problem: null, source: null }),
  },
}).createMachine({
  id: 'session',
  description: 'A session lasts for one visit to the page, or one run of the command.',
  context: ({ input: { source } }) => ({
    source,
    open: null,
    matches: [],
    contacts: {},
    problem: null,
    cause: null,
    conflict: null,
    toDelete: null,
    screen: null,
    stage: null,
  }),
  invoke: { id: 'store', src: 'store' },
  on: { LISTED: { actions: 'noteList' }, DISMISS: { actions: 'dismiss' } },
  type: 'parallel',
  states: {
    match: {
      description: 'At most one match is on the table. One that is left or replaced stays kept.',
      on: {
        LEAVE: { actions: ['closeMatch', 'newScreen'], target: '.lobby' },
        OPEN: { actions: 'noteSource', target: '.opening' },
      },
      initial: 'lobby',
      states: {
        lobby: {
          description: 'The player can start a match, or choose a kept one.',
          entry: ['list', 'check'],
          always: {
            description: 'A match was named at the start.',
            guard: 'hasSource',
            target: 'opening',
          },
          on: {
            CANCEL: { actions: 'forgetProblem' },
            DELETE: { actions: ['noteToDelete', 'forgetProblem'], target: 'deleting' },
          },
        },
        deleting: {
          description: 'The player is asked before a match is deleted, the only way to lose one.',
          entry: 'newScreen',
          exit: 'newScreen',
          always: {
            description: 'Another tab was quicker.',
            guard: 'isAlreadyGone',
            target: 'lobby',
          },
          on: {
            CONFIRM: { actions: ['remove', 'forgetProblem'], target: 'lobby' },
            RESIGN: { actions: 'forgetProblem', target: 'resigning' },
            CANCEL: { actions: 'forgetProblem', target: 'lobby' },
          },
        },
        resigning: {
          description:
            'The match is given up first, and stays kept if its server does not hear of that.',
          exit: 'newScreen',
          on: { CANCEL: 'lobby' },
          invoke: {
            src: 'resign',
            input: ({ context }) => known(context.toDelete),
            onDone: { actions: 'remove', target: 'lobby' },
            onError: {
              actions: [{ type: 'noteProblem', params: ({ event }) => event }, 'list'],
              target: 'deleting',
            },
          },
        },
        opening: {
          description: 'A match is read, begun, or asked of a server. Leaving cancels that.',
          on: {
            OPEN: { description: 'A second press starts no second match.', guard: 'isSameSource' },
            BEGIN: 'playing',
            OFFER: 'invited',
          },
          invoke: {
            src: 'open',
            input: ({ context }) => known(context.source),
            onDone: { actions: { type: 'noteOpened', params: ({ event }) => event.output } },
            onError: {
              actions: { type: 'noteProblem', params: ({ event }) => event },
              target: 'failed',
            },
          },
        },
        failed: {
          description:
            'The match could not be opened, and the player is told where they asked for it.',
          always: [
            {
              description: 'A guest can try again.',
              guard: and(['isInvited', not('isWrongLink')]),
              actions: 'forgetSource',
              target: 'invited',
            },
            { guard: 'isLink', target: 'badLink' },
            { actions: 'forgetSource', target: 'lobby' },
          ],
        },
        badLink: {
          description: 'A link has led to no match. It can be tried again, or left.',
          entry: 'newScreen',
        },
        invited: {
          description: 'A guest gives a name, and the link is then opened again.',
          entry: ['check', 'newScreen'],
        },
        playing: {
          description: 'The table runs, with a referee here or a connection to one on a server.',
          entry: ['check', 'newScreen'],
          exit: 'noteLeaving',
          on: {
            CONFLICT: { guard: 'isThisMatch', actions: 'noteConflict', target: 'elsewhere' },
            DISMISS: { actions: ['dismiss', 'dismissAtTable'] },
          },
          invoke: {
            id: 'table',
            src: 'table',
            input: ({ event }) => {
              assertEvent(event, 'BEGIN');
              return event.start;
            },
            onSnapshot: {
              actions: [
                { type: 'noticeScreen', params: ({ event }) => event.snapshot },
                { type: 'followTable', params: ({ event }) => event.snapshot },
              ],
            },
          },
          initial: 'atTable',
          states: {
            atTable: {
              description: 'The table has the whole screen.',
              on: { FORK: 'forking' },
            },
            forking: {
              description:
                'The series went on after this match, so a rematch from here is asked about first.',
              entry: 'newScreen',
              exit: 'newScreen',
              on: {
                CONFIRM: { actions: 'fork', target: '#session.match.opening' },
                CANCEL: 'atTable',
              },
            },
          },
        },
        elsewhere: {
          description: 'Another tab has changed the match, so this one pauses.',
          entry: 'newScreen',
          on: {
            CONFLICT: { guard: 'isThisMatch', actions: 'noteConflict' },
            TAKE_BACK: { actions: 'reopen', target: 'opening' },
          },
        },
      },
    },

    storage: {
      description:
        'The table tells of a save that has failed, and the store is then asked to try again.',
      on: {
        SAVED: { actions: 'noteCause', target: '.working' },
        NOT_SAVED: [
          { guard: 'isUnwritable', actions: 'noteCause', target: '.stuck' },
          { actions: 'noteCause', target: '.failing' },
        ],
      },
      initial: 'working',
      states: {
        working: { description: 'Every change so far has been written.' },
        failing: {
          description: 'Play goes on from memory, and the screen says why.',
          after: { retry: { actions: 'retry' } },
        },
        stuck: { description: 'The record is too large to write, so trying again cannot help.' },
      },
    },

    inbox: {
      description:
        'Matches on a server are kept up to date in the list, and a move in one is sent from any screen.',
      on: { CHECK: { actions: 'forgetContacts', target: '.idle' } },
      initial: 'idle',
      states: {
        idle: {
          description: 'There is nothing to ask a server about.',
          always: { guard: and(['hasMatchToCheck', not('isOpening')]), target: 'checking' },
        },
        checking: {
          description: 'Each match is asked about, and any unsent move in it is sent.',
          invoke: {
            src: 'check',
            input: ({ context }) => [
              ...new Set(entriesToCheck(context).map(({ series }) => series)),
            ],
            onDone: {
              actions: [{ type: 'noteContacts', params: ({ event }) => event.output }, 'list'],
              target: 'resting',
            },
          },
        },
        resting: {
          description: 'The servers are asked again in a while, and sooner if a move is unsent.',
          after: { recheck: 'idle' },
        },
      },
    },

    input: {
      description: 'A press meant for one screen never acts on the next.',
      on: { NEW_SCREEN: '.settling' },
      initial: 'ready',
      states: {
        ready: {
          description: 'Each press is passed on, to the session or to the table.',
          on: {
            PRESS: { actions: 'passToSession' },
            PLAY: [
              { guard: 'wouldForkSeries', actions: 'askAboutFork' },
              { guard: 'isPlaying', actions: 'passToTable' },
            ],
          },
        },
        settling: {
          description: 'The screen is new, so presses are dropped until a double tap is over.',
          after: { settle: 'ready' },
        },
      },
    },
  },
});
