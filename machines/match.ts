import {
  assertEvent,
  assign,
  enqueueActions,
  raise,
  sendTo,
  setup,
  type SnapshotFrom,
} from 'xstate';
import { Board } from '../src/domain/board.js';
import { Fleet } from '../src/domain/fleet.js';
import { DEFAULT_NAMES, opponentOf, PLAYERS, type PlayerId } from '../src/domain/player.js';
import { ok } from '../src/domain/result.js';
import { checkMove, type Stage } from './matchChecks.js';
import {
  afterSetup,
  afterShot,
  afterVolley,
  createContext,
  keepsTurn,
  shipId,
  shotsDue,
  shotsIn,
  struckShip,
  winnerOf,
  type FireEvent,
  type MatchContext,
  type MatchEvent,
  type MatchInput,
  type VolleyEvent,
} from './matchContext.js';
import { shipMachine } from './ship.js';

/** The match machine's state at one moment. */
export type MatchSnapshot = SnapshotFrom<typeof matchMachine>;

type Move = { context: MatchContext; event: MatchEvent };

/** The rules of one match, and the only authority on its phase and turn. */
export const matchMachine = setup({
  types: {
    // XState drops `undefined` from this type but keeps `void`, which makes the input optional.
    input: {} as MatchInput | void,
    context: {} as MatchContext,
    events: {} as MatchEvent,
    output: {} as { winner: PlayerId },
  },
  actors: { ship: shipMachine },
  guards: {
    isLegal: (move) => isLegalIn('setup', move),
    isLegalInBattle: (move) => PLAYERS.some((turn) => isLegalIn(turn, move)),
    fleetsPlacedAndFirst: ({ context: { boards, first } }: Move, player: PlayerId) =>
      first === player && Board.isReady(boards.p1) && Board.isReady(boards.p2),
    missBy: (move: Move, player: PlayerId) => struckBy(move, player) === 'water',
    hitBy: (move: Move, player: PlayerId) => struckBy(move, player) === 'ship',
    turnKeepingMissBy: (move: Move, player: PlayerId) =>
      keepsTurn(move.context, false) && struckBy(move, player) === 'water',
    turnKeepingHitBy: (move: Move, player: PlayerId) =>
      keepsTurn(move.context, true) && struckBy(move, player) === 'ship',
    volleyBy: (move: Move, player: PlayerId) =>
      shotsDue(move.context) > 1 && isLegalIn(player, move),
    aFleetIsSunk: ({ context: { boards } }) =>
      Fleet.isSunk(boards.p1.fleet) || Fleet.isSunk(boards.p2.fleet),
  },
  actions: {
    // One `assign` makes one snapshot, where `spawnChild` would make one for each ship.
    spawnShips: assign(({ context, spawn }) => {
      for (const player of PLAYERS) {
        context.rules.fleet.forEach(({ length }, index) => {
          spawn('ship', { id: shipId(player, index), input: { length } });
        });
      }
      return {};
    }),
    updateBoard: assign(({ context, event }) => {
      assertEvent(event, ['PLACE', 'PLACE_FLEET', 'REMOVE']);
      return afterSetup(context, event);
    }),
    resolveShot: assign(({ context, event }) => afterShot(context, asShot(event))),
    damageShip: sendTo(
      ({ context, event }) => shipId(opponentOf(event.player), struckShip(context, asShot(event))),
      { type: 'HIT' },
    ),
    resolveVolley: assign(({ context, event }) => afterVolley(context, asVolley(event))),
    damageShips: enqueueActions(({ context, event, enqueue }) => {
      for (const shot of shotsIn(asVolley(event))) {
        const ship = struckShip(context, shot);
        if (ship >= 0) enqueue.sendTo(shipId(opponentOf(shot.player), ship), { type: 'HIT' });
      }
    }),
    fireItsOneShot: raise(({ event }) => shotsIn(asVolley(event))[0]),
    noteResignation: assign(({ event }) => ({ resigned: event.player })),
  },
}).createMachine({
  id: 'match',
  description: 'The match holds the rules: whose turn it is, and who has won.',
  context: ({ input }) => createContext(input ?? undefined),
  entry: 'spawnShips',
  output: ({ context }) => ({ winner: winnerOf(context) }),
  initial: 'setup',
  states: {
    setup: {
      description: 'Both players place their ships in secret, in any order.',
      on: {
        PLACE: {
          description: 'A ship lies straight, on the board, and clear of the others.',
          guard: 'isLegal',
          actions: 'updateBoard',
        },
        PLACE_FLEET: {
          description: 'A whole fleet is placed at once, or not at all.',
          guard: 'isLegal',
          actions: 'updateBoard',
        },
        REMOVE: { guard: 'isLegal', actions: 'updateBoard' },
        RESIGN: {
          guard: 'isLegal',
          actions: 'noteResignation',
          target: 'won',
        },
      },
      always: [
        {
          description: 'The last ship placed starts the battle.',
          guard: { type: 'fleetsPlacedAndFirst', params: 'p1' },
          target: 'inProgress',
        },
        { guard: { type: 'fleetsPlacedAndFirst', params: 'p2' }, target: 'inProgress.p2' },
      ],
    },

    inProgress: {
      description:
        'A shot names a cell not yet fired at, and is told miss, hit or, unless ships sink in silence, sunk.',
      initial: 'p1',
      states: {
        p1: {
          description:
            'Only player 1 may fire, and the turn passes with the last shot that the rules allow.',
          on: {
            FIRE: [
              {
                description: 'A salvo, of one shot for each own ship afloat, goes on.',
                guard: { type: 'turnKeepingMissBy', params: 'p1' },
                actions: 'resolveShot',
              },
              { guard: { type: 'missBy', params: 'p1' }, actions: 'resolveShot', target: 'p2' },
              {
                description: 'A salvo goes on, or the rules give a hit another shot.',
                guard: { type: 'turnKeepingHitBy', params: 'p1' },
                actions: ['resolveShot', 'damageShip'],
              },
              {
                guard: { type: 'hitBy', params: 'p1' },
                actions: ['resolveShot', 'damageShip'],
                target: 'p2',
              },
            ],
            FIRE_VOLLEY: {
              guard: { type: 'volleyBy', params: 'p1' },
              actions: ['resolveVolley', 'damageShips'],
              target: 'p2',
            },
          },
        },
        p2: {
          description:
            'Only player 2 may fire, and the turn passes with the last shot that the rules allow.',
          on: {
            FIRE: [
              {
                description: 'A salvo, of one shot for each own ship afloat, goes on.',
                guard: { type: 'turnKeepingMissBy', params: 'p2' },
                actions: 'resolveShot',
              },
              { guard: { type: 'missBy', params: 'p2' }, actions: 'resolveShot', target: 'p1' },
              {
                description: 'A salvo goes on, or the rules give a hit another shot.',
                guard: { type: 'turnKeepingHitBy', params: 'p2' },
                actions: ['resolveShot', 'damageShip'],
              },
              {
                guard: { type: 'hitBy', params: 'p2' },
                actions: ['resolveShot', 'damageShip'],
                target: 'p1',
              },
            ],
            FIRE_VOLLEY: {
              guard: { type: 'volleyBy', params: 'p2' },
              actions: ['resolveVolley', 'damageShips'],
              target: 'p1',
            },
          },
        },
      },
      on: {
        FIRE_VOLLEY: {
          description: 'Where one shot is due, a volley of one is that shot.',
          guard: 'isLegalInBattle',
          actions: 'fireItsOneShot',
        },
        RESIGN: {
          description: "A player gives up, on either one's turn.",
          guard: 'isLegalInBattle',
          actions: 'noteResignation',
          target: 'won',
        },
      },
      // Decided from the Fleet, within the shot's own step. Waiting for word from a ship's actor
      // would let another shot slip in first.
      always: {
        description: 'The shot that sinks the last ship wins, with no reply.',
        guard: 'aFleetIsSunk',
        target: 'won',
      },
    },

    won: { description: 'Both fleets are shown, and the output names the winner.', type: 'final' },
  },
});

/** The chart's innermost active state. */
export function stageOf({ value }: MatchSnapshot): Stage {
  return typeof value === 'string' ? value : value.inProgress;
}

function isLegalIn(stage: Stage, { context, event }: Move): boolean {
  const { type, player } = event;
  return checkMove({ context, stage, names: DEFAULT_NAMES, type, player, event: ok(event) }).ok;
}

/** What a shot would strike, if it is legal on this player's turn. */
function struckBy(move: Move, turn: PlayerId): 'water' | 'ship' | undefined {
  if (!isLegalIn(turn, move)) return undefined;
  return struckShip(move.context, asShot(move.event)) < 0 ? 'water' : 'ship';
}

function asShot(event: MatchEvent): FireEvent {
  assertEvent(event, 'FIRE');
  return event;
}

function asVolley(event: MatchEvent): VolleyEvent {
  assertEvent(event, 'FIRE_VOLLEY');
  return event;
}
