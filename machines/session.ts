import { assertEvent, assign, enqueueActions, fromCallback, fromPromise } from 'xstate';
import { raise, sendTo, setup, stateIn, type SnapshotFrom } from 'xstate';
import type { LocalEntry, Entry, SessionContext, Source } from './sessionContext.js';
import type { StoreEvent, StoreRequest } from './sessionContext.js';
import { sceneOf, tableMachine, type TableSnapshot } from './table.js';
import { known, type TableInput } from './tableContext.js';

/** What a person can do about matches as a whole. */
export type SessionInput =
  | { type: 'OPEN'; source: Source }
  | { type: 'LEAVE' }
  | { type: 'TAKE_BACK' }
  | { type: 'DELETE'; id: string }
  | { type: 'CONFIRM' }
  | { type: 'CANCEL' };

/** What a referee tells the session, so that the match can be kept. */
export type Change = { type: 'CHANGED'; match: Entry; finished?: LocalEntry };

/** The session's state at one moment. */
export type SessionSnapshot = SnapshotFrom<typeof sessionMachine>;

type Event =
  | SessionInput
  | StoreEvent
  | Change
  | { type: 'PRESS'; input: SessionInput }
  | { type: 'PLAY'; input: TableInput }
  | { type: 'NEW_SCREEN' };

function unprovided(): never {
  throw new Error('The session needs its store, and a way to open matches, to be provided.');
}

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
    open: fromPromise<SessionContext['open'], Source>(unprovided),
    table: tableMachine,
  },
  // The first outlasts a slow double click or double tap.
  delays: { settle: 400, retry: 5000 },
  guards: {
    hasSource: ({ context }) => context.source !== null,
    isInvited: ({ context }) => {
      const match = context.open?.match;
      return match?.kind === 'remote' && !match.seat && match.invitation !== undefined;
    },
    isThisMatch: ({ context, event }) => {
      assertEvent(event, 'TAKEN');
      return event.id === context.open?.id;
    },
    isAlreadyGone: ({ context }) => !context.matches.some(({ id }) => id === context.toDelete),
    isPlaying: stateIn({ match: 'playing' }),
    wasDeleted: ({ context }) => context.taken === 'deleted',
  },
  actions: {
    newScreen: raise({ type: 'NEW_SCREEN' }),
    noticeScene: enqueueActions(({ context, enqueue }, table: TableSnapshot) => {
      const scene = sceneOf(table);
      if (scene === context.scene) return;
      enqueue.assign({ scene });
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
    noteSource: assign(({ context, event }) => {
      assertEvent(event, 'OPEN');
      const { source } = event;
      const isTakingSeat = source.from === 'link' && source.guest !== undefined;
      return { source, problem: null, open: isTakingSeat ? context.open : null };
    }),
    reopen: assign(({ context }) => ({ source: { from: 'store', id: known(context.open).id } })),
    noteOpened: assign((_, open: SessionContext['open']) => ({ open, source: null, scene: null })),
    noteProblem: assign((_, { error }: { error: unknown }) => ({
      problem: error instanceof Error ? error.message : String(error),
      source: null,
    })),
    forgetProblem: assign({ problem: null }),
    noteList: assign(({ event }) => {
      assertEvent(event, 'LISTED');
      return { matches: event.matches };
    }),
    noteCause: assign(({ event }) => ({ cause: event.type === 'NOT_SAVED' ? event.cause : null })),
    noteTaken: assign(({ event }) => {
      assertEvent(event, 'TAKEN');
      return { taken: event.how };
    }),
    noteToDelete: assign(({ event }) => {
      assertEvent(event, 'DELETE');
      return { toDelete: event.id };
    }),
    save: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'CHANGED');
      const { match, finished } = event;
      const open = { ...known(context.open), match };
      enqueue.assign({ open });
      enqueue.sendTo('store', { type: 'WRITE', kept: open, finished });
    }),
    saveAgain: sendTo('store', ({ context }) => ({ type: 'WRITE', kept: known(context.open) })),
    retry: sendTo('store', { type: 'RETRY' }),
    remove: sendTo('store', ({ context }) => ({ type: 'REMOVE', id: known(context.toDelete) })),
    returnHereOnReload: sendTo('store', ({ context }) => ({
      type: 'NOTE_OPEN',
      id: known(context.open).id,
    })),
    closeMatch: enqueueActions(({ enqueue }) => {
      enqueue.assign({ open: null, problem: null, source: null });
      enqueue.sendTo('store', { type: 'NOTE_OPEN', id: null });
    }),
  },
}).createMachine({
  id: 'session',
  description: 'One visit to the page, or one run of the command.',
  context: ({ input: { source } }) => ({
    source,
    open: null,
    matches: [],
    problem: null,
    cause: null,
    taken: null,
    toDelete: null,
    scene: null,
  }),
  invoke: { id: 'store', src: 'store' },
  on: { LISTED: { description: 'The kept matches have changed.', actions: 'noteList' } },
  type: 'parallel',
  states: {
    match: {
      description: 'Which match, if any, is on the table.',
      on: {
        LEAVE: {
          description: 'The match stays kept.',
          actions: ['closeMatch', 'newScreen'],
          target: '.lobby',
        },
        OPEN: {
          description: 'So does any that this one replaces.',
          actions: 'noteSource',
          target: '.opening',
        },
      },
      initial: 'lobby',
      states: {
        lobby: {
          description: 'The start form, and the kept matches.',
          always: {
            description: 'A match was named at the start.',
            guard: 'hasSource',
            target: 'opening',
          },
          on: {
            CANCEL: { description: 'A message is out of date.', actions: 'forgetProblem' },
            DELETE: { description: 'Asks first.', actions: 'noteToDelete', target: 'deleting' },
          },
        },
        deleting: {
          description: 'Asks whether to delete a match: the only way to lose one.',
          entry: 'newScreen',
          exit: 'newScreen',
          always: {
            description: 'Another tab was quicker.',
            guard: 'isAlreadyGone',
            target: 'lobby',
          },
          on: {
            CONFIRM: { description: 'Yes.', actions: 'remove', target: 'lobby' },
            CANCEL: { description: 'No.', target: 'lobby' },
          },
        },
        opening: {
          description: 'Reads a match, starts one, or asks a server.',
          invoke: {
            src: 'open',
            input: ({ context }) => known(context.source),
            onDone: {
              description: 'It is sound.',
              actions: { type: 'noteOpened', params: ({ event }) => event.output },
              target: 'opened',
            },
            onError: [
              {
                description: 'A guest can try again.',
                guard: 'isInvited',
                actions: { type: 'noteProblem', params: ({ event }) => event },
                target: 'invited',
              },
              {
                description: 'It is not, and nothing has changed.',
                actions: { type: 'noteProblem', params: ({ event }) => event },
                target: 'lobby',
              },
            ],
          },
        },
        opened: {
          description: 'Notes the match, and is left at once.',
          entry: ['returnHereOnReload', 'newScreen'],
          always: [
            { description: 'A seat is on offer.', guard: 'isInvited', target: 'invited' },
            { description: 'Otherwise play begins.', target: 'playing' },
          ],
        },
        invited: { description: 'Asks for a name, then opens the link again as a guest.' },
        playing: {
          description: 'The table runs, with a Game or a server as its referee.',
          on: {
            CHANGED: { description: 'Every change is saved at once.', actions: 'save' },
            TAKEN: {
              description: 'Another tab has changed the match.',
              guard: 'isThisMatch',
              actions: 'noteTaken',
              target: 'elsewhere',
            },
          },
          invoke: {
            id: 'table',
            src: 'table',
            input: ({ context }) => ({ isResumed: known(context.open).isResumed }),
            onSnapshot: { actions: { type: 'noticeScene', params: ({ event }) => event.snapshot } },
          },
        },
        elsewhere: {
          description: 'Paused, so that neither tab overwrites the other.',
          entry: 'newScreen',
          on: {
            TAKEN: { description: 'It changes again.', guard: 'isThisMatch', actions: 'noteTaken' },
            TAKE_BACK: [
              {
                description: "This tab's copy is kept after all.",
                guard: 'wasDeleted',
                actions: ['saveAgain', 'reopen'],
                target: 'opening',
              },
              { description: 'With the moves made there.', actions: 'reopen', target: 'opening' },
            ],
          },
        },
      },
    },

    storage: {
      description: 'Whether all that was played is safe.',
      initial: 'working',
      states: {
        working: {
          description: 'It is.',
          on: {
            NOT_SAVED: { description: 'Play goes on.', actions: 'noteCause', target: 'failing' },
          },
        },
        failing: {
          description: 'The screens say so.',
          after: { retry: { description: 'Tries again.', actions: 'retry' } },
          on: {
            NOT_SAVED: {
              description: 'Still not.',
              actions: 'noteCause',
              target: 'failing',
              reenter: true,
            },
            SAVED: { description: 'Everything is saved.', actions: 'noteCause', target: 'working' },
          },
        },
      },
    },

    input: {
      description: 'A press meant for one screen never acts on the next.',
      on: { NEW_SCREEN: { description: 'The screen has changed.', target: '.settling' } },
      initial: 'ready',
      states: {
        ready: {
          description: 'Presses count.',
          on: {
            PRESS: { description: 'For the session.', actions: 'passToSession' },
            PLAY: { description: 'For the table.', guard: 'isPlaying', actions: 'passToTable' },
          },
        },
        settling: {
          description: 'Presses are dropped.',
          after: { settle: { description: 'A double tap is over.', target: 'ready' } },
        },
      },
    },
  },
});
