import { assign, createActor, sendTo, setup } from 'xstate';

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
      { guard: 'keepsTurn', actions: 'resolveShot' },
      { guard: 'isMiss', actions: 'resolveShot', target: next },
      { guard: 'keepsTurn', actions: ['resolveShot', 'damageShip'] },
      { guard: 'isHit', actions: ['resolveShot', 'damageShip'], target: next },
    ],
  },
});

const match = setup({
  actors: { ship },
  guards: {
    isLegal: () => true,
    keepsTurn: () => false,
    fleetsPlacedAndFirst: ({ context }, player) => player === 'p1' && context.fleets === 2,
    isMiss: ({ event }) => !event.shot.shipId,
    isHit: ({ event }) => Boolean(event.shot.shipId),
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
    resolveShot: assign(({ event }) => ({ lastShot: event.shot })),
    damageShip: sendTo(({ event }) => event.shot.shipId, { type: 'HIT' }),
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
        { guard: { type: 'fleetsPlacedAndFirst', params: 'p1' }, target: 'inProgress' },
        { guard: { type: 'fleetsPlacedAndFirst', params: 'p2' }, target: 'inProgress.p2' },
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
