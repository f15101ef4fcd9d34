import { assertEvent, assign, sendTo, setup, type SnapshotFrom } from 'xstate';
import { Board } from '../src/domain/board.js';
import { Fleet } from '../src/domain/fleet.js';
import { PLAYERS, type PlayerId } from '../src/domain/player.js';
import { HIT_KEEPS_TURN } from '../src/domain/shot.js';
import { afterSetup, afterShot, createContext, rearranged } from './matchContext.js';
import { shipId, struckBy, struckShipId } from './matchContext.js';
import type { FireEvent, MatchContext, MatchInput, SetupEvent } from './matchContext.js';
import { shipMachine } from './ship.js';

/** Every move that the match machine takes. */
export type MatchEvent = SetupEvent | FireEvent;

/** The match machine's state at one moment. */
export type MatchSnapshot = SnapshotFrom<typeof matchMachine>;

type Move = { context: MatchContext; event: MatchEvent };

const HIT = ['resolveShot', 'damageShip'] as const;

/** The referee of one match, and the only authority on its phase and turn. */
export const matchMachine = setup({
  types: { input: {} as MatchInput, context: {} as MatchContext, events: {} as MatchEvent },
  actors: { ship: shipMachine },
  guards: {
    isLegal: ({ context, event }) => rearranged(context, asSetup(event)).ok,
    fleetsPlacedAndFirst: ({ context: { boards, first } }: Move, player: PlayerId) =>
      first === player && Board.isReady(boards.p1) && Board.isReady(boards.p2),
    missBy: ({ context, event }: Move, player: PlayerId) =>
      struckBy(context, asShot(event), player) === 'water',
    hitBy: ({ context, event }: Move, player: PlayerId) =>
      struckBy(context, asShot(event), player) === 'ship',
    turnKeepingHitBy: ({ context, event }: Move, player: PlayerId) =>
      HIT_KEEPS_TURN[context.rules.turn] && struckBy(context, asShot(event), player) === 'ship',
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
    updateBoard: assign(({ context, event }) => afterSetup(context, asSetup(event))),
    resolveShot: assign(({ context, event }) => afterShot(context, asShot(event))),
    damageShip: sendTo(({ context, event }) => struckShipId(context, asShot(event)), {
      type: 'HIT',
    }),
  },
}).createMachine({
  id: 'match',
  context: ({ input }) => createContext(input),
  entry: 'spawnShips',
  initial: 'setup',
  states: {
    setup: {
      on: {
        PLACE: { guard: 'isLegal', actions: 'updateBoard' },
        PLACE_FLEET: { guard: 'isLegal', actions: 'updateBoard' },
        REMOVE: { guard: 'isLegal', actions: 'updateBoard' },
      },
      always: [
        { guard: { type: 'fleetsPlacedAndFirst', params: 'p1' }, target: 'inProgress.p1' },
        { guard: { type: 'fleetsPlacedAndFirst', params: 'p2' }, target: 'inProgress.p2' },
      ],
    },

    inProgress: {
      initial: 'p1',
      states: {
        p1: {
          on: {
            FIRE: [
              { guard: { type: 'missBy', params: 'p1' }, actions: 'resolveShot', target: 'p2' },
              { guard: { type: 'turnKeepingHitBy', params: 'p1' }, actions: HIT },
              { guard: { type: 'hitBy', params: 'p1' }, actions: HIT, target: 'p2' },
            ],
          },
        },
        p2: {
          on: {
            FIRE: [
              { guard: { type: 'missBy', params: 'p2' }, actions: 'resolveShot', target: 'p1' },
              { guard: { type: 'turnKeepingHitBy', params: 'p2' }, actions: HIT },
              { guard: { type: 'hitBy', params: 'p2' }, actions: HIT, target: 'p1' },
            ],
          },
        },
      },
      // Decided from the Fleet, within the shot's own step. Waiting for word from a ship's actor
      // would let another shot slip in first.
      always: { guard: 'aFleetIsSunk', target: 'won' },
    },

    // Not a final state, which would stop and discard the ship actors that views still read.
    won: {},
  },
});

function asSetup(event: MatchEvent): SetupEvent {
  assertEvent(event, ['PLACE', 'PLACE_FLEET', 'REMOVE']);
  return event;
}

function asShot(event: MatchEvent): FireEvent {
  assertEvent(event, 'FIRE');
  return event;
}
