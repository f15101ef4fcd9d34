import {
  and,
  assertEvent,
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  not,
  raise,
  sendTo,
  setup,
  stateIn,
  type SnapshotFrom,
} from 'xstate';
import { known, unprovided } from './assumptions.js';
import { isOffer, sequelOf } from './entry.js';
import { hasUnsentMove, inInboxOrder, matchesToCheck } from './inbox.js';
import { problemOf } from './problem.js';
import type {
  Contacts,
  Opened,
  SessionContext,
  Source,
  StoreEvent,
  StoreRequest,
} from './sessionContext.js';
import { screenKindOf, tableMachine, type TableSnapshot } from './table.js';
import type { TableInput } from './tableInput.js';

/** What a person can do about matches as a whole. */
export type SessionInput =
  | { type: 'OPEN'; source: Source }
  | { type: 'LEAVE' }
  | { type: 'TAKE_BACK' }
  | { type: 'DELETE'; id: string }
  | { type: 'CONFIRM' }
  | { type: 'CANCEL' };

/** The session chart's snapshot. */
export type SessionSnapshot = SnapshotFrom<typeof sessionMachine>;

type Event =
  | SessionInput
  | StoreEvent
  | { type: 'PRESS'; input: SessionInput }
  | { type: 'PLAY'; input: TableInput }
  | { type: 'FORK' }
  | { type: 'CHECK' }
  | { type: 'NEW_SCREEN' };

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
    open: fromPromise<Opened, Source>(unprovided),
    check: fromPromise<Contacts, string[]>(unprovided),
    table: tableMachine,
  },
  delays: {
    // It outlasts a slow double click or double tap.
    settle: 400,
    retry: 1000,
    recheck: ({ context }) => (matchesToCheck(context).some(hasUnsentMove) ? 3000 : 15_000),
  },
  guards: {
    hasSource: ({ context }) => context.source !== null,
    isSameSource: ({ context, event }) => {
      assertEvent(event, 'OPEN');
      return JSON.stringify(event.source) === JSON.stringify(context.source);
    },
    isInvited: ({ context: { open } }) => open !== null && isOffer(open.entry),
    isLink: ({ context }) => context.source?.from === 'link',
    isWrongLink: ({ context }) =>
      ['bad-invitation', 'no-such-match'].includes(context.problem?.code ?? ''),
    isThisMatch: ({ context, event }) => {
      assertEvent(event, 'CONFLICT');
      return event.conflict.id === context.open?.id;
    },
    isAlreadyGone: ({ context }) => !context.matches.some(({ id }) => id === context.toDelete),
    isUnwritable: ({ event }) => event.type === 'NOT_SAVED' && event.isUnwritable === true,
    hasMatchToCheck: ({ context }) => matchesToCheck(context).length > 0,
    isPlaying: stateIn({ match: 'playing' }),
    wouldForkSeries: ({ context: { open, matches }, event }) => {
      assertEvent(event, 'PLAY');
      return (
        event.input.type === 'REMATCH' && open !== null && sequelOf(open, matches) !== undefined
      );
    },
  },
  actions: {
    newScreen: raise({ type: 'NEW_SCREEN' }),
    noticeScreen: enqueueActions(({ context, enqueue }, table: TableSnapshot) => {
      const { report, player, resigner } = table.context;
      const kind = table.hasTag('steady') ? report?.view.phase : screenKindOf(table);
      const screen = [kind, player, resigner].join();
      const { open } = context;
      if (open?.remark && report && report.view.phase !== open.entry.summary.phase) {
        enqueue.assign({ open: { ...open, remark: undefined } });
      }
      if (screen === context.screen) return;
      enqueue.assign({ screen });
      enqueue.raise({ type: 'NEW_SCREEN' });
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
    fork: assign(({ context }): { source: Source } => {
      const { entry } = known(context.open);
      return { source: { from: 'fork', entry: known(entry.kind === 'local' ? entry : null) } };
    }),
    noteSource: assign(({ context, event }) => {
      assertEvent(event, 'OPEN');
      const { source } = event;
      const isTakingSeat = source.from === 'link' && source.guest !== undefined;
      return { source, problem: null, open: isTakingSeat ? context.open : null };
    }),
    reopen: assign(({ context }): { source: Source } => {
      const conflict = known(context.conflict);
      const { id } = conflict;
      return {
        source:
          conflict.how === 'deleted'
            ? { from: 'memory', kept: { id, entry: conflict.entry } }
            : { from: 'store', id },
      };
    }),
    noteOpened: assign((_, open: Opened) => ({ open, source: null, screen: null })),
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
  }),
  invoke: { id: 'store', src: 'store' },
  on: { LISTED: { actions: 'noteList' } },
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
            DELETE: { actions: 'noteToDelete', target: 'deleting' },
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
          on: { CONFIRM: { actions: 'remove', target: 'lobby' }, CANCEL: 'lobby' },
        },
        opening: {
          description: 'A match is read, begun, or asked of a server. Leaving cancels that.',
          on: {
            OPEN: { description: 'A second press starts no second match.', guard: 'isSameSource' },
          },
          invoke: {
            src: 'open',
            input: ({ context }) => known(context.source),
            onDone: {
              actions: { type: 'noteOpened', params: ({ event }) => event.output },
              target: 'opened',
            },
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
        opened: {
          description:
            'The store is asked what else it keeps, and whether this match is safe in it.',
          entry: ['list', 'check', 'retry', 'newScreen'],
          always: [{ guard: 'isInvited', target: 'invited' }, { target: 'playing' }],
        },
        invited: { description: 'A guest gives a name, and the link is then opened again.' },
        playing: {
          description: 'The table runs, with a referee here or a connection to one on a server.',
          on: {
            CONFLICT: { guard: 'isThisMatch', actions: 'noteConflict', target: 'elsewhere' },
          },
          invoke: {
            id: 'table',
            src: 'table',
            input: ({ context }) => known(context.open).start,
            onSnapshot: {
              actions: { type: 'noticeScreen', params: ({ event }) => event.snapshot },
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
          always: { guard: 'hasMatchToCheck', target: 'checking' },
        },
        checking: {
          description: 'Each match is asked about, and any unsent move in it is sent.',
          invoke: {
            src: 'check',
            input: ({ context }) => matchesToCheck(context).map(({ id }) => id),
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
