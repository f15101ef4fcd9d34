import {
  and,
  assertEvent,
  assign,
  enqueueActions,
  forwardTo,
  not,
  or,
  sendParent,
  sendTo,
  setup,
  type SnapshotFrom,
} from 'xstate';
import type { Move } from '../../machines/move.js';
import { connectionMachine } from '../connection/connection.chart.js';
import type { ConnectionEvent, ConnectionInput } from '../connection/context.js';
import { Board } from '../domain/board.js';
import { isSameCell } from '../domain/geometry.js';
import { opponentOf, type PlayerId } from '../domain/player.js';
import { known } from '../domain/result.js';
import { isWasted } from '../domain/view.js';
import type { RefereeInput, RefereeRequest, ToReferee, ToTable } from '../referee/context.js';
import { refereeMachine } from '../referee/referee.chart.js';
import type { Report } from '../referee/report.js';
import { playersHere } from '../referee/seats.js';
import {
  isAnotherMatch,
  isFarBehind,
  landsInPlace,
  latestIn,
  nextAtDevice,
  placerHere,
  SCREENS,
  shooterHere,
  shotsShown,
  showing,
  shownIn,
  toggleMark,
  type ScreenKind,
  type TableContext,
} from './context.js';
import type { TableInput } from './input.js';
import { placingMachine, type PlacingContext } from './placing.chart.js';

/** The table chart's snapshot. */
export type TableSnapshot = SnapshotFrom<typeof tableMachine>;

/** What a table starts from. The table hands it to its child, and keeps none of its secrets. */
export type TableStart = { readonly isResumed: boolean; readonly invitation?: string } & (
  { readonly referee: RefereeInput } | { readonly connection: ConnectionInput }
);

type Event = TableInput | ToTable | ConnectionEvent | { type: 'DISMISS' };

/**
 * Who is at this device, and what they may see. The table knows no rule and no hidden fleet: it sends
 * moves to a referee and hears back what a player would.
 */
export const tableMachine = setup({
  types: {
    input: {} as TableStart,
    context: {} as TableContext,
    events: {} as Event,
    /**
     * Besides the screen that a state shows: `showsFleet`, the fleet of `context.player` may be drawn;
     * `busy`, the referee is to speak; `steady`, a person sees one screen through all such states.
     */
    tags: {} as ScreenKind | 'showsFleet' | 'busy' | 'steady',
  },
  actors: { placing: placingMachine, referee: refereeMachine, connection: connectionMachine },
  delays: {
    patience: 10_000,
    // The shots of one volley follow each other more closely.
    landing: ({ context }) => {
      const { rules, turn, lastShot } = shownIn(context).view;
      return rules.turn === 'volley' && turn === lastShot?.by ? 350 : 900;
    },
  },
  guards: {
    isResumed: ({ context }) => context.isResumed,
    isShared: ({ context }) => playersHere(shownIn(context).seats).length === 2,
    hasSeat: ({ context }) => playersHere(shownIn(context).seats).length > 0,
    hasOpponent: ({ context }) => shownIn(context).presence?.p2 !== 'invited',
    hasCaughtUp: ({ context }) => context.report !== null && context.sent === null,
    isEndShown: ({ context }) => shownIn(context).view.phase === 'won',
    fleetIsDueHere: ({ context }) => placerHere(shownIn(context)) !== undefined,
    shotIsDueHere: ({ context }) => shooterHere(shownIn(context)) !== undefined,
    nextPlacerIsHere: ({ event }) => placerHere(reportIn(event)) !== undefined,
    isAnotherMatch: ({ context, event }) => isAnotherMatch(context, reportIn(event)),
    wasPlacing: ({ context }) => context.placing !== null,
    isAwaitingAnswer: ({ context }) => context.sent !== null,
    hasMarks: ({ context }) => context.marked.length > 0,
    isEndReported: ({ context }) => latestIn(context).view.phase === 'won',
    isBehind: ({ context }) => latestIn(context).shots.length > shotsShown(context),
    isFarBehind: ({ context }) => isFarBehind(context),
    /** Off where nobody watches, as in a pipe. */
    pauses: () => true,
    samePlayerFiresNext: ({ context }) => shooterHere(shownIn(context)) === context.player,
    resignerIsHere: ({ context, event }) => {
      assertEvent(event, 'RESIGN');
      return shownIn(context).seats[event.player ?? context.player] === 'here';
    },
    isForThisPlayer: ({ context, event }) => {
      assertEvent(event, 'SHOWN');
      return event.secrets.view.viewer === context.player;
    },
    firesVolleys: ({ context }) => shownIn(context).view.rules.turn === 'volley',
    isAimedThere: ({ context: { aim }, event }) =>
      aim !== null && isSameCell(aim, aimOf(event).target),
    isRuledOut: ({ context, event }) =>
      isWasted(shownIn(context).view, opponentOf(context.player), aimOf(event).target),
    mayBeASlip: ({ context, event }) => {
      const { target, isPrecise = true } = aimOf(event);
      const { cells } = shownIn(context).view.players[opponentOf(context.player)];
      return !isPrecise && cells[target.row][target.column] === 'unfired';
    },
  },
  actions: {
    noteReport: assign(({ event }) => ({ latest: reportIn(event) })),
    showAllButNewShots: assign(({ context }) => showing(context, shotsShown(context))),
    showNextShot: assign(({ context }) => showing(context, shotsShown(context) + 1)),
    showEverything: assign(({ context }) => showing(context, Infinity)),
    noteContact: assign(({ event }) => {
      assertEvent(event, 'CONTACT');
      return { contact: event.contact, reason: event.reason };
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
    noteResigner: assign(({ context, event }) => {
      assertEvent(event, 'RESIGN');
      return { resigner: event.player ?? context.player, refusal: null };
    }),
    noteAim: assign(({ event }) => ({ aim: aimOf(event).target, refusal: null })),
    noteWhoIsNext: assign(({ context }) => ({ player: nextAtDevice(shownIn(context)) })),
    toggleMark: enqueueActions(({ context, event, enqueue }) => {
      const { player, marked } = context;
      const next = toggleMark(
        shownIn(context).view,
        opponentOf(player),
        marked,
        aimOf(event).target,
      );
      if (!next.ok) return enqueue.assign({ refusal: next.error });
      const request: RefereeRequest = { type: 'KEEP_MARKS', marked: next.value };
      enqueue.assign({ marked: next.value, refusal: null });
      enqueue.sendTo('referee', { type: 'REQUEST', request });
    }),
    noteMove: assign(({ event }) => {
      assertEvent(event, 'SENDING');
      return { sent: event.move };
    }),
    forgetRefusal: assign({ refusal: null }),
    forgetMove: assign({ sent: null }),
    forgetAim: assign({ aim: null }),
    forgetSecrets: assign({ secrets: null }),
    forgetPlacing: assign({ placing: null }),
    askForSecrets: sendTo('referee', ({ context }) => ({ type: 'LOOK', viewer: context.player })),
    passToPlacing: forwardTo('placing'),
    passUp: sendParent(({ event }) => event),
    sendMove: enqueueActions(({ context: { player }, enqueue }, move: Move) => {
      enqueue.assign({ sent: move, refusal: null });
      enqueue.sendTo('referee', moveBy(player, move));
    }),
    sendResignation: enqueueActions(({ context: { resigner }, enqueue }) => {
      enqueue.assign({ sent: { type: 'resign' } });
      enqueue.sendTo('referee', moveBy(resigner, { type: 'resign' }));
    }),
    keepDraft: enqueueActions(({ context, enqueue }, placing: PlacingContext) => {
      const before = context.placing ?? placing;
      const draft = { placements: Board.placements(placing.board), deals: placing.deals };
      enqueue.assign({ placing, secrets: { ...known(context.secrets), draft } });
      const request: RefereeRequest = { type: 'KEEP_DRAFT', draft };
      if (before.board !== placing.board) enqueue.sendTo('referee', { type: 'REQUEST', request });
    }),
  },
}).createMachine({
  id: 'table',
  description: 'The table knows who is at this device, what they may see, and at what pace.',
  context: ({ input, spawn }) => {
    if ('referee' in input) spawn('referee', { id: 'referee', input: input.referee });
    else spawn('connection', { id: 'referee', input: input.connection });
    return {
      isResumed: input.isResumed,
      invitation: input.invitation ?? null,
      latest: null,
      report: null,
      player: 'p1',
      resigner: 'p1',
      secrets: null,
      placing: null,
      aim: null,
      marked: [],
      refusal: null,
      contact: 'live',
      reason: null,
      sent: null,
    };
  },
  on: {
    REPORT: [
      {
        description: 'Whatever was on the screen was about the match before.',
        guard: and(['isAnotherMatch', 'hasCaughtUp']),
        actions: 'noteReport',
        target: '.deciding',
      },
      { actions: ['noteReport', 'showAllButNewShots'] },
    ],
    NOT_SAVED: { description: 'The session tells the player.', actions: 'passUp' },
    CONTACT: { actions: 'noteContact' },
    DISMISS: { actions: 'forgetRefusal' },
    SENDING: [
      {
        description: "The move is this table's own. Any other was made in another tab.",
        guard: 'isAwaitingAnswer',
        actions: 'noteMove',
      },
      { guard: 'isEndShown', actions: 'noteMove', target: '.sending.rematch' },
      { actions: 'noteMove', target: '.sending.other' },
    ],
  },
  initial: 'joining',
  states: {
    joining: {
      description:
        'The table has yet to hear how the match stands, or what came of a move from before a reload.',
      tags: 'busy',
      always: [
        {
          description: 'After a break, either player may be looking.',
          guard: and(['hasCaughtUp', 'isResumed', 'isShared', 'fleetIsDueHere']),
          target: 'handOver',
        },
        { guard: 'hasCaughtUp', target: 'deciding' },
      ],
      on: {
        ACCEPTED: { actions: ['forgetMove', 'noteReport', 'showEverything'] },
        REFUSED: { actions: ['forgetMove', 'showEverything', 'noteRefusal'] },
        SENDING: { actions: 'noteMove' },
      },
      initial: 'listening',
      states: {
        listening: {
          description: 'A server may take a while to answer.',
          after: { patience: 'overdue' },
        },
        overdue: { description: 'A person can wait on, but a script gives up here.' },
      },
    },

    deciding: {
      description: 'The table reads from the report what comes next, and leaves at once.',
      entry: ['forgetPlacing', 'showAllButNewShots', 'noteWhoIsNext'],
      always: [
        { guard: and(['isBehind', not('isFarBehind'), 'pauses']), target: 'landing' },
        { guard: 'isBehind', actions: 'showEverything', target: 'deciding', reenter: true },
        { guard: 'isEndShown', target: 'result' },
        { guard: 'fleetIsDueHere', target: 'placing' },
        { guard: 'shotIsDueHere', target: 'aiming' },
        { target: 'waiting' },
      ],
    },

    handOver: {
      description: 'A curtain hides the match until the next player is alone with the device.',
      tags: 'handOver',
      entry: ['forgetPlacing', 'noteWhoIsNext'],
      on: { CONTINUE: 'placing' },
    },

    placing: {
      description: 'One player arranges a fleet, which nobody else may see.',
      entry: 'askForSecrets',
      exit: 'forgetSecrets',
      initial: 'asking',
      states: {
        asking: {
          description: 'The referee is asked for any ships that the player placed earlier.',
          tags: ['waiting', 'busy'],
          on: { SHOWN: { guard: 'isForThisPlayer', actions: 'noteSecrets', target: 'arranging' } },
        },
        arranging: {
          description: 'The placing chart runs, and each change to the fleet is saved.',
          tags: ['placing', 'showsFleet'],
          invoke: {
            id: 'placing',
            src: 'placing',
            input: ({ context: { secrets, player, placing } }) => {
              const { view, draft, seed } = known(secrets);
              return { ...draft, rules: view.rules, player, seed, earlier: placing?.earlier };
            },
            onSnapshot: {
              actions: { type: 'keepDraft', params: ({ event }) => event.snapshot.context },
            },
            onDone: {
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
            'PLACING.*': { actions: ['forgetRefusal', 'passToPlacing'] },
            RESIGN: {
              guard: 'resignerIsHere',
              actions: 'noteResigner',
              target: '#table.resigning',
            },
          },
        },
        submitting: {
          description: 'The whole fleet is with the referee.',
          tags: ['placing', 'showsFleet', 'busy'],
          exit: 'forgetMove',
          on: {
            ACCEPTED: [
              {
                description: 'The other player here places next.',
                guard: 'nextPlacerIsHere',
                actions: ['noteReport', 'showAllButNewShots'],
                target: '#table.handOver',
              },
              { actions: 'noteReport', target: '#table.deciding' },
            ],
            REFUSED: { actions: ['showEverything', 'noteRefusal'], target: 'arranging' },
          },
        },
      },
    },

    aiming: {
      description: 'The player at this device chooses where to fire.',
      tags: 'aiming',
      exit: 'forgetAim',
      always: {
        description: 'The match has moved on elsewhere.',
        guard: or(['isBehind', not('shotIsDueHere')]),
        target: 'deciding',
      },
      on: {
        FIRE: {
          actions: {
            type: 'sendMove',
            params: ({ event }) => ({ type: 'fire', target: event.target }),
          },
          target: 'sending.shot',
        },
        FIRE_VOLLEY: {
          actions: {
            type: 'sendMove',
            params: ({ context, event }) => ({
              type: 'fireVolley',
              targets: event.targets ?? context.marked,
            }),
          },
          target: 'sending.shot',
        },
        AIM: [
          { guard: 'firesVolleys', actions: 'toggleMark', target: '.open' },
          {
            guard: and([not('isAimedThere'), 'isRuledOut']),
            actions: 'noteAim',
            target: '.warned',
          },
          { guard: and([not('isAimedThere'), 'mayBeASlip']), actions: 'noteAim', target: '.aimed' },
          {
            description: 'A click or a second touch fires.',
            actions: {
              type: 'sendMove',
              params: ({ event }) => ({ type: 'fire', target: event.target }),
            },
            target: 'sending.shot',
          },
        ],
        PEEK: { guard: 'isShared', actions: 'notePeeker', target: 'curtain' },
        RESIGN: { guard: 'resignerIsHere', actions: 'noteResigner', target: 'resigning' },
      },
      initial: 'open',
      states: {
        open: {
          description: 'The player has not marked any cell yet.',
          tags: 'steady',
          always: { guard: 'hasMarks', target: 'marking' },
        },
        aimed: { description: 'A finger has marked a cell, and must confirm it.', tags: 'steady' },
        marking: {
          description: 'The player marks the cells of a volley, and may unmark them.',
          tags: 'steady',
        },
        warned: { description: 'The marked cell must be water, and the player is told so.' },
      },
    },

    landing: {
      description: 'The screen stays on a shot for a moment, so that everyone sees what it did.',
      tags: 'landing',
      entry: 'showNextShot',
      always: {
        description: 'The grids stay as they are, so there is nothing to wait for.',
        guard: and([not('isBehind'), 'samePlayerFiresNext']),
        target: 'deciding',
      },
      after: { landing: 'deciding' },
      on: {
        CONTINUE: {
          description: 'A press cuts it short.',
          actions: 'showEverything',
          target: 'deciding',
        },
        RESIGN: { guard: 'resignerIsHere', actions: 'noteResigner', target: 'resigning' },
      },
    },

    waiting: {
      description: 'The next move belongs to the computer, or to someone on another device.',
      tags: ['waiting', 'steady'],
      on: {
        REPORT: { actions: 'noteReport', target: 'deciding' },
        RESIGN: { guard: 'resignerIsHere', actions: 'noteResigner', target: 'resigning' },
      },
    },

    curtain: {
      description: 'The other player is asked to look away before a fleet is shown.',
      tags: 'curtain',
      on: { CONTINUE: 'peeking', BACK: 'deciding' },
    },

    peeking: {
      description: 'A player sees their own fleet in the middle of the battle.',
      tags: ['peeking', 'showsFleet'],
      entry: 'askForSecrets',
      exit: 'forgetSecrets',
      on: { SHOWN: { guard: 'isForThisPlayer', actions: 'noteSecrets' }, BACK: 'deciding' },
    },

    resigning: {
      description: 'A player is asked whether they really give up.',
      tags: 'resigning',
      always: { guard: 'isEndReported', actions: 'showEverything', target: 'deciding' },
      on: {
        CONTINUE: { actions: 'sendResignation', target: 'sending.resignation' },
        RESIGN: { guard: 'resignerIsHere', actions: 'noteResigner' },
        BACK: [
          { description: 'Undo goes on where it was.', guard: 'wasPlacing', target: 'placing' },
          { target: 'deciding' },
        ],
      },
    },

    sending: {
      description: 'A move is with the referee. The screen stays as it was, and takes no other.',
      tags: 'busy',
      exit: 'forgetMove',
      on: {
        REPORT: { actions: 'noteReport' },
        ACCEPTED: { actions: 'noteReport', target: 'deciding' },
        REFUSED: { actions: ['showEverything', 'noteRefusal'], target: 'deciding' },
      },
      initial: 'shot',
      states: {
        shot: { description: 'A shot or a volley is in flight.', tags: ['aiming', 'steady'] },
        resignation: { description: 'The player has given up.', tags: 'resigning' },
        rematch: { description: 'The player has asked for a rematch.', tags: 'result' },
        other: { description: 'The move was made in another tab.', tags: ['waiting', 'steady'] },
      },
    },

    result: {
      description: 'The winner is named, and both fleets are shown.',
      tags: 'result',
      always: { description: 'A rematch has begun.', guard: not('isEndShown'), target: 'deciding' },
      on: {
        REMATCH: {
          guard: and(['hasSeat', 'hasOpponent']),
          actions: { type: 'sendMove', params: { type: 'rematch' } },
          target: 'sending.rematch',
        },
      },
    },
  },
});

/** The screen that the active state is tagged with; there is none before the first report. */
export function screenKindOf(snapshot: TableSnapshot): ScreenKind | undefined {
  return SCREENS.find((kind) => snapshot.hasTag(kind));
}

/** Names what a person sees. It changes when the device changes hands, or a button may appear under a finger. */
export function screenKeyOf(snapshot: TableSnapshot): string {
  const { report, player, resigner } = snapshot.context;
  const kind = screenKindOf(snapshot);
  const isSteady =
    snapshot.hasTag('steady') || (report && kind === 'landing' && landsInPlace(report));
  return [isSteady ? report?.view.phase : kind, player, resigner].join();
}

function reportIn(event: Event): Report {
  assertEvent(event, ['REPORT', 'ACCEPTED']);
  return event.report;
}

/** The table has one move under way at most, so any id will do. */
function moveBy(player: PlayerId, move: Move): ToReferee {
  return { type: 'REQUEST', request: { type: 'MOVE', player, move, id: 0 } };
}

function aimOf(event: Event): Extract<Event, { type: 'AIM' }> {
  assertEvent(event, 'AIM');
  return event;
}
