import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { emptyBoard } from '../../src/domain/board.js';
import { pack } from '../../src/domain/pack.js';
import { Space } from '../../src/domain/space.js';
import { Board, Coordinate, presets, Rules } from '../../src/index.js';
import { across, allCells, boardOf, down, FLEET, valueOf, verdictOf } from '../support/moves.js';

/** Counts layouts from what `Board.place` says of each pair of ships; equal ships count as one. */
function countLayouts(rules) {
  const empty = emptyBoard(rules);
  const spots = rules.fleet.flatMap(({ name, length }, ship) =>
    allCells(rules)
      .flatMap((cell) =>
        length === 1 ? [across(name, cell)] : [across(name, cell), down(name, cell)],
      )
      .map((placement, order) => ({
        ship,
        length,
        order,
        placement,
        alone: Board.place(empty, placement),
      }))
      .filter(({ alone }) => alone.ok),
  );
  const suits = spots.map((a) =>
    spots.map(
      (b) =>
        b.ship > a.ship &&
        (a.length !== b.length || b.order > a.order) &&
        Board.place(a.alone.value, b.placement).ok,
    ),
  );
  const count = (ship, open) =>
    ship === rules.fleet.length - 1
      ? open.length
      : open
          .filter((spot) => spots[spot].ship === ship)
          .reduce(
            (sum, spot) =>
              sum +
              count(
                ship + 1,
                open.filter((other) => suits[spot][other]),
              ),
            0,
          );
  return count(0, [...spots.keys()]);
}

const named = (lengths) => lengths.map((length, index) => ({ name: `Ship ${index}`, length }));
const draw = (board, seed) => valueOf(Board.placeRandomly(board, seed));
const keyOf = (board) => JSON.stringify(Board.placements(board));

// Published by Canon-Regularis/mayflower (4×4) and in Thielemann's battleship-combinatorics.
test.each([
  [4, 4, [2, 2], 'allowed', 224],
  [4, 4, [3, 2], 'allowed', 264],
  [2, 10, [5, 4, 3, 3, 2], 'never', 0],
  [3, 10, [5, 4, 3, 3, 2], 'never', 28],
  [4, 10, [5, 4, 3, 3, 2], 'never', 3216],
  [5, 10, [5, 4, 3, 3, 2], 'never', 665_992],
])(
  '%i×%i with fleet %j and touching %s has %i layouts (slow)',
  (rows, columns, lengths, touching, count) => {
    expect(countLayouts({ rows, columns, fleet: named(lengths), touching })).toBe(count);
  },
);

test('classic has no layout on 6×6 when ships may never touch (slow)', () => {
  expect(countLayouts({ ...presets.house, rows: 6, columns: 6 })).toBe(0);
});

test('rules are accepted just when trying every placement finds a layout', () => {
  const verdicts = new Set();
  const side = fc.integer({ min: 1, max: 4 });
  const property = fc.property(
    fc.record({
      rows: side,
      columns: side,
      fleet: fc.array(side, { minLength: 2, maxLength: 4 }).map(named),
      touching: fc.constantFrom('allowed', 'corners', 'never'),
    }),
    (rules) => {
      const verdict = verdictOf(Rules.create(rules));
      expect(verdict).toBe(countLayouts(rules) > 0 ? 'ok' : 'no-room');
      verdicts.add(verdict + rules.touching);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 400 });
  expect(verdicts.size).toBe(6);
});

test.each(['allowed', 'never'])('every layout is equally likely with touching %s', (touching) => {
  const board = boardOf({ rows: 3, columns: 4, fleet: [3, 2], touching });
  const layouts = countLayouts(board.rules);
  const each = 60;
  const counts = new Map();
  for (let seed = 0; seed < layouts * each; seed++) {
    const key = keyOf(draw(board, seed));
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const chiSquared = [...counts.values()].reduce((sum, n) => sum + (n - each) ** 2 / each, 0);
  expect(counts.size).toBe(layouts);
  expect(chiSquared).toBeLessThan(layouts + 3 * Math.sqrt(2 * layouts));
});

test('classic layouts cover a corner 8.00% of the time and a centre cell 21.36% (slow)', () => {
  const games = 10_000;
  const boards = Array.from({ length: games }, (_, seed) => draw(boardOf('classic'), seed));
  const share = (cells) =>
    cells.flatMap((cell) => boards.filter((board) => verdictOf(Board.fire(board, cell)) === 'hit'))
      .length /
    (games * cells.length);
  expect(Math.abs(share(['A1', 'A10', 'J1', 'J10']) - 0.08)).toBeLessThan(0.004);
  expect(Math.abs(share(['E5', 'E6', 'F5', 'F6']) - 0.2136)).toBeLessThan(0.006);
});

test.each([
  ['3×10, never touching', { rows: 3, touching: 'never' }],
  ['three 3-ships on 3×3', { rows: 3, columns: 3, fleet: [3, 3, 3] }],
  ['german', 'german'],
  ['russian on 7×7', { ...presets.russian, rows: 7, columns: 7 }],
  ['a full 100×100', { rows: 100, columns: 100, fleet: Array(100).fill(100) }],
  [
    'ships of every length',
    {
      rows: 60,
      columns: 60,
      touching: 'never',
      fleet: Array.from({ length: 58 }, (_, n) => n + 1),
    },
  ],
])('a crowded board still gets legal, varied layouts (slow): %s', (_, rules) => {
  const boards = [1, 2, 3].map((seed) => draw(boardOf(rules), seed));
  expect(boards.every(Board.isReady)).toBe(true);
  expect(new Set(boards.map(keyOf)).size).toBeGreaterThan(1);
});

test('a seed repeats its layout, and no other seed gives it', () => {
  const keys = [1, 1, 2, 1.5, -1, 2 ** 32 + 1].map((seed) => keyOf(draw(boardOf('classic'), seed)));
  expect(keys[0]).toBe(keys[1]);
  expect(new Set(keys).size).toBe(5);
});

test('randomising keeps the ships already placed and leaves no ghost cells', () => {
  const kept = [FLEET[0], down('Battleship', 'D10')];
  const board = draw(boardOf('classic', ...kept), 3);
  expect(Board.placements(board).slice(0, 2)).toEqual(kept);
  expect(Board.placements(board)).toHaveLength(5);
  const hits = allCells(board.rules).filter((cell) => verdictOf(Board.fire(board, cell)) === 'hit');
  expect(hits).toHaveLength(17);
});

test('randomising says so when the placed ships leave no room', () => {
  const board = boardOf({ rows: 1, columns: 5, fleet: [3, 2] }, across('Destroyer', 'A2'));
  expect(Board.placeRandomly(board, 1).error).toEqual({
    code: 'no-room',
    message: 'No room was found for the remaining ships: no legal layout exists.',
  });
});

test.each([
  ['columns', down, ['N6', 'F48', 'P15'], []],
  ['columns, with a boat', down, ['N6', 'F48', 'P15'], [1]],
  ['rows', across, ['F14', 'AV6', 'O16'], []],
])('long ships that fit only in parallel %s are lined up', (_, lie, cells, more) => {
  const lengths = [
    49, 48, 46, 45, 44, 43, 42, 42, 42, 40, 39, 37, 37, 37, 35, 35, 35, 34, 34, 33, 33, 31, 29,
  ];
  const placed = cells.map((from, index) => lie(`Ship ${20 + index}`, from));
  const rules = { rows: 50, columns: 50, touching: 'corners', fleet: named([...lengths, ...more]) };
  const board = draw(boardOf(rules, ...placed), 1);
  expect([Board.isReady(board), Board.placements(board).slice(20, 23)]).toEqual([true, placed]);
});

test('a seed gives the layout that it gave in the first release', () => {
  const { layouts } = JSON.parse(readFileSync('test/fixtures/seeded.json', 'utf8'));
  for (const { rules, seed, placements } of layouts) {
    const drawn = Board.placements(draw(boardOf(rules), seed));
    expect(drawn.map(({ from, orientation }) => from + orientation[0]).join(' ')).toBe(placements);
  }
});

// Loading a match runs this search again, so a weaker one would refuse matches that were saved.
test('each order of search packs the tight fleets that it packed in the first release', () => {
  const { packings } = JSON.parse(readFileSync('test/fixtures/seeded.json', 'utf8'));
  for (const { sea, lengths, positions } of packings) {
    const found = valueOf(pack(new Space(sea), lengths));
    expect(
      found.map((at) => Coordinate.format(at) + at.hull.orientation[0] + at.hull.length).join(' '),
    ).toBe(positions);
  }
});

test('ships are lined up longest first, each at the start of the first lane with room', () => {
  const space = new Space({ rows: 50, columns: 50, touching: 'corners' });
  for (const [length, row, column] of [
    [33, 13, 5],
    [31, 5, 47],
    [29, 15, 14],
  ]) {
    space.occupy({ row, column, hull: space.hull(length, 'vertical') });
  }
  const lengths = [
    3, 49, 48, 46, 45, 44, 43, 42, 42, 42, 40, 39, 37, 37, 37, 35, 35, 35, 34, 34, 33,
  ];
  const positions = valueOf(pack(space, lengths)).map(
    (at) => `${Coordinate.format(at)} ${at.hull.length}`,
  );
  expect([...positions.slice(0, 3), positions.at(-1)]).toEqual(['A1 49', 'A3 48', 'A8 46', 'A5 3']);
});
