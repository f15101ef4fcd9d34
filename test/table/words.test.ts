import { expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { describeGiveaway, describeNews, describeScore, nameRules } from '../../src/table/words.js';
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
    'Player 1 fired 5 shots: Carrier hit at A1.',
    'Player 2 fired 3 shots: Destroyer hit at I1, Destroyer sunk at I2.',
  ]);
  expect(newsAfter('B1 B2')[1]).toBe('Player 2 fired 2 shots: all missed.');
});

test('in brief, a run is told by its count of hits and what it sank', () => {
  const briefly = (cells) =>
    describeNews(reportOf(fireAll(battle({ rules: 'salvo' }), `J1 J2 J3 J4 J5 ${cells}`)), true)[1]
      .text;
  expect(['B1 B2', 'A1 B1', 'I1 I2 B1', 'I1 I2 G1 G2 G3'].map(briefly)).toEqual([
    'Player 2 fired 2 shots: all missed.',
    'Player 2 fired 2 shots: Carrier hit at A1.',
    'Player 2 fired 3 shots: 2 hits, Destroyer sunk.',
    'Player 2 fired 5 shots: 5 hits, 2 ships sunk.',
  ]);
});

test('rules are named for their preset, whatever their letters, or else described', () => {
  const rules = [{ notation: 'cyrillic' }, 'volley', { rows: 8, fleet: [3, 2], sinking: 'silent' }];
  expect(rules.map((each) => nameRules(new Game({ rules: each }).rules))).toEqual([
    'Classic',
    'Volley',
    '8×10, ships may touch, turns alternate, silent sinking, ships of 3, 2',
  ]);
});

test('the score appears with the first rematch, and counts a match once it is won', () => {
  const game = battle();
  const scoreWith = (p1) => describeScore(reportOf(game, { score: { p1, p2: 0 } }));
  expect([scoreWith(0), scoreWith(1)]).toEqual([undefined, 'Score: Player 1 1, Player 2 0.']);
  game.resign('p1');
  expect(scoreWith(1)).toBe('Score: Player 1 1, Player 2 1.');
});

test('a salvo that has been answered is told whole, so that an early hit is not lost', () => {
  const game = fireAll(battle({ rules: 'salvo' }), 'A1 J1 J2 J3 J4 J1');
  expect(describeNews(reportOf(game))[0]).toEqual({
    text: 'Player 1 fired 5 shots: Carrier hit at A1.',
    isHit: true,
  });
});

test('silent sinking is said to be no secret under named hits too', () => {
  const under = (hits) => describeGiveaway({ turn: 'alternate', sinking: 'silent', hits });
  expect([under('named'), under('unnamed')]).toEqual([
    expect.stringContaining('named hits'),
    undefined,
  ]);
});
