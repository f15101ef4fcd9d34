import { expect, jest, test } from '@jest/globals';
import { Coordinate, Game } from '../../src/index.js';
import { chooseFleet, chooseVolley, reviewOf } from '../../src/index.opponent.js';
import { costliestOf, reviewVolley, volleysOf } from '../../src/review/review.js';
import { verdictOn } from '../../src/review/verdict.js';
import { describeFacts, describeVerdict } from '../../src/review/words.js';
import { across, battle, fireAll, valueOf } from '../support/moves.js';

// A player meets the same positions against either opponent, and a seed gives them the same odds.
jest.mock('../../src/opponent/odds.js', () => {
  const actual = jest.requireActual('../../src/opponent/odds.js');
  const known = new Map();
  const oddsAgainst = (...args) => {
    const key = JSON.stringify(args);
    return known.get(key) ?? known.set(key, actual.oddsAgainst(...args)).get(key);
  };
  return { ...actual, oddsAgainst };
});

function verdictOf(game) {
  const match = { view: game.view(), shots: game.shots };
  return verdictOn(
    match.view,
    volleysOf(match).map((volley) => reviewVolley(match, volley, 1)),
  );
}

function started(rules, seed) {
  const game = new Game({ rules });
  for (const player of ['p1', 'p2'])
    game.placeFleet(player, chooseFleet(rules, { seed: player === 'p1' ? seed : -seed }));
  return game;
}

test('a shot is judged by what was seen when it was called, and a volley by what was seen before it', () => {
  const reviewUnder = (turn, play) => {
    const rules = { rows: 1, columns: 4, fleet: [2, 1], turn };
    const game = battle({ rules }, [across('Destroyer', 'A1'), across('Patrol Boat', 'A4')]);
    play(game);
    const { shots, hits, expectedHits } = reviewOf(game, 'p1');
    const sixths = (chance) => Math.round(6 * chance);
    return [
      shots.map(({ chance, best }) => [chance, best.chance].map(sixths).join('/')),
      hits,
      sixths(expectedHits),
    ];
  };
  // Of the six fleets, four cover an end cell and five a middle one.
  expect(reviewUnder('alternate', (game) => fireAll(game, 'A3 A1 A1'))).toEqual([
    ['5/5', '6/6'],
    1,
    11,
  ]);
  expect(reviewUnder('volley', (game) => game.fireVolley('p1', ['A3', 'A1']))).toEqual([
    ['5/5', '4/5'],
    1,
    9,
  ]);
});

test.each([
  ['A2 A3', 'A2 A3'],
  ['A3 A2', 'A3 A2'],
  ['A1 A3', 'A2 A3'],
  ['A3 A1', 'A3 A2'],
  ['A1 A5', 'A2 A3'],
])('the volley %s is set against %s, whatever its order', (called, best) => {
  const rules = { rows: 1, columns: 5, fleet: [3, 1], turn: 'volley' };
  const game = battle({ rules }, [across('Cruiser', 'A1'), across('Patrol Boat', 'A5')]);
  valueOf(game.fireVolley('p1', called.split(' ')));
  expect(
    reviewOf(game, 'p1')
      .shots.map((shot) => Coordinate.format(shot.best.at))
      .join(' '),
  ).toBe(best);
});

test('no opening shot is blamed for not being its own mirror image', () => {
  for (const cell of ['A8', 'C10', 'J3']) {
    const [{ shot, best }] = reviewOf(fireAll(started('german', 1), cell), 'p1', { seed: 1 }).shots;
    expect(best.at).toEqual(shot.at);
  }
});

test('a hit that is left lying is one lapse, however long, and the least likely hit is the best find', () => {
  const game = battle({ rules: { fleet: [3] } }, [across('Cruiser', 'E4')]);
  for (const cell of 'E5 A1 A2 A3 A4 A5 A6 E4 E6'.split(' '))
    for (const player of ['p1', 'p2'])
      game.fire(player, player === 'p1' ? cell : game.targets().at(-1));
  const { worst, bestFind } = verdictOf(game).players.p1;
  expect([worst.map(({ start }) => start), bestFind.volley.start]).toEqual([[2], 0]);
});

function played(rules, level, seed) {
  const game = started(rules, seed);
  for (let turn = game.turn; turn; turn = game.turn) {
    const options = turn === 'p1' ? { level: 'hard', seed } : { level, seed: -seed };
    game.fireVolley(turn, chooseVolley(game.view(turn), options));
  }
  return game;
}

// The benchmark plays twenty of each.
test.each([
  ['classic', [1]],
  ['duel', [1, 2, 3, 4, 5, 6]],
  ['russian', [1]],
  ['volley', [1, 2, 3]],
])(
  'under %s, hard beats easy by aim, and another hard by luck',
  (rules, seeds) => {
    const verdicts = (level) =>
      seeds
        .map((seed) => played(rules, level, seed))
        .filter(({ winner }) => level === 'hard' || winner === 'p1')
        .map((game) => verdictOf(game).decidedBy);
    expect(['easy', 'hard'].map((level) => [...new Set(verdicts(level))])).toEqual([
      ['aim'],
      ['luck'],
    ]);
  },
  180_000,
);

test('a winner who aimed worse is told so, with how close it was and the ship that was never found', () => {
  const fleet = [across('Cruiser', 'A1'), across('Patrol Boat', 'J10')];
  const game = fireAll(
    battle({ rules: { fleet: [3, 1] }, names: { p1: 'Ada', p2: 'Bo' } }, fleet),
    'A1 C3 J1 A3 A10 A2 J10 A1 A2 E5 A3',
  );
  const match = { view: game.view(), shots: game.shots };
  expect([...describeVerdict(match, verdictOf(game)), ...describeFacts(match)]).toEqual([
    'Luck decided it.',
    expect.stringMatching(/^Ada won despite aiming worse: \d+% against \d+%\.$/),
    'Bo was 1 hit short of winning, and never found the Patrol Boat.',
    'The Patrol Boat took Ada longest to find: 4 shots.',
  ]);
});

test.each([
  ['E5 J1 J3', 'leftHitShip'],
  ['J2 I1 J1', 'noShipFits'],
  ['A1 A10 J1', 'poorSearch'],
  ['C3', undefined],
])(
  'after %s the costliest kind of lapse is %s, and a resignation decides by itself',
  (cells, weakness) => {
    const game = battle({ rules: 'duel' }, [across('Cruiser', 'E4')]);
    cells.split(' ').forEach((cell, index) => fireAll(game, `${cell} H${index + 1}`));
    game.resign('p2');
    const { decidedBy, players } = verdictOf(game);
    expect([decidedBy, players.p1.weakness]).toEqual(['neither', weakness]);
  },
);

test("a volley's costliest shot and best find do not depend on the order of its cells", () => {
  const named = (cells) => {
    const game = battle({ rules: { fleet: [2, 2], turn: 'volley' } }, [
      across('Destroyer 1', 'A1'),
      across('Destroyer 2', 'J9'),
    ]);
    game.fireVolley('p1', cells);
    const { worst, bestFind } = verdictOf(game).players.p1;
    return [costliestOf(worst[0].shots).shot.at, bestFind.hit.shot.at];
  };
  expect(named(['J10', 'A1'])).toEqual(named(['A1', 'J10']));
});

test('shots that are too hard to judge are marked and count in no total, and the rest are judged', () => {
  const fleet = Array.from({ length: 54 }, (_, ship) => 2 + (ship % 7));
  const game = started({ rows: 26, columns: 26, fleet, turn: 'volley' }, 1);
  for (let turn = 0; turn < 3; turn++)
    game.fireVolley(game.turn, chooseVolley(game.view(game.turn), { level: 'easy', seed: 1 }));
  const { shots, hits, expectedHits } = reviewOf(game, 'p1', { seed: 1 });
  const judged = shots.filter(({ chance }) => chance !== null);

  expect([shots[0].chance > 0, shots.at(-1)]).toEqual([
    true,
    { shot: game.shots.at(-1), chance: null, best: null },
  ]);
  expect(hits).toBe(judged.filter(({ shot }) => shot.outcome !== 'miss').length);
  expect(expectedHits).toBeCloseTo(judged.reduce((sum, { chance }) => sum + chance, 0));
});
