import { expect, test } from '@jest/globals';
import { aimInView, isWasted } from '../../src/domain/view.js';
import { Coordinate } from '../../src/index.js';
import { allCells, battle, duel, fireAll, verdictOf } from '../support/moves.js';

test('a view refuses the shots that its match would', () => {
  const game = fireAll(duel(), 'A1 A1');
  for (const target of ['A1', 'A2', 'Z9']) {
    expect(verdictOf(aimInView(game.view('p1'), 'p2', [target]))).toEqual(
      verdictOf(game.checkFire('p1', target)),
    );
  }
});

test('a shot is wasted only at open water beside a sunk ship, where ships may not touch', () => {
  const wastedUnder = (rules) => {
    const view = fireAll(battle({ rules }), 'J3 B3 I1 B1 I2 B2').view('p1');
    const cells = allCells(view.rules).filter((at) => isWasted(view, 'p2', at));
    return cells.map((at) => Coordinate.format(at)).join(' ');
  };
  expect(['house', 'classic'].map(wastedUnder)).toEqual(['H1 H2 H3 I3 J1 J2', '']);
});
