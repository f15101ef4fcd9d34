import { and, assign, createActor, enqueueActions, setup } from 'xstate';

// The limit for `Game`: the match's states, transitions, actions and ship actors, with no rules.
// Each event already holds its outcome, so a guard only reads it and an action only stores it.

const ship = setup({
  guards: { isLastCell: ({ context }) => context.hits + 1 === context.length },
  actions: { countHit: assign(({ context }) => ({ hits: context.hits + 1 })) },
}).createMachine({
  context: ({ input }) => ({ length: input.length, hits: 0 }),
  initial: 'afloat',
  states: {
    afloat: {
      on: {
        HIT: [
          { guard: 'isLastCell', actions: 'countHit', target: 'sunk' },
          { actions: 'countHit' },
        ],
      },
    },
    sunk: {},
  },
});

const turn = (next) => ({
  on: {
    FIRE: [
      { guard: and(['keepsTurn', 'isLegal']), actions: ['resolveShots', 'tellShipsHit'] },
      { guard: 'isLegal', actions: ['resolveShots', 'tellShipsHit'], target: next },
    ],
  },
});

const match = setup({
  actors: { ship },
  guards: {
    isLegal: () => true,
    keepsTurn: () => false,
    fleetsAreReady: ({ context }) => context.fleets === 2,
    p2FiresFirst: () => false,
    aFleetIsSunk: ({ context }) => context.lastShot?.isLast === true,
  },
  actions: {
    spawnShips: assign(({ context, spawn }) => {
      for (const player of ['p1', 'p2']) {
        context.rules.fleet.forEach(({ length }, index) => {
          spawn('ship', { id: `${player}-ship-${index}`, input: { length } });
        });
      }
      return {};
    }),
    updateBoard: assign(({ context }) => ({ fleets: context.fleets + 1 })),
    resolveShots: assign(({ event }) => ({ lastShot: event.shot })),
    tellShipsHit: enqueueActions(({ event: { shot }, enqueue }) => {
      if (shot.shipId) enqueue.sendTo(shot.shipId, { type: 'HIT' });
    }),
  },
}).createMachine({
  context: ({ input }) => ({ rules: input.rules, fleets: 0, lastShot: null }),
  entry: 'spawnShips',
  output: ({ context }) => ({ winner: context.lastShot.by }),
  initial: 'setup',
  states: {
    setup: {
      on: { PLACE_FLEET: { guard: 'isLegal', actions: 'updateBoard' } },
      always: [
        { guard: and(['fleetsAreReady', 'p2FiresFirst']), target: 'inProgress.p2' },
        { guard: 'fleetsAreReady', target: 'inProgress' },
      ],
    },
    inProgress: {
      initial: 'p1',
      states: { p1: turn('p2'), p2: turn('p1') },
      always: { guard: 'aFleetIsSunk', target: 'won' },
    },
    won: { type: 'final' },
  },
});

export function throughBareChart({ rules, shots }) {
  const actor = createActor(match, { input: { rules } }).start();
  actor.send({ type: 'PLACE_FLEET' });
  actor.send({ type: 'PLACE_FLEET' });
  for (const shot of shots) actor.send({ type: 'FIRE', shot });
  return actor.getSnapshot().output.winner;
}
