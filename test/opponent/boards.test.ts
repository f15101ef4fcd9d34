import { expect, test } from '@jest/globals';
import { Board } from '../../src/index.js';
import { sampleBoards, sampleFleets } from '../../src/index.opponent.js';
import { battle, fireAll } from '../support/moves.js';

test.each([{}, { hits: 'named' }, { sinking: 'silent' }, { touching: 'never' }])(
  'under %j, a sampled board has a sampled fleet, and the shots of the view',
  (rules) => {
    const game = fireAll(battle({ rules }), 'I1 B1 I2 B2 A2 B3 J9 B4');
    // As it would come from a server.
    const view = JSON.parse(JSON.stringify(game.view('p1')));
    const boards = sampleBoards(view, { count: 5, seed: 1 });
    expect(boards.map(Board.placements)).toEqual(sampleFleets(view, { count: 5, seed: 1 }));
    for (const board of boards) {
      expect([Board.cells(board), Board.targets(board)]).toEqual([
        view.players.p2.cells,
        game.targets(),
      ]);
    }
  },
);

test('a wrong call of sampleBoards is told by that name', () => {
  expect(() => sampleBoards(battle().view('p1'), { size: 5 })).toThrow('sampleBoards(');
});
