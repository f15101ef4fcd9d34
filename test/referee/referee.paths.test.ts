import { expect, test } from '@jest/globals';
import { assign, createActor, createMachine, fromCallback, SimulatedClock } from 'xstate';
import { Rules, viewOf } from '../../src/index.js';
import { beginSeries } from '../../src/referee/opening.js';
import { refereeMachine } from '../../src/referee/referee.chart.js';
import { seenBy } from '../../src/referee/series.js';
import { serverReferee } from '../../src/server/referee.js';
import { chartCoverage } from '../support/coverage.js';
import { Desk } from '../support/desk.js';
import { liveGraph } from '../support/liveGraph.js';
import { across, valueOf } from '../support/moves.js';
import { parentThat } from '../support/table.js';

const rules = valueOf(Rules.create({ rows: 1, columns: 2, fleet: [1] }));
const placements = [across('Patrol Boat', 'A2')];
const MOVES = {
  place: { type: 'placeFleet', placements },
  miss: { type: 'fire', target: 'A1' },
  hit: { type: 'fire', target: 'A2' },
  resign: { type: 'resign' },
  rematch: { type: 'rematch' },
};

const COMPUTER_MOVES = { ...MOVES, fleet: MOVES.place, illegal: { type: 'fire', target: 'B9' } };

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

const actors = { save: fromCallback(() => undefined), chooseMove: late };
let listener;
const onDevice = refereeMachine.provide({ actors });
const onServer = serverReferee((news) => listener(news)).provide({ actors });
const ask = (referee, request) => referee.send({ type: 'REQUEST', request });
const { inspect, unseen } = chartCoverage(refereeMachine);

/** Takes a live referee and the independent desk through the same steps. */
function replay({ hasComputer, isServer }, steps) {
  const person = isServer ? 'elsewhere' : 'here';
  const input = {
    series: beginSeries({ rules }, { seed: 1, computer: hasComputer ? 'easy' : undefined }),
    seats: { p1: person, p2: hasComputer ? 'computer' : person },
  };
  const heard = { answers: [], state: { ...input.series, ...seenBy(input.series, null) } };
  const hear = ({ type, id, report, series, refusal }) => {
    heard.state = report ?? (series && { ...series, ...seenBy(series, null) }) ?? heard.state;
    if (id || /ACCEPTED|REFUSED/.test(type)) heard.answers.push(refusal?.code ?? 'accepted');
  };
  listener = hear;
  const clock = new SimulatedClock();
  const referee = createActor(isServer ? onServer : onDevice, {
    input,
    clock,
    parent: isServer ? undefined : parentThat(hear, clock),
  });
  if (steps.length === 0) referee.system.inspect(inspect);
  referee.start();
  const desk = new Desk(hasComputer, isServer);
  const taken = [];

  function take(step) {
    taken.push(step);
    const [player, move, isPinned] = step.split(' ');
    const version = isPinned && desk.version;
    const computer = Object.values(referee.getSnapshot().children).at(-1);
    if (move) ask(referee, { type: 'MOVE', player, move: MOVES[move], id: 1, version });
    else if (step === 'retry') clock.increment(2000);
    else if (step === 'failed') computer.send({ type: 'FAIL' });
    else if (/saved/i.test(step)) referee.send({ type: step === 'saved' ? 'SAVED' : 'NOT_SAVED' });
    else computer.send({ type: 'END', output: COMPUTER_MOVES[step] });
    if (move) desk.ask(player, move, version);
    else desk.hear(step);
  }

  // Each of these has been inspected on an earlier visit.
  steps.forEach(take);
  if (steps.length > 0) referee.system.inspect(inspect);
  return { referee, desk, heard, taken, take };
}

function expectAgreement({ referee, desk, heard, taken }) {
  const { view, shots, score, rematchAskedBy = [] } = heard.state;
  const { placed, missed, turn, winner, asked } = desk.told;
  const { value, context, children } = referee.getSnapshot();
  const awaits = { saving: 'save', computerThinking: 'computer', pausing: 'retry' };
  const actual = [
    ['p1', 'p2'].filter((player) => view.players[player].ready),
    shots.flatMap(({ by, outcome }) => (outcome === 'miss' ? by : [])).sort(),
    [view.turn, view.winner, rematchAskedBy, score, context.series.ledger.version],
    [heard.answers, awaits[value.running ?? value] ?? null],
    // Whatever was taken back, the match actor stands where the players were told.
    desk.awaits === null && viewOf(children.match.getSnapshot(), view.viewer),
  ];
  const expected = [
    placed,
    missed,
    [placed.length === 2 && !winner ? turn : null, winner, asked, desk.told.score, desk.version],
    [desk.answers, /shot|fleet/.test(desk.awaits) ? 'computer' : desk.awaits],
    desk.awaits === null && view,
  ];
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    expect([taken, actual]).toEqual([taken, expected]);
}

/** What can happen next: one request may wait behind another, and the walk ends with a rematch. */
function stepsFrom({ referee, desk }) {
  const { queue, series } = referee.getSnapshot().context;
  if (series.score.p1 + series.score.p2 > 0) return [];
  const shots = desk.told.missed.includes('p2') ? ['hit'] : ['miss', 'hit'];
  const news = {
    save: ['saved', 'notSaved'],
    shot: [...shots, 'illegal', 'failed'],
    fleet: ['fleet', 'illegal', 'failed'],
    retry: ['retry'],
  };
  const people = queue.length > 0 ? [] : desk.hasComputer ? ['p1'] : ['p1', 'p2'];
  // On a server, a shot can also name the version that it was chosen for.
  const moves = [...Object.keys(MOVES), ...(desk.isServer ? ['miss pinned'] : [])];
  return [
    ...(news[desk.awaits] ?? []),
    ...people.flatMap((player) => moves.map((move) => `${player} ${move}`)),
  ];
}

/** Versions rise without end, so a state is known by how far each is from the present one. */
function keyOf({ referee, desk }) {
  const { value, context } = referee.getSnapshot();
  return JSON.stringify([value, context], (name, field) =>
    name === 'version' ? field - desk.version : field,
  );
}

test.each([
  ['two people on a server', { hasComputer: false, isServer: true }],
  ['the computer on a server', { hasComputer: true, isServer: true }],
  ['two people at one device', { hasComputer: false, isServer: false }],
  ['the computer on a device', { hasComputer: true, isServer: false }],
])('with %s, every step from every state agrees with the desk', (_, table) => {
  const answers = new Set();
  const graph = liveGraph(
    (steps) => replay(table, steps),
    (live) => {
      expectAgreement(live);
      for (const answer of live.heard.answers) answers.add(answer);
      return { key: keyOf(live), onward: stepsFrom(live) };
    },
  );
  const ways = Object.values(graph).map(({ state }) => state.context.steps.join());
  expect(ways).toContainEqual(expect.stringMatching(/rematch.*saved$/));
  expect(answers.has('stale')).toBe(table.isServer);
});

test('with a draft, a look and a guest who asks twice, those steps cover the whole chart', () => {
  const device = replay({ isServer: false }, []);
  const draft = { placements, deals: 1 };
  ask(device.referee, { type: 'KEEP_DRAFT', draft });
  device.referee.send({ type: 'LOOK', viewer: 'p1' });
  device.referee.send({ type: 'SAVED' });
  expect([device.referee.getSnapshot().context.series.draft, device.heard.answers]).toEqual([
    draft,
    [],
  ]);

  const { referee, heard } = replay({ isServer: true }, []);
  for (const token of ['bo', 'bo', 'cy']) ask(referee, { type: 'JOIN', name: token, token, id: 1 });
  referee.send({ type: 'SAVED' });
  expect([heard.state.record.names.p2, heard.answers, unseen()]).toEqual([
    'bo',
    ['accepted', 'accepted', 'seat-taken'],
    [],
  ]);
});
