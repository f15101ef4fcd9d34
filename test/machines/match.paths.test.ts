import assert from 'node:assert/strict';
import { expect, test } from '@jest/globals';
import { createActor, initialTransition, transition } from 'xstate';
import { getShortestPaths, getSimplePaths } from 'xstate/graph';
import { Game, matchMachine, Rules, shipMachine, viewOf } from '../../src/index.js';
import { chartCoverage } from '../support/coverage.js';
import {
  across,
  allCells,
  down,
  expectAgreement,
  play,
  valueOf,
  verdictOf,
} from '../support/moves.js';
import { Rulebook } from '../support/rulebook.js';

const ACCEPTED = ['ok', 'miss', 'hit', 'sunk'];
const TURN_RULES = ['alternate', 'againOnHit'];

const oneDestroyer = (columns, turn) =>
  valueOf(Rules.create({ rows: 2, columns, fleet: [2], turn }));
const serializeState = ({
  value,
  context: {
    boards: { p1, p2 },
    shotsLeft,
    resigned,
  },
}) => JSON.stringify([value, p1.fleet, p1.fired, p2.fleet, p2.fired, shotsLeft, resigned]);
const isWon = (snapshot) => snapshot.matches('won');

/** Every move on the board, legal or not, by both players. */
function movesFor(rules) {
  const cells = [...allCells(rules), { row: rules.rows, column: 0 }];
  const placements = cells.flatMap((cell) => [across('Destroyer', cell), down('Destroyer', cell)]);
  return ['p1', 'p2'].flatMap((player) => [
    ...placements.map((placement) => ({ type: 'PLACE', player, placement })),
    ...placements.map((placement) => ({ type: 'PLACE_FLEET', player, placements: [placement] })),
    { type: 'REMOVE', player, ship: 'Destroyer' },
    { type: 'RESIGN', player },
    ...cells.map((target) => ({ type: 'FIRE', player, target })),
  ]);
}

/** Every shot, after one placement for each player, in either order. */
function oneLayout(rules) {
  return [
    { type: 'PLACE', player: 'p1', placement: across('Destroyer', { row: 1, column: 0 }) },
    { type: 'PLACE', player: 'p2', placement: down('Destroyer', { row: 0, column: 1 }) },
    ...movesFor(rules).filter(({ type }) => type === 'FIRE'),
  ];
}

function traversal(input, events) {
  const filterEvents = (snapshot, event) => snapshot.can(event);
  return { input, events, serializeState, filterEvents, limit: 100_000 };
}

// The first step of a path is XState's own start event.
const eventsOf = (path) => path.steps.slice(1).map((step) => step.event);

/** The runs of events that have been compared under each set of rules, as a tree. */
const compared = new WeakMap();
const branch = (tree, key) => tree.get(key) ?? tree.set(key, new Map()).get(key);

/** Plays the events on a live game and the rulebook. Paths share beginnings, whose ends are compared once. */
function replay(options, events) {
  const game = new Game(options);
  const rulebook = new Rulebook(options.rules, options.first);
  let tree = branch(compared, options.rules);
  for (const event of events) {
    assert.equal(verdictOf(play(game, event)), rulebook.play(event));
    if (!tree.has(event)) expectAgreement(game, rulebook);
    tree = branch(tree, event);
  }
  return { game, rulebook };
}

test.each(TURN_RULES)('every way to win on 2×2 agrees with the rulebook (%s)', (turn) => {
  const rules = oneDestroyer(2, turn);
  const paths = getSimplePaths(matchMachine, {
    ...traversal({ rules }, oneLayout(rules)),
    toState: isWon,
  });
  const winners = paths.map((path) => replay({ rules }, eventsOf(path)).game.winner);

  expect(paths.length).toBeGreaterThan(500);
  expect(new Set(winners)).toEqual(new Set(['p1', 'p2']));
});

test.each(TURN_RULES)('in every state on 2×3, an illegal move changes nothing (%s)', (turn) => {
  const rules = oneDestroyer(3, turn);
  const moves = movesFor(rules);
  const paths = getShortestPaths(matchMachine, traversal({ rules }, oneLayout(rules)));
  const winners = new Set();

  for (const path of paths) {
    const { game, rulebook } = replay({ rules }, eventsOf(path));
    const actor = createActor(matchMachine, { input: { rules } }).start();
    eventsOf(path).forEach(actor.send);
    const before = [game.snapshot, actor.getSnapshot()];

    const verdicts = moves.map((move) => rulebook.preview(move));
    const verdictsOfGame = moves.map((move, index) => {
      if (ACCEPTED.includes(verdicts[index])) return game.snapshot.can(move) && verdicts[index];
      actor.send(move);
      return verdictOf(play(game, move));
    });
    expect(verdictsOfGame.join()).toBe(verdicts.join());
    expect(game.snapshot).toBe(before[0]);
    expect(actor.getSnapshot()).toBe(before[1]);
    winners.add(game.winner);
  }
  expect(paths.length).toBeGreaterThan(1000);
  expect(winners).toEqual(new Set([null, 'p1', 'p2']));
});

const SALVO = valueOf(
  Rules.create({ rows: 1, columns: 4, fleet: [2, 1], turn: 'salvo', hits: 'named' }),
);

const TWO_SHIPS = [
  across('Destroyer', { row: 0, column: 0 }),
  across('Patrol Boat', { row: 0, column: 3 }),
];

/** The shortest way to every state of a salvo match with two ships each, resignations included. */
function salvoPaths() {
  const events = ['p1', 'p2'].flatMap((player) => [
    { type: 'PLACE_FLEET', player, placements: TWO_SHIPS },
    { type: 'RESIGN', player },
    ...allCells(SALVO).map((target) => ({ type: 'FIRE', player, target })),
  ]);
  return getShortestPaths(matchMachine, traversal({ rules: SALVO }, events));
}

test('every state of a salvo with named hits agrees with the rulebook, and so does its output', () => {
  const endings = new Set();
  for (const path of salvoPaths()) {
    const { game, rulebook } = replay({ rules: SALVO }, eventsOf(path));
    expect(game.snapshot.output?.winner ?? null).toBe(rulebook.winner);
    endings.add(`${rulebook.winner} ${rulebook.resigned}`);
  }
  expect(endings.size).toBe(5);
});

/** The shortest way to every state, where each move is any one or two cells, legal or not. */
function volleyPaths(fields) {
  const rules = valueOf(Rules.create({ ...SALVO, ...fields }));
  const cells = allCells(rules);
  const volleys = cells.flatMap((first) => [[first], ...cells.map((second) => [first, second])]);
  const moves = ['p1', 'p2'].flatMap((player) => [
    { type: 'PLACE_FLEET', player, placements: TWO_SHIPS },
    ...cells.map((target) => ({ type: 'FIRE', player, target })),
    ...volleys.map((targets) => ({ type: 'FIRE_VOLLEY', player, targets })),
  ]);
  return { rules, moves, paths: getShortestPaths(matchMachine, traversal({ rules }, moves)) };
}

test.each(
  ['alternate', 'againOnHit', 'salvo', 'volley'].flatMap((turn) =>
    ['announced', 'silent'].flatMap((sinking) =>
      ['unnamed', 'named'].map((hits) => ({ turn, sinking, hits })),
    ),
  ),
)('every shot and volley from every state agrees with the rulebook under %j', (fields) => {
  const { rules, moves, paths } = volleyPaths(fields);
  const verdicts = new Set();
  for (const path of paths) {
    const { game, rulebook } = replay({ rules }, eventsOf(path));
    for (const move of moves) {
      const verdict = rulebook.preview(move);
      if (path.state.can(move) !== /^(ok|miss|hit|sunk)/.test(verdict)) throw new Error(verdict);
      if (path.state.can(move)) replay({ rules }, [...eventsOf(path), move]);
      else if (verdictOf(play(game, move)) !== verdict) throw new Error(`Not ${verdict}.`);
      verdicts.add(verdict);
    }
  }
  expect([verdicts.has('wrong-count'), /sunk/.test([...verdicts])]).toEqual([
    true,
    fields.sinking === 'announced',
  ]);
});

test('a view is the same from a generated state, a pure transition, a live game and an old snapshot', () => {
  for (const path of salvoPaths()) {
    const game = new Game({ rules: SALVO });
    let [pure] = initialTransition(matchMachine, { rules: SALVO });
    const steps = path.steps.slice(1).map(({ event, state }) => {
      play(game, event);
      [pure] = transition(matchMachine, pure, event);
      return {
        view: JSON.stringify(game.view('p1').players),
        snapshots: [state, pure, game.snapshot],
      };
    });
    for (const { view, snapshots } of steps) {
      for (const snapshot of snapshots)
        expect(JSON.stringify(viewOf(snapshot, 'p1').players)).toBe(view);
    }
  }
});

test('every legal move in every layout on 2×2 agrees too, and together they cover both charts', () => {
  const { inspect, unseen } = chartCoverage(matchMachine, shipMachine);
  expect(unseen()).toContain('ship.sunk');

  for (const [turn, first] of [
    ['alternate', 'p1'],
    ['againOnHit', 'p2'],
  ]) {
    const input = { rules: oneDestroyer(2, turn), first };
    const moves = movesFor(input.rules);
    for (const path of getShortestPaths(matchMachine, traversal(input, moves))) {
      for (const move of moves.filter((move) => path.state.can(move))) {
        replay({ ...input, inspect }, [...eventsOf(path), move]);
      }
    }
  }
  for (const path of salvoPaths()) replay({ rules: SALVO, inspect }, eventsOf(path));
  for (const turn of ['volley', 'salvo']) {
    const { rules, moves, paths } = volleyPaths({ turn });
    for (const path of paths) {
      const last = moves.findLast((move) => path.state.can(move));
      replay({ rules, inspect }, eventsOf(path).concat(last ?? []));
    }
  }
  expect(unseen()).toEqual([]);
});
