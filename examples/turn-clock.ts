import {
  Game,
  matchMachine,
  viewOf,
  type MatchEvent,
  type PlayerId,
  type RulesInput,
  type View,
} from 'battleship-engine';
import { chooseVolley } from 'battleship-engine/opponent';
import { assertEvent, assign, fromCallback, not, raise, sendTo, setup } from 'xstate';

const SECONDS = 30;

export const clockMachine = setup({
  types: {
    input: {} as { rules?: RulesInput; seed?: number },
    context: {} as {
      view: View;
      seed?: number;
      secondsLeft: number;
      warned: View['turn'][];
      winner?: PlayerId;
    },
    events: {} as
      { type: 'MOVE'; move: MatchEvent } | { type: 'MOVED'; view: View } | { type: 'WAKE' },
  },
  actors: {
    match: matchMachine,
    // A restored actor starts no timer, but it does start its callbacks again.
    waker: fromCallback(({ sendBack }) => sendBack({ type: 'WAKE' })),
  },
  guards: {
    turnHasPassed: ({ context, event }) => {
      assertEvent(event, 'MOVED');
      return event.view.turn !== context.view.turn;
    },
    hasTimeLeft: ({ context }) => context.secondsLeft > 1,
    wasLateBefore: ({ context }) => context.warned.includes(context.view.turn),
  },
  actions: {
    noteView: assign(({ event }) => {
      assertEvent(event, 'MOVED');
      return { view: event.view };
    }),
    resetClock: assign({ secondsLeft: SECONDS }),
    countSecond: assign({ secondsLeft: ({ context }) => context.secondsLeft - 1 }),
    warn: assign({ warned: ({ context }) => [...context.warned, context.view.turn] }),
    passOn: sendTo('match', ({ event }) => {
      assertEvent(event, 'MOVE');
      return event.move;
    }),
    resign: sendTo('match', ({ context }) => ({ type: 'RESIGN', player: context.view.turn })),
    fireAtRandom: sendTo('match', ({ context: { view, seed } }) => ({
      type: 'FIRE_VOLLEY',
      player: view.turn,
      targets: chooseVolley(view, { level: 'easy', seed }),
    })),
  },
}).createMachine({
  context: ({ input: { rules, seed } }) => ({
    view: new Game({ rules }).view(),
    seed,
    secondsLeft: SECONDS,
    warned: [],
  }),
  invoke: { src: 'waker' },
  initial: 'playing',
  states: {
    playing: {
      invoke: {
        id: 'match',
        src: 'match',
        input: ({ context }) => ({ rules: context.view.rules }),
        onSnapshot: {
          actions: raise(({ event }) => ({ type: 'MOVED', view: viewOf(event.snapshot) })),
        },
        onDone: { actions: assign({ winner: ({ event }) => event.output.winner }), target: 'over' },
      },
      on: {
        MOVED: [
          { guard: 'turnHasPassed', actions: ['noteView', 'resetClock'], target: '.thinking' },
          { actions: 'noteView' },
        ],
      },
      initial: 'placing',
      states: {
        placing: { on: { MOVE: { actions: 'passOn' } } },
        thinking: {
          on: { MOVE: { actions: 'passOn' }, WAKE: { target: 'thinking', reenter: true } },
          after: {
            1000: [
              { guard: 'hasTimeLeft', actions: 'countSecond', target: 'thinking', reenter: true },
              { guard: 'wasLateBefore', actions: 'resign' },
              { actions: 'warn', target: 'late' },
            ],
          },
        },
        late: {
          entry: 'fireAtRandom',
          // A salvo has several shots, so a late player is fired for until the turn passes.
          on: {
            MOVED: {
              guard: not('turnHasPassed'),
              actions: 'noteView',
              target: 'late',
              reenter: true,
            },
          },
        },
      },
    },
    over: { type: 'final' },
  },
});
