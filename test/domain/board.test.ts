import { describe, expect, test } from '@jest/globals';
import { moveShipTo } from '../../src/domain/board.js';
import { crosswise } from '../../src/domain/geometry.js';
import { Board, Coordinate, Fleet, Game, presets } from '../../src/index.js';
import { across, allCells, boardOf, down, FLEET, valueOf, verdictOf } from '../support/moves.js';

const cellsOf = (board, index) => board.fleet.ships[index].cells.map(Coordinate.format).join(' ');
const placing = (board, placement) => verdictOf(Board.place(board, placement));

describe('acceptance criteria', () => {
  test('a ship outside the board fails with an error', () => {
    expect(Board.place(boardOf('classic'), down('Cruiser', 'I3')).error).toMatchObject({
      code: 'out-of-bounds',
      message: 'The Cruiser does not fit there: K3 is off the board, which runs from A1 to J10.',
    });
  });

  test('an overlapping ship does not overwrite the first', () => {
    const board = boardOf('classic', across('Carrier', 'C1'));
    const before = JSON.stringify(board);
    expect(Board.place(board, down('Cruiser', 'A4')).error).toMatchObject({
      code: 'overlap',
      message: 'The Cruiser would overlap the Carrier at C4.',
    });
    expect(JSON.stringify(board)).toBe(before);
  });

  test('a diagonal ship is refused', () => {
    const board = boardOf('classic');
    expect(placing(board, { ship: 'Cruiser', from: 'A1', to: 'C3' })).toBe('not-straight');
    expect(placing(board, { ship: 'Cruiser', from: 'A1', orientation: 'diagonal' })).toBe(
      'not-straight',
    );
  });

  test('a board is ready once all its ships are placed, and hidden from the opponent', () => {
    const game = new Game();
    const readiness = FLEET.map((placement) => {
      valueOf(game.place('p1', placement));
      return game.view('p2').players.p1.ready;
    });
    expect(readiness).toEqual([false, false, false, false, true]);
    expect(game.view('p2').players.p1.ships.map((ship) => ship.cells)).toEqual(Array(5).fill(null));
    expect(game.view('p1').players.p1.ships.flatMap((ship) => ship.cells)).toHaveLength(17);
  });
});

describe('placing', () => {
  test('a ship never wraps around the edge', () => {
    expect(cellsOf(boardOf('classic', across('Destroyer', 'A9')), 4)).toBe('A9 A10');
    expect(placing(boardOf('classic'), across('Destroyer', 'A10'))).toBe('out-of-bounds');
  });

  test('rows and columns are not swapped, and no width is assumed', () => {
    const wide = boardOf({ rows: 2, columns: 12, fleet: [3] });
    expect(placing(wide, across('Cruiser', 'B10'))).toBe('ok');
    expect(placing(wide, down('Cruiser', 'A1'))).toBe('out-of-bounds');
    const tall = boardOf({ rows: 12, columns: 2, fleet: [3] }, down('Cruiser', 'J2'));
    const outcomes = ['L2', 'L1', 'B12'].map((cell) => verdictOf(Board.fire(tall, cell)));
    expect(outcomes).toEqual(['hit', 'miss', 'out-of-bounds']);
  });

  test('ends come in either order and must span the ship', () => {
    expect(cellsOf(boardOf('duel', { ship: 'Cruiser', from: 'C2', to: 'A2' }), 0)).toBe('A2 B2 C2');
    expect(placing(boardOf('duel'), { ship: 'Cruiser', from: 'A1', to: 'A4' })).toBe(
      'wrong-length',
    );
  });

  test('a placement has its other end or an orientation, not both or neither', () => {
    const board = boardOf('duel');
    expect(placing(board, { ship: 'Cruiser', from: 'A1' })).toBe('not-straight');
    expect(placing(board, { ...down('Cruiser', 'A1'), to: 'A3' })).toBe('not-straight');
    expect(placing(board, down('Cruiser', 'top'))).toBe('bad-coordinate');
  });

  test('names and orientations match in any case', () => {
    const board = boardOf('russian', {
      ship: ' patrol  BOAT 2',
      from: 'a1',
      orientation: 'Vertical',
    });
    expect(Board.placements(board)).toEqual([across('Patrol Boat 2', 'A1')]);
  });

  test.each([
    ['allowed', 'ok', 'ok'],
    ['corners', 'touching', 'ok'],
    ['never', 'touching', 'touching'],
  ])(
    'with touching %s, a shared side is %s and a shared corner is %s',
    (touching, side, corner) => {
      const board = boardOf({ touching }, across('Carrier', 'A1'));
      const verdicts = ['B5', 'B6', 'B7'].map((cell) => placing(board, across('Cruiser', cell)));
      expect(verdicts).toEqual([side, corner, 'ok']);
    },
  );

  test('a removed ship leaves nothing behind', () => {
    const board = valueOf(Board.remove(boardOf('house', across('Carrier', 'A1')), 'carrier'));
    expect(board).toEqual(boardOf('house'));
  });

  test('ships stay put once the board has been fired at', () => {
    const { board } = valueOf(Board.fire(boardOf('classic', FLEET[0]), 'C1'));
    expect(placing(board, FLEET[1])).toBe('wrong-phase');
    expect(verdictOf(Board.remove(board, 'Carrier'))).toBe('wrong-phase');
  });
});

describe('firing', () => {
  test('a hit damages only the ship that was struck, though another is as long', () => {
    const { board } = valueOf(Board.fire(boardOf('classic', ...FLEET), 'G2'));
    expect(board.fleet.ships.map((ship) => ship.hits)).toEqual([0, 0, 0, 1, 0]);
  });

  test('a shot leaves the old board as it was', () => {
    const board = boardOf('classic', ...FLEET);
    Board.fire(board, 'A1');
    expect(board).toEqual(boardOf('classic', ...FLEET));
  });

  test('on the largest board each cell can be fired at exactly once', () => {
    let board = boardOf({ rows: 100, columns: 100, fleet: [100] }, down('Dreadnought', 'A100'));
    const counts = { miss: 0, hit: 0, sunk: 0, 'already-fired': 0 };
    for (const cell of allCells(board.rules)) {
      const shot = valueOf(Board.fire(board, cell));
      board = shot.board;
      counts[shot.outcome]++;
      counts[verdictOf(Board.fire(board, cell))]++;
    }
    expect(counts).toEqual({ miss: 9900, hit: 99, sunk: 1, 'already-fired': 10_000 });
    expect(Fleet.isSunk(board.fleet)).toBe(true);
  });

  test.each([
    ['K3', 'K3'],
    ['A0', 'A0'],
    [{ row: -1, column: 0 }, '(-1, 0)'],
    [{ row: 0, column: -2 }, '(0, -2)'],
  ])('%j is off the board', (target, name) => {
    expect(Board.fire(boardOf('classic'), target).error.message).toBe(
      `${name} is off the board, which runs from A1 to J10.`,
    );
  });
});

test('a shot at what is no cell is refused', () => {
  expect(Board.fire(boardOf('duel'), 'b').error.code).toBe('bad-coordinate');
});

test('a ship is moved over its own cells, or placed if it was not yet', () => {
  let board = Board.create(presets.duel);
  for (const orientation of ['vertical', 'horizontal'].map(crosswise)) {
    const placement = { ship: 'Cruiser', from: 'A1', orientation };
    board = valueOf(moveShipTo(board, placement));
    expect(Board.placements(board)).toEqual([placement]);
  }
});

test('a board takes whatever rules a Game does, and throws the same error', () => {
  for (const rules of [undefined, 'Russian', { fleet: [2] }]) {
    expect(Board.create(rules).rules).toEqual(new Game({ rules }).rules);
  }
  expect(Board.create({ fleet: [2] }).fleet.ships[0].name).toBe('Destroyer');
  for (const rules of ['chess', { rows: 0 }, { fleet: [11] }]) {
    const { error } = Game.create({ rules });
    expect(() => Board.create(rules)).toThrow(
      expect.objectContaining({ name: 'BattleshipError', ...error }),
    );
  }
});

test('a board tells its cells and its targets', () => {
  const placed = valueOf(
    Board.place(Board.create({ rows: 2, columns: 2, fleet: [2] }), across('Destroyer', 'A1')),
  );
  const board = ['A2', 'B1'].reduce((before, at) => valueOf(Board.fire(before, at)).board, placed);
  expect(Board.cells(board)).toEqual([
    ['unfired', 'hit'],
    ['miss', 'unfired'],
  ]);
  expect(Board.targets(board).map((at) => Coordinate.format(at))).toEqual(['A1', 'B2']);
});
