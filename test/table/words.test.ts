import { expect, test } from '@jest/globals';
import { describeNews, describeScore } from '../../src/table/words.js';
import { battle, fireAll } from '../support/moves.js';

const reportOf = (game, more) => ({
  view: game.view(),
  shots: game.shots,
  seats: { p1: 'here', p2: 'computer' },
  ...more,
});

test("a run of the other side's shots is told by its hits, and a named hit is no sinking", () => {
  const newsAfter = (cells) =>
    describeNews(reportOf(fireAll(battle({ rules: 'salvo' }), `J1 J2 J3 J4 A1 ${cells}`))).map(
      ({ text }) => text,
    );
  expect(newsAfter('I1 I2 B1')).toEqual([
    'Player 1 fired at A1: Carrier hit.',
    'Player 2 fired 3 shots: Destroyer hit at I1, Destroyer sunk at I2.',
  ]);
  expect(newsAfter('B1 B2')[1]).toBe('Player 2 fired 2 shots: all missed.');
});

test('the score appears with the first rematch, and counts a match once it is won', () => {
  const game = battle();
  const scoreWith = (p1) => describeScore(reportOf(game, { score: { p1, p2: 0 } }));
  expect([scoreWith(0), scoreWith(1)]).toEqual([undefined, 'Score: Player 1 1, Player 2 0.']);
  game.resign('p1');
  expect(scoreWith(1)).toBe('Score: Player 1 1, Player 2 1.');
});
