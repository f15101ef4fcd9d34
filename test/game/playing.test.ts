import { expect, jest, test } from '@jest/globals';
import { createActor } from 'xstate';
import { Game, matchMachine, Rules } from '../../src/index.js';
import {
  across,
  allCells,
  duel,
  expectAgreement,
  fireAll,
  play,
  valueOf,
  verdictOf,
} from '../support/moves.js';
import { Rulebook } from '../support/rulebook.js';

const FLEET = [
  across('Destroyer', { row: 0, column: 0 }),
  across('Patrol Boat', { row: 1, column: 1 }),
];

// A few whole matches, quick enough to run against every mutant; the paths and properties go further.
test.each(
  ['alternate', 'againOnHit', 'salvo'].flatMap((turn) => [
    [turn, 'p1'],
    [turn, 'p2'],
  ]),
)('a whole match agrees with the rulebook at every step (%s, %s first)', (turn, first) => {
  const rules = valueOf(Rules.create({ rows: 2, columns: 2, fleet: [2, 1], turn }));
  const [game, rulebook] = [new Game({ rules, first }), new Rulebook(rules, first)];
  const step = (move) => {
    expect(verdictOf(play(game, move))).toBe(rulebook.play(move));
    expectAgreement(game, rulebook);
    const { winner, lastShot } = game.view();
    expect([winner, lastShot]).toEqual([rulebook.winner, rulebook.shots.at(-1) ?? null]);
  };
  step({ type: 'PLACE', player: 'p1', placement: FLEET[0] });
  step({ type: 'REMOVE', player: 'p1', ship: 'Destroyer' });
  for (const player of ['p1', 'p2']) step({ type: 'PLACE_FLEET', player, placements: FLEET });
  const targets = { p1: allCells(rules), p2: allCells(rules) };
  while (rulebook.turn)
    step({ type: 'FIRE', player: rulebook.turn, target: targets[rulebook.turn].shift() });
});

test('the chart ignores a resignation by a stranger', () => {
  const actor = createActor(matchMachine, { input: { rules: 'duel' } }).start();
  for (const player of ['p1', 'p2'])
    actor.send({ type: 'PLACE', player, placement: across('Cruiser', 'A1') });
  actor.send({ type: 'RESIGN', player: 'p3' });
  expect(actor.getSnapshot().value).toEqual({ inProgress: 'p1' });
});

test('a move after the end is not offered to the stopped machine, and an observer needs no next', () => {
  const report = jest.spyOn(console, 'error');
  duel({ inspect: {} });
  expect(report).not.toHaveBeenCalled();
  report.mockRestore();

  const inspect = jest.fn();
  const game = fireAll(duel({ inspect }), 'A1 B1 A2 B2 A3');
  inspect.mockClear();
  expect([verdictOf(game.fire('p2', 'A1')), inspect.mock.calls]).toEqual(['wrong-phase', []]);
});

test("a listener's own move is heard only after that listener has returned", () => {
  const game = duel();
  const order = [];
  game.subscribe(({ shot }) => {
    if (shot.by === 'p1') game.fire('p2', 'B1');
    order.push(shot.by);
  });
  game.fire('p1', 'A1');
  expect(order).toEqual(['p1', 'p2']);
});
