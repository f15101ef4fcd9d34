import { and, assertEvent, assign, enqueueActions, setup, type SnapshotFrom } from 'xstate';
import { Board } from '../src/domain/board.js';
import { Fleet } from '../src/domain/fleet.js';
import { PLAYERS, type PlayerId } from '../src/domain/player.js';
import { isLegal } from './matchChecks.js';
import {
  afterSetup,
  afterShots,
  createContext,
  keepsTurn,
  shipId,
  struckShips,
  winnerOf,
  type MatchContext,
  type MatchEvent,
  type MatchInput,
} from './matchContext.js';
import { shipMachine } from './ship.js';

/** The match machine's snapshot, which holds both fleets. */
export type MatchSnapshot = SnapshotFrom<typeof matchMachine>;

/** A shot or a volley by player 1. `keepsTurn` is asked first, so that only one of the two runs the checks. */
const P1_FIRES = [
  {
    description: 'The turn is kept, in a salvo or where a hit earns another shot.',
    guard: and(['keepsTurn', { type: 'isLegal', params: 'p1' as const }]),
    actions: ['resolveShots', 'tellShipsHit'],
  },
  {
    description: 'The turn passes to the other player.',
    guard: { type: 'isLegal', params: 'p1' },
    actions: ['resolveShots', 'tellShipsHit'],
    target: 'p2',
  },
] as const;

/** The same for player 2. */
const P2_FIRES = [
  {
    description: 'The turn is kept, in a salvo or where a hit earns another shot.',
    guard: and(['keepsTurn', { type: 'isLegal', params: 'p2' as const }]),
    actions: ['resolveShots', 'tellShipsHit'],
  },
  {
    description: 'The turn passes to the other player.',
    guard: { type: 'isLegal', params: 'p2' },
    actions: ['resolveShots', 'tellShipsHit'],
    target: 'p1',
  },
] as const;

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
    // A guard cannot see the state that it stands in, so it is told.
    isLegal: ({ context, event }, stage: 'setup' | 'inProgress' | PlayerId) =>
      isLegal(stage, context, event),
    keepsTurn: ({ context, event }) => keepsTurn(context, event),
    fleetsAreReady: ({ context: { boards } }) =>
      Board.isReady(boards.p1) && Board.isReady(boards.p2),
    p2FiresFirst: ({ context }) => context.first === 'p2',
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
    resolveShots: assign(({ context, event }) => afterShots(context, event)),
    tellShipsHit: enqueueActions(({ context, event, enqueue }) => {
      for (const id of struckShips(context, event)) enqueue.sendTo(id, { type: 'HIT' });
    }),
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
          guard: { type: 'isLegal', params: 'setup' },
          actions: 'updateBoard',
        },
        PLACE_FLEET: {
          description: 'A whole fleet is placed at once, or not at all.',
          guard: { type: 'isLegal', params: 'setup' },
          actions: 'updateBoard',
        },
        REMOVE: {
          description: 'A placed ship is taken off the board.',
          guard: { type: 'isLegal', params: 'setup' },
          actions: 'updateBoard',
        },
        RESIGN: {
          description: 'A player gives up before the battle.',
          guard: { type: 'isLegal', params: 'setup' },
          actions: 'noteResignation',
          target: 'won',
        },
      },
      always: [
        {
          description: 'The battle begins with the turn of player 2.',
          guard: and(['fleetsAreReady', 'p2FiresFirst']),
          target: 'inProgress.p2',
        },
        {
          description: 'The battle begins with the turn of player 1.',
          guard: 'fleetsAreReady',
          target: 'inProgress',
        },
      ],
    },

    inProgress: {
      description: 'The players fire in turn, each at a cell that they have not fired at.',
      initial: 'p1',
      states: {
        p1: {
          description: 'It is the turn of player 1, and only they may fire.',
          on: { FIRE: P1_FIRES, FIRE_VOLLEY: P1_FIRES },
        },
        p2: {
          description: 'It is the turn of player 2, and only they may fire.',
          on: { FIRE: P2_FIRES, FIRE_VOLLEY: P2_FIRES },
        },
      },
      on: {
        RESIGN: {
          description: "A player gives up, on either one's turn.",
          guard: { type: 'isLegal', params: 'inProgress' },
          actions: 'noteResignation',
          target: 'won',
        },
      },
      // Waiting for word from a ship's actor would let another shot slip in first.
      always: {
        description:
          'The match reads that from the board, and does not wait for the ship, whose HIT is on its way.',
        guard: 'aFleetIsSunk',
        target: 'won',
      },
    },

    won: { description: 'Both fleets are shown, and the output names the winner.', type: 'final' },
  },
});
