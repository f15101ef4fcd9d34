import { and, assertEvent, assign, enqueueActions, forwardTo, fromCallback } from 'xstate';
import { not, sendTo, setup, type SnapshotFrom } from 'xstate';
import { Board } from '../src/domain/board.js';
import { isSameCell } from '../src/domain/geometry.js';
import { opponentOf } from '../src/domain/player.js';
import { playersHere, type Move } from '../src/domain/report.js';
import { isWasted } from '../src/domain/view.js';
import { placingMachine, type PlacingContext } from './placing.js';
import { known, nextAtDevice, placerHere, shooterHere } from './tableContext.js';
import type { Answer, Request, TableContext, TableInput } from './tableContext.js';

/** The table's state at one moment. */
export type TableSnapshot = SnapshotFrom<typeof tableMachine>;

type Event = TableInput | Answer;

/**
 * Who is at this device, and what they may see. The table knows no rule and no hidden fleet: it sends
 * moves to a referee and hears back what a player would.
 */
export const tableMachine = setup({
  types: {
    input: {} as { isResumed: boolean },
    context: {} as TableContext,
    events: {} as Event,
    /** `showsFleet`: the fleet of `context.player` may be drawn. `busy`: the referee is to speak. */
    tags: {} as 'showsFleet' | 'busy',
  },
  actors: {
    placing: placingMachine,
    referee: fromCallback<Request>(() => {
      throw new Error('The table needs a referee to be provided.');
    }),
  },
  delays: { computerPause: 900 },
  guards: {
    isResumed: ({ context }) => context.isResumed,
    isShared: ({ context }) => playersHere(known(context.report).seats).length === 2,
    hasSeat: ({ context }) => playersHere(known(context.report).seats).length > 0,
    hasReport: ({ context }) => context.report !== null,
    isOver: ({ context }) => known(context.report).view.phase === 'won',
    fleetIsDueHere: ({ context }) => placerHere(context) !== undefined,
    shotIsDueHere: ({ context }) => shooterHere(context) !== undefined,
    computerIsNext: ({ context }) => {
      const { seats, view } = known(context.report);
      return view.turn !== null && seats[view.turn] === 'computer';
    },
    isForThisPlayer: ({ context, event }) => {
      assertEvent(event, 'SHOWN');
      return event.secrets.view.viewer === context.player;
    },
    isAimedThere: ({ context: { aim }, event }) =>
      aim !== null && isSameCell(aim, aimOf(event).target),
    isRuledOut: ({ context: { report, player }, event }) =>
      isWasted(known(report).view, opponentOf(player), aimOf(event).target),
    mayBeASlip: ({ context: { report, player }, event }) => {
      const { target, isPrecise } = aimOf(event);
      const { cells } = known(report).view.players[opponentOf(player)];
      return !isPrecise && cells[target.row][target.column] === 'unfired';
    },
  },
  actions: {
    noteReport: assign(({ event }) => {
      assertEvent(event, 'REPORT');
      return { report: event.report };
    }),
    noteContact: assign(({ event }) => {
      assertEvent(event, 'CONTACT');
      return { contact: event.contact };
    }),
    noteRefusal: assign(({ event }) => {
      assertEvent(event, 'REFUSED');
      return { refusal: event.refusal };
    }),
    noteSecrets: assign(({ event }) => {
      assertEvent(event, 'SHOWN');
      return { secrets: event.secrets };
    }),
    notePeeker: assign(({ event }) => {
      assertEvent(event, 'PEEK');
      return { player: event.player, refusal: null };
    }),
    noteAim: assign(({ event }) => ({ aim: aimOf(event).target, refusal: null })),
    noteWhoIsNext: assign(({ context }) => ({ player: nextAtDevice(context) })),
    forgetAim: assign({ aim: null }),
    forgetSecrets: assign({ secrets: null, placing: null }),
    askForSecrets: sendTo('referee', ({ context }) => ({ type: 'LOOK', viewer: context.player })),
    letComputerFire: sendTo('referee', { type: 'LET_COMPUTER_FIRE' }),
    passToPlacing: forwardTo('placing'),
    sendMove: enqueueActions(({ context: { player }, enqueue }, move: Move) => {
      enqueue.assign({ refusal: null });
      enqueue.sendTo('referee', { type: 'MOVE', player, move });
    }),
    keepDraft: enqueueActions(({ context, enqueue }, placing: PlacingContext) => {
      const before = context.placing ?? placing;
      const draft = { placements: Board.placements(placing.board), deals: placing.deals };
      enqueue.assign({ placing, secrets: { ...known(context.secrets), draft } });
      if (before.board !== placing.board) enqueue.sendTo('referee', { type: 'KEEP_DRAFT', draft });
    }),
  },
}).createMachine({
  id: 'table',
  description: 'Only a state tagged showsFleet may show what another player here must not see.',
  context: ({ input: { isResumed } }) => ({
    isResumed,
    report: null,
    player: 'p1',
    secrets: null,
    placing: null,
    aim: null,
    refusal: null,
    contact: 'live',
  }),
  invoke: { id: 'referee', src: 'referee' },
  on: {
    REPORT: { description: 'The referee tells how the match stands.', actions: 'noteReport' },
    CONTACT: { description: 'A distant referee is lost, or found again.', actions: 'noteContact' },
  },
  initial: 'joining',
  states: {
    joining: {
      description: 'Waits for the first report.',
      tags: 'busy',
      always: [
        {
          description: 'After a break, either player may be looking.',
          guard: and(['hasReport', 'isResumed', 'isShared', 'fleetIsDueHere']),
          target: 'handOver',
        },
        { description: 'Otherwise no curtain is needed.', guard: 'hasReport', target: 'deciding' },
      ],
    },

    deciding: {
      description: 'Reads from the report what comes next, and is left at once.',
      entry: 'noteWhoIsNext',
      always: [
        { description: 'Someone has won.', guard: 'isOver', target: 'result' },
        { description: 'Someone here is to place.', guard: 'fleetIsDueHere', target: 'placing' },
        { description: 'Someone here is to fire.', guard: 'shotIsDueHere', target: 'aiming' },
        { description: 'The computer is.', guard: 'computerIsNext', target: 'computerAiming' },
        { description: 'Someone elsewhere is.', target: 'waiting' },
      ],
    },

    handOver: {
      description: 'A curtain, until the next player is alone with the device.',
      entry: 'noteWhoIsNext',
      on: { CONTINUE: { description: 'They are.', target: 'placing' } },
    },

    placing: {
      description: 'One player arranges a fleet.',
      tags: 'showsFleet',
      entry: 'askForSecrets',
      exit: 'forgetSecrets',
      initial: 'asking',
      states: {
        asking: {
          description: 'For any ships placed earlier.',
          tags: 'busy',
          on: {
            SHOWN: {
              description: 'They arrive.',
              guard: 'isForThisPlayer',
              actions: 'noteSecrets',
              target: 'arranging',
            },
          },
        },
        arranging: {
          description: 'The placing chart runs, and each change is kept.',
          invoke: {
            id: 'placing',
            src: 'placing',
            input: ({ context: { secrets, player } }) => {
              const { view, draft, seed } = known(secrets);
              return { ...draft, rules: view.rules, player, seed };
            },
            onSnapshot: {
              actions: { type: 'keepDraft', params: ({ event }) => event.snapshot.context },
            },
            onDone: {
              description: 'The fleet is ready.',
              actions: {
                type: 'sendMove',
                params: ({ event }) => ({ type: 'placeFleet', placements: event.output }),
              },
              target: 'submitting',
            },
          },
          always: {
            description: 'The match has moved on elsewhere.',
            guard: not('fleetIsDueHere'),
            target: '#table.deciding',
          },
          on: {
            'PLACING.*': { description: 'Any step of placing.', actions: 'passToPlacing' },
            RESIGN: { description: 'Asks first.', target: '#table.resigning' },
          },
        },
        submitting: {
          description: 'The fleet is with the referee.',
          tags: 'busy',
          on: {
            ACCEPTED: [
              {
                description: 'The other player here places next.',
                guard: 'fleetIsDueHere',
                target: '#table.handOver',
              },
              { description: 'A battle shows no secrets.', target: '#table.deciding' },
            ],
            REFUSED: {
              description: 'Nothing is lost.',
              actions: 'noteRefusal',
              target: 'arranging',
            },
          },
        },
      },
    },

    aiming: {
      description: 'The player here chooses a cell.',
      exit: 'forgetAim',
      always: {
        description: 'The match has moved on elsewhere.',
        guard: not('shotIsDueHere'),
        target: 'deciding',
      },
      on: {
        FIRE: {
          description: 'A typed or confirmed shot.',
          actions: {
            type: 'sendMove',
            params: ({ event }) => ({ type: 'fire', target: event.target }),
          },
          target: 'firing',
        },
        AIM: [
          {
            description: 'Ruled-out water needs a second look.',
            guard: and([not('isAimedThere'), 'isRuledOut']),
            actions: 'noteAim',
            target: '.warned',
          },
          {
            description: "So does a finger's first touch.",
            guard: and([not('isAimedThere'), 'mayBeASlip']),
            actions: 'noteAim',
            target: '.aimed',
          },
          {
            description: 'Anything else fires.',
            actions: {
              type: 'sendMove',
              params: ({ event }) => ({ type: 'fire', target: event.target }),
            },
            target: 'firing',
          },
        ],
        PEEK: {
          description: 'Either player asks to see their fleet.',
          guard: 'isShared',
          actions: 'notePeeker',
          target: 'curtain',
        },
        RESIGN: { description: 'Asks first.', target: 'resigning' },
      },
      initial: 'open',
      states: {
        open: { description: 'No cell is marked.' },
        aimed: { description: 'A cell is marked.' },
        warned: { description: 'The marked cell must be water.' },
      },
    },

    computerAiming: {
      description: 'A pause, so that a person can follow the shots.',
      after: {
        computerPause: { description: 'It fires.', actions: 'letComputerFire', target: 'firing' },
      },
      on: { RESIGN: { description: 'Asks first.', target: 'resigning' } },
    },

    firing: {
      description: 'A shot is with the referee, and no other is taken.',
      tags: 'busy',
      on: {
        ACCEPTED: { description: 'It counts.', target: 'deciding' },
        REFUSED: { description: 'It costs no turn.', actions: 'noteRefusal', target: 'deciding' },
      },
    },

    waiting: {
      description: 'For a player on another device.',
      on: {
        REPORT: { description: 'They may have moved.', actions: 'noteReport', target: 'deciding' },
        RESIGN: { description: 'A spectator cannot.', guard: 'hasSeat', target: 'resigning' },
      },
    },

    curtain: {
      description: 'The other player is asked to look away.',
      on: {
        CONTINUE: { description: 'They have.', target: 'peeking' },
        BACK: { description: 'Never mind.', target: 'deciding' },
      },
    },

    peeking: {
      description: 'A player sees their own fleet in mid-battle.',
      tags: 'showsFleet',
      entry: 'askForSecrets',
      exit: 'forgetSecrets',
      on: {
        SHOWN: {
          description: 'A late answer for the other player is dropped.',
          guard: 'isForThisPlayer',
          actions: 'noteSecrets',
        },
        BACK: { description: 'The fleet is hidden again.', target: 'deciding' },
      },
    },

    resigning: {
      description: 'Asks whether the player really gives up.',
      always: { description: 'The match has ended anyway.', guard: 'isOver', target: 'result' },
      on: {
        CONTINUE: {
          description: 'They do.',
          actions: { type: 'sendMove', params: { type: 'resign' } },
          target: 'sending',
        },
        BACK: { description: 'They play on.', target: 'deciding' },
      },
    },

    sending: {
      description: 'A resignation, or a wish for a rematch, is with the referee.',
      tags: 'busy',
      on: {
        ACCEPTED: { description: 'It counts.', target: 'deciding' },
        REFUSED: { description: 'It does not.', actions: 'noteRefusal', target: 'deciding' },
      },
    },

    result: {
      description: 'The winner, and both fleets.',
      always: { description: 'A rematch has begun.', guard: not('isOver'), target: 'deciding' },
      on: {
        REMATCH: {
          description: 'It begins once every person has asked.',
          guard: 'hasSeat',
          actions: { type: 'sendMove', params: { type: 'rematch' } },
          target: 'sending',
        },
      },
    },
  },
});

/** The state that is active directly under the chart's root. */
export function stateOf({ value }: TableSnapshot): string {
  return typeof value === 'string' ? value : Object.keys(value)[0];
}

/** Names what a person would call one screen: it stays the same through a turn's shots and pauses. */
export function sceneOf(snapshot: TableSnapshot): string {
  const { report, player } = snapshot.context;
  const state = stateOf(snapshot);
  const isPlay = ['aiming', 'computerAiming', 'firing', 'waiting'].includes(state);
  const isWarned = snapshot.matches({ aiming: 'warned' });
  return [isPlay && !isWarned ? report?.view.phase : state, player].join();
}

function aimOf(event: Event): Extract<Event, { type: 'AIM' }> {
  assertEvent(event, 'AIM');
  return event;
}
