import { expect, test } from '@jest/globals';
import { createActor } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { Board, Coordinate, presets, Rules } from '../../src/index.js';
import { placingMachine } from '../../src/table/placing.chart.js';
import { across, allCells, down, FLEET, valueOf } from '../support/moves.js';
import { Rulebook } from '../support/rulebook.js';
import { cell } from '../support/table.js';

const inputFor = (rules, placements = []) => ({
  rules,
  placements,
  player: 'p1',
  seed: 1,
  deals: 0,
});
const choose = (name) => ({ type: 'CHOOSE', at: cell(name) });
const drop = (name) => ({ type: 'DROP', at: cell(name) });
const drag = (ship, grip = 0) => ({ type: 'DRAG', grasp: { ship, grip } });

function after(placements, ...steps) {
  const actor = createActor(placingMachine, {
    input: inputFor(presets.classic, placements),
  }).start();
  for (const step of steps)
    actor.send({ ...(step.type && step), type: `PLACING.${step.type ?? step}` });
  const { context, value, output } = actor.getSnapshot();
  return {
    ...context,
    state: value.arranging ?? value,
    output,
    fleet: Board.placements(context.board),
  };
}

test('after Esc in mid-drag, letting go places nothing', () => {
  expect(after([FLEET[0]], drag(0), 'CANCEL', drop('E5'))).toMatchObject({
    fleet: [FLEET[0]],
    state: 'idle',
    hand: null,
  });
});

test('a lifted ship is still where it lay when another is dragged', () => {
  expect(after([FLEET[0]], choose('A2'), drag(1), 'CANCEL').fleet).toEqual([FLEET[0]]);
  expect(after([FLEET[0]], choose('A2'), drag(1), drop('C1')).fleet).toEqual(FLEET.slice(0, 2));
});

test('a refusal lasts only until the next step', () => {
  const crossing = [[down('Destroyer', 'C4')], choose('C2')];
  expect(after(...crossing).refusal.code).toBe('overlap');
  for (const step of ['ROTATE', 'CANCEL', 'UNDO', 'CLEAR', 'RANDOM', drag(2), choose('A1')]) {
    expect(after(...crossing, step).refusal).toBeNull();
  }
});

test('clicking and dragging hold a ship by the same cell, and keep it on the board', () => {
  const moved = [down('Carrier', 'C8')];
  expect(after([down('Carrier', 'A1')], choose('C1'), choose('E8')).fleet).toEqual(moved);
  expect(after([FLEET[0]], drag(0, 2), 'ROTATE', drop('E8')).fleet).toEqual(moved);
  expect(after([down('Carrier', 'A1')], choose('D1'), choose('B5')).fleet).toEqual([
    down('Carrier', 'A5'),
  ]);
  expect(after([FLEET[0]], choose('A5'), choose('C2')).fleet).toEqual([across('Carrier', 'C1')]);
});

test('a ship that is put down too near an edge slides onto the board', () => {
  expect(after([], choose('B9')).fleet).toEqual([across('Carrier', 'B6')]);
  expect(after([], 'ROTATE', choose('J10')).fleet).toEqual([down('Carrier', 'F10')]);
  expect(after([FLEET[0]], drag(0, 1), drop('D10')).fleet).toEqual([across('Carrier', 'D6')]);
});

test('a placed ship turns where it lies, moved along the board if it must be, or says why it cannot', () => {
  const turned = (placements, name) => after(placements, choose(name), 'ROTATE', 'CANCEL').fleet[0];
  expect(turned([across('Carrier', 'E3')], 'E5')).toEqual(down('Carrier', 'C5'));
  expect(turned([across('Carrier', 'J1')], 'J2')).toEqual(down('Carrier', 'F2'));
  expect(turned([FLEET[0], across('Destroyer', 'B1')], 'A1')).toEqual(down('Carrier', 'A3'));
  expect(after([FLEET[0]], choose('A1'), 'ROTATE', 'UNDO').fleet).toEqual([FLEET[0]]);
  expect(
    after([FLEET[0], across('Battleship', 'B1'), across('Cruiser', 'C5')], choose('A1'), 'ROTATE'),
  ).toMatchObject({
    fleet: { 0: FLEET[0] },
    orientation: 'horizontal',
    refusal: { message: expect.stringContaining('no room to turn') },
  });
});

test('a refused click keeps the ship in hand, and a refused drop puts it back', () => {
  expect(after(FLEET, choose('A5'), choose('C6'))).toMatchObject({
    state: 'holding',
    fleet: FLEET,
    refusal: { code: 'overlap' },
  });
  expect(after(FLEET, drag(0), drop('C3'))).toMatchObject({
    state: 'idle',
    fleet: FLEET,
    refusal: { code: 'overlap' },
  });
});

test('a ship that has been turned is down, so water takes the next one', () => {
  expect(after([across('Carrier', 'E3')], choose('E5'), 'ROTATE', choose('A1')).fleet).toEqual([
    down('Carrier', 'C5'),
    across('Battleship', 'A1'),
  ]);
});

test('with a ship in hand, choosing another takes that one instead', () => {
  expect(after(FLEET, choose('A1'), choose('C3'))).toMatchObject({
    fleet: FLEET,
    hand: { ship: 1, grip: 2 },
    refusal: null,
  });
});

test('undo goes back through moves, deals and clearing, and then takes ships off', () => {
  const steps = [choose('A1'), choose('J1'), 'RANDOM', 'CLEAR'];
  expect(after(FLEET, ...steps, 'UNDO', 'UNDO').fleet[0]).toEqual(across('Carrier', 'J1'));
  expect(after(FLEET, ...steps, 'UNDO', 'UNDO', 'UNDO', 'UNDO').fleet).toEqual(FLEET.slice(0, 4));
});

test('random completes a fleet, and deals a complete one again', () => {
  expect(after([FLEET[0]], 'RANDOM').fleet).toMatchObject({ length: 5, 0: FLEET[0] });
  expect(after([FLEET[0]], 'RANDOM', 'RANDOM').fleet[0]).not.toEqual(FLEET[0]);
});

test('only a complete fleet is ready, and it takes no sixth ship', () => {
  expect(after([], 'READY').refusal.message).toBe('The Carrier has not been placed.');
  expect(after(FLEET, choose('J10'), 'ROTATE', 'READY')).toMatchObject({
    state: 'ready',
    output: FLEET,
  });
});

test('in every state the draft is legal, and no step but Clear or Undo loses a ship (slow)', () => {
  const rules = valueOf(Rules.create({ rows: 2, columns: 3, fleet: [2, 1], touching: 'corners' }));
  const events = [
    ...['CANCEL', 'ROTATE', 'READY'].map((type) => ({ type })),
    ...allCells(rules).flatMap((at) => ['CHOOSE', 'DROP'].map((type) => ({ type, at }))),
    ...[0, 1].flatMap((ship) =>
      ['TAKE', 'DRAG'].map((type) => ({ type, grasp: { ship, grip: 0 } })),
    ),
  ].map((event) => ({ ...event, type: `PLACING.${event.type}` }));
  const paths = getShortestPaths(placingMachine, {
    input: inputFor(rules),
    events,
    serializeState: ({ value, context: { board, hand, orientation } }) =>
      JSON.stringify([value, board.occupants, hand, orientation]),
    limit: 20_000,
  });
  for (const { steps, state } of paths) {
    const rulebook = new Rulebook(rules);
    for (const placement of Board.placements(state.context.board)) {
      expect(
        rulebook.place('p1', { ...placement, from: valueOf(Coordinate.parse(placement.from)) }),
      ).toBe('ok');
    }
    const counts = steps.map((step) => Board.placements(step.state.context.board).length);
    expect(counts).toEqual(counts.toSorted());
    expect(state.context.hand === null).toBe(
      state.matches({ arranging: 'idle' }) || (state.status === 'done' && !state.context.hand),
    );
  }
  expect(paths.length).toBeGreaterThan(200);
});
