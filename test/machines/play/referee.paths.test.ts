import { expect, test } from '@jest/globals';
import {
  assign,
  createActor,
  createMachine,
  fromCallback,
  fromTransition,
  SimulatedClock,
} from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import { refereeMachine } from '../../../machines/play/referee.js';
import { beginSeries, judge, seenBy } from '../../../src/game/series.js';
import { Rules } from '../../../src/index.js';
import { chartCoverage } from '../../support/coverage.js';
import { Desk } from '../../support/desk.js';
import { across, valueOf } from '../../support/moves.js';

const rules = valueOf(Rules.create({ rows: 1, columns: 2, fleet: [1] }));
const placements = [across('Patrol Boat', 'A2')];
const MOVES = {
  place: { type: 'placeFleet', placements },
  miss: { type: 'fire', target: 'A1' },
  hit: { type: 'fire', target: 'A2' },
  resign: { type: 'resign' },
  rematch: { type: 'rematch' },
};

/** An actor that ends, or fails, only when the test says so. */
const late = createMachine({
  context: {},
  initial: 'working',
  states: { working: {}, done: { type: 'final' } },
  on: {
    END: { actions: assign(({ event }) => ({ output: event.output })), target: '.done' },
    FAIL: {
      actions() {
        throw new Error('The search has failed.');
      },
    },
  },
  output: ({ context }) => context.output,
});

const machine = refereeMachine.provide({
  actors: { judge, save: fromCallback(() => undefined), chooseShot: late, chooseFleet: late },
  actions: {
    report: ({ context }) => (heard.series = context.series),
    show: () => undefined,
    answer: ({ context }, refusal) =>
      context.ticket && heard.answers.push(refusal?.code ?? 'accepted'),
  },
});
let heard;
const ask = (referee, request) => referee.send({ type: 'REQUEST', request });
const { inspect, unseen } = chartCoverage(machine);

/** Takes a live referee and the independent desk through the same steps. */
function replay({ hasComputer, isServer }, steps) {
  heard = { answers: [] };
  const person = isServer ? 'elsewhere' : 'here';
  const input = {
    series: beginSeries({ rules }, { seed: 1, computer: hasComputer ? 'easy' : undefined }),
    seats: { p1: person, p2: hasComputer ? 'computer' : person },
    ifUnsaved: isServer ? 'takeBack' : 'playOn',
  };
  const clock = new SimulatedClock();
  const referee = createActor(machine, { input, clock, inspect }).start();
  const desk = new Desk(hasComputer, isServer);

  for (const step of steps) {
    const [player, move] = step.split(' ');
    const child = Object.values(referee.getSnapshot().children).at(-1);
    if (move) ask(referee, { type: 'MOVE', player, move: MOVES[move], ticket: step });
    else if (step === 'retry') clock.increment(2000);
    else if (step === 'failed') child.send({ type: 'FAIL' });
    else if (/saved/i.test(step)) referee.send({ type: step === 'saved' ? 'SAVED' : 'NOT_SAVED' });
    else child.send({ type: 'END', output: MOVES[step] ?? MOVES.place });
    if (move) desk.ask(player, move);
    else desk.hear(step);
  }
  return { referee, desk };
}

function expectAgreement({ referee, desk }, steps) {
  const { view, shots } = seenBy(heard.series, null);
  const { placed, missed, turn, winner, asked, score } = desk.told;
  const states = {
    saving: 'save',
    computerThinking: 'shot',
    computerPlacing: 'fleet',
    pausing: 'retry',
  };
  const actual = [
    ['p1', 'p2'].filter((player) => view.players[player].ready),
    shots.flatMap(({ by, outcome }) => (outcome === 'miss' ? by : [])).sort(),
    [view.turn, view.winner, heard.series.rematchAskedBy, heard.series.score],
    [heard.answers, states[referee.getSnapshot().value] ?? null],
  ];
  const expected = [
    placed,
    missed,
    [placed.length === 2 && !winner ? turn : null, winner, asked, score],
    [desk.answers, desk.awaits],
  ];
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    expect([steps, actual]).toEqual([steps, expected]);
}

/** What can happen next: one request may wait behind another, and the walk ends with a rematch. */
function stepsFrom({ referee, desk }) {
  const { queue, series } = referee.getSnapshot().context;
  if (series.score.p1 + series.score.p2 > 0) return [];
  const shots = desk.told.missed.includes('p2') ? ['hit'] : ['miss', 'hit'];
  const news = {
    save: ['saved', 'notSaved'],
    shot: [...shots, 'failed'],
    fleet: ['fleet', 'failed'],
    retry: ['retry'],
  };
  const people = queue.length > 0 ? [] : desk.hasComputer ? ['p1'] : ['p1', 'p2'];
  return [
    ...(news[desk.awaits] ?? []),
    ...people.flatMap((player) => Object.keys(MOVES).map((move) => `${player} ${move}`)),
  ];
}

test.each([
  ['two people on a server', { hasComputer: false, isServer: true }],
  ['the computer on a server', { hasComputer: true, isServer: true }],
  ['two people at one device', { hasComputer: false, isServer: false }],
  ['the computer on a device', { hasComputer: true, isServer: false }],
])('with %s, every step from every state agrees with the desk', (_, table) => {
  // Path generation does not run a chart's children, so each step replays the way there.
  const visit = (steps) => {
    const live = replay(table, steps);
    expectAgreement(live, steps);
    const { value, context } = live.referee.getSnapshot();
    return { steps, onward: stepsFrom(live), key: JSON.stringify([value, context]) };
  };
  const graph = getAdjacencyMap(
    fromTransition(({ steps }, { type }) => visit([...steps, type]), visit([])),
    {
      events: ({ context }) => context.onward.map((type) => ({ type })),
      serializeState: ({ context }) => context.key,
      limit: 50_000,
    },
  );
  const ways = Object.values(graph).map(({ state }) => state.context.steps.join());
  expect(ways).toContainEqual(expect.stringMatching(/rematch.*saved$/));
});

test('with a draft, a look and a guest, those steps cover the whole chart', () => {
  const { referee } = replay({ isServer: true }, []);
  const draft = { placements, deals: 1 };
  ask(referee, { type: 'KEEP_DRAFT', draft });
  ask(referee, { type: 'JOIN', name: 'Bo', ticket: 'join' });
  referee.send({ type: 'LOOK', viewer: 'p1' });
  referee.send({ type: 'SAVED' });
  referee.send({ type: 'NOT_SAVED' });
  expect([heard.series.draft, heard.series.record.names.p2]).toEqual([draft, 'Player 2']);
  expect([heard.answers, unseen()]).toEqual([['not-saved'], []]);
});
