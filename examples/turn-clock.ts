import { matchMachine, viewOf } from 'battleship-engine';
import { chooseVolley } from 'battleship-engine/opponent';
import { and, assign, sendTo, setup, stateIn } from 'xstate';

export const clockMachine = setup({
  actors: { match: matchMachine },
  delays: { turn: 30_000 },
  guards: {
    turnHasPassed: ({ context, event }) => viewOf(event.snapshot).turn !== context.view?.turn,
    wasLateBefore: ({ context }) => context.warned.includes(context.view.turn),
    isInBattle: ({ event }) => event.snapshot.matches('inProgress'),
  },
  actions: {
    noteView: assign({ view: ({ event }) => viewOf(event.snapshot) }),
    warn: assign({ warned: ({ context }) => [...context.warned, context.view.turn] }),
    passOn: sendTo('match', ({ event }) => event.move),
    resign: sendTo('match', ({ context }) => ({ type: 'RESIGN', player: context.view.turn })),
    fireAtRandom: sendTo('match', ({ context: { view, seed } }) => ({
      type: 'FIRE_VOLLEY',
      player: view.turn,
      targets: chooseVolley(view, { level: 'easy', seed }),
    })),
  },
}).createMachine({
  context: ({ input }) => ({ rules: input.rules, seed: input.seed, view: null, warned: [] }),
  initial: 'playing',
  states: {
    playing: {
      invoke: {
        id: 'match',
        src: 'match',
        input: ({ context }) => ({ rules: context.rules }),
        onSnapshot: [
          { guard: and(['isInBattle', 'turnHasPassed']), actions: 'noteView', target: '.thinking' },
          // A salvo has several shots, so a late player is fired for until the turn passes.
          { guard: stateIn({ playing: 'late' }), actions: 'noteView', target: '.late' },
          { actions: 'noteView' },
        ],
        onDone: { actions: assign({ winner: ({ event }) => event.output.winner }), target: 'over' },
      },
      initial: 'placing',
      states: {
        placing: { on: { MOVE: { actions: 'passOn' } } },
        thinking: {
          on: { MOVE: { actions: 'passOn' } },
          after: {
            turn: [
              { guard: 'wasLateBefore', actions: 'resign' },
              { actions: 'warn', target: 'late' },
            ],
          },
        },
        late: { entry: 'fireAtRandom' },
      },
    },
    over: { type: 'final' },
  },
});
