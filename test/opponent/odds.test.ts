import { expect, test } from '@jest/globals';
import { boardWithFleet } from '../../src/domain/board.js';
import { createRandom, shuffled } from '../../src/domain/random.js';
import { Game, presets } from '../../src/index.js';
import {
  chooseFleet,
  chooseShot,
  oddsOf,
  reviewOf,
  sampleFleets,
} from '../../src/index.opponent.js';
import { across, battle, down, duel, fireAll, valueOf } from '../support/moves.js';

/** Every fleet that would have shown what a view does, found by trying them all. It imports nothing. */
function everyFleet({ rules, players: { p2 } }) {
  const reach = { allowed: 0, corners: 1, never: 2 }[rules.touching];
  const isHit = ({ row, column }) => p2.cells[row][column] === 'hit';
  const clash = (a, b) => {
    const down = Math.abs(a.row - b.row);
    const across = Math.abs(a.column - b.column);
    return down <= 1 && across <= 1 && down + across <= reach;
  };
  const positionsOf = (ship) =>
    p2.cells
      .flatMap((cells, row) => cells.map((_, column) => ({ row, column })))
      .flatMap(({ row, column }) =>
        [0, 1].slice(0, ship.length).map((down) =>
          Array.from({ length: ship.length }, (_, step) => ({
            row: row + down * step,
            column: column + (1 - down) * step,
          })),
        ),
      )
      .filter((cells) =>
        cells.every(({ row, column }) => ['hit', 'unfired'].includes(p2.cells[row]?.[column])),
      )
      .filter((cells) => {
        const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
        if (ship.cells) return same(cells, ship.cells);
        if (rules.hits && !same(cells.filter(isHit), ship.hits ?? [])) return false;
        return rules.sinking || !cells.every(isHit);
      });
  const hits = p2.cells.flat().filter((cell) => cell === 'hit').length;
  return p2.ships
    .map(positionsOf)
    .reduce(
      (fleets, positions) =>
        fleets.flatMap((taken) =>
          positions
            .filter((cells) => !cells.some((a) => taken.some((b) => clash(a, b))))
            .map((cells) => [...taken, ...cells]),
        ),
      [[]],
    )
    .filter((taken) => taken.filter(isHit).length === hits);
}

function coverOf({ rows, columns }, fleets) {
  const cover = new Array(rows * columns).fill(0);
  for (const cells of fleets)
    for (const { row, column } of cells) cover[row * columns + column] += 1 / fleets.length;
  return cover;
}

const worstGap = (a, b) => Math.max(...a.map((chance, cell) => Math.abs(chance - b[cell])));

/** Both players hide the same fleet, and fire at the same cells. */
function position(rules, seed, shots) {
  const game = new Game({ rules });
  for (const player of ['p1', 'p2']) game.placeFleet(player, chooseFleet(rules, { seed }));
  for (const at of shuffled(game.targets(), createRandom(seed)).slice(0, shots))
    for (const player of ['p1', 'p2']) game.fire(player, at);
  return game;
}

const cellsOf = (rules, placements) =>
  valueOf(boardWithFleet(rules, placements)).fleet.ships.flatMap(({ cells }) => cells);

const MIXES = ['allowed', 'corners', 'never'].flatMap((touching) =>
  ['unnamed', 'named'].flatMap((hits) =>
    ['announced', 'silent'].map((sinking) => ({ touching, hits, sinking })),
  ),
);

test.each(MIXES)('the odds and the samples are those of every fleet that fits: %j', (mix) => {
  const boards = [
    { rows: 4, columns: 5, fleet: [3, 2, 2] },
    { rows: 5, columns: 4, fleet: [3, 1, 1] },
    { rows: 9, columns: 1, fleet: [2, 1, 1] },
  ];
  for (let seed = 0; seed < 12; seed++) {
    const game = position({ ...boards[seed % 3], ...mix }, seed, seed);
    const view = game.view('p1');
    const exact = coverOf(view.rules, everyFleet(view));
    expect(worstGap(oddsOf(view, { seed }).flat(), exact)).toBeLessThan(0.015);
    if (seed % 4 > 0) continue;
    const samples = sampleFleets(view, { count: 600, seed }).map((fleet) =>
      cellsOf(view.rules, fleet),
    );
    expect(worstGap(coverOf(view.rules, samples), exact)).toBeLessThan(0.08);
  }
});

test.each([{}, { sinking: 'silent' }])(
  'with too many fleets to list, the odds are still close: %j',
  (mix) => {
    const fleet = ['Battleship', 'Cruiser', 'Destroyer 1', 'Destroyer 2'].map((ship, row) =>
      across(ship, `${'ACEF'[row]}2`),
    );
    const view = fireAll(
      battle({ rules: { rows: 6, columns: 6, fleet: [4, 3, 2, 2], ...mix } }, fleet),
      'C3 C3 D4 D4',
    ).view('p1');
    const fleets = everyFleet(view);
    expect([fleets.length > 20_000, view.players.p2.cells.flat().includes('hit')]).toEqual([
      true,
      true,
    ]);
    expect(worstGap(oddsOf(view, { seed: 1 }).flat(), coverOf(view.rules, fleets))).toBeLessThan(
      0.02,
    );
  },
);

test('the empty classic board has its published odds, in setup too, and a seed repeats them', () => {
  const odds = oddsOf(new Game().view('p2'), { seed: 1 });
  expect(worstGap([odds[0][0], odds[4][5]], [0.08, 0.2136])).toBeLessThan(0.01);
  expect(oddsOf(battle().view(), { seed: 1 })).toEqual(odds);
});

test('a hit is certain, a miss is impossible, and after the end only the shown fleet is left', () => {
  const game = fireAll(
    battle({ rules: { notation: 'cyrillic', fleet: [3] } }, [across('Cruiser', 'А1')]),
    'А1 А1 К10',
  );
  const odds = oddsOf(game.view('p1'));
  expect([odds[0][0], odds[9][9]]).toEqual([1, 0]);
  game.resign('p2');
  const [fleet] = sampleFleets(game.view('p1'), { count: 1 });
  expect(fleet).toEqual(JSON.parse(game.save()).fleets.p2);
});

test('a view that no fleet fits, and a wrong call, get an error that says so', () => {
  const view = duel().view('p1');
  view.players.p2.cells[0][0] = view.players.p2.cells[5][5] = 'hit';
  expect(() => oddsOf(view)).toThrow('No fleet agrees with this view.');
  expect(() => sampleFleets(battle().view('p1'), { count: -1 })).toThrow(
    'The count is a whole number',
  );
  expect(() => sampleFleets(battle().view('p1'))).toThrow('The call is sampleFleets(');
  expect(() => reviewOf(battle().view('p1'), 'p1')).toThrow('The call is reviewOf(');
});

test.each(MIXES)(
  'a chance is 0 or 1 only where it is so, whether counted or sampled: %j',
  (mix) => {
    for (let seed = 0; seed < 4; seed++) {
      const view = position({ rows: 6, columns: 6, fleet: [4, 3, 2], ...mix }, seed, 3 * seed).view(
        'p1',
      );
      const fleets = everyFleet(view);
      const exact = coverOf(view.rules, fleets);
      const odds = oddsOf(view, { seed }).flat();
      const claims = odds.flatMap((chance, cell) =>
        chance % 1 === 0 ? Math.abs(chance - exact[cell]) : 0,
      );
      expect(Math.max(...claims)).toBeLessThan(0.5 / fleets.length);
    }
  },
);

test('where ships may meet only at corners, none ends beside the hits of another', () => {
  const rules = { rows: 3, columns: 5, fleet: [3, 2], touching: 'corners' };
  const game = battle({ rules }, [down('Cruiser', 'A3'), down('Destroyer', 'A5')]);
  const view = fireAll(game, 'A3 A3 B3 B3').view('p1');
  expect(oddsOf(view).map((row) => row[1])).toEqual([0, 0, 0]);
  expect(worstGap(oddsOf(view).flat(), coverOf(view.rules, everyFleet(view)))).toBeLessThan(1e-9);
});

test('a long line of hits is one ship, though many ships could cross it', () => {
  const view = position(
    { rows: 24, columns: 18, fleet: [15, 15, 18, 15, 17, 12, 4, 18, 13, 17] },
    1,
    0,
  ).view('p1');
  const { cells } = view.players.p2;
  for (let row = 2; row < 17; row++) cells[row][12] = 'hit';
  cells[1][12] = cells[6][2] = 'miss';
  // Every ship of the line's length would have sunk, so a longer one goes on below it.
  for (const seed of [1, 2, 3]) expect(oddsOf(view, { seed })[17][12]).toBeGreaterThan(0.95);
});

test('of the cells that are given about a chance, about that share hold a ship', () => {
  const boards = [
    { rows: 6, columns: 7, fleet: [3, 3, 2, 1], touching: 'never' },
    { rows: 8, columns: 8, fleet: [5, 4, 4, 3, 3, 2], sinking: 'silent' },
    { rows: 10, columns: 10 },
    { rows: 9, columns: 14, fleet: [8, 7, 6, 5, 4], touching: 'corners', hits: 'named' },
    { rows: 20, columns: 20, fleet: [19, 18, 17, 16, 15, 14] },
  ];
  const tenths = Array.from({ length: 11 }, () => ({ cells: 0, expected: 0, ships: 0 }));
  for (let seed = 0; seed < 100; seed++) {
    const rules = boards[seed % boards.length];
    const game = position(rules, seed, 0);
    const level = ['easy', 'medium'][seed % 2];
    for (
      let shots = (rules.rows * rules.columns * (1 + (seed % 3))) / 8;
      shots > 0 && game.turn;
      shots--
    )
      game.fire(game.turn, chooseShot(game.view(game.turn), { level, seed }));
    const view = game.view('p1');
    const held = coverOf(rules, [cellsOf(view.rules, chooseFleet(rules, { seed }))]);
    const states = view.players.p2.cells.flat();
    for (const [cell, chance] of oddsOf(view, { seed }).flat().entries()) {
      if (states[cell] !== 'unfired') continue;
      const tenth = tenths[Math.round(10 * chance)];
      tenth.cells++;
      tenth.expected += chance;
      tenth.ships += held[cell];
    }
  }
  expect(tenths[3].cells).toBeGreaterThan(1000);
  // A ship's cells come together, so they vary about twice as much as single ones would.
  for (const { cells, expected, ships } of tenths)
    expect(Math.abs(ships - expected)).toBeLessThanOrEqual(2.5 * Math.sqrt(cells));
}, 120_000);

test.each([
  ...Object.keys(presets).map((preset) => [preset, 15]),
  [
    { rows: 26, columns: 26, fleet: [26, 25, 24, 23, 22, 22, 21, 21, 20, 20], sinking: 'silent' },
    100,
  ],
  [{ rows: 8, columns: 8, fleet: [4, 3, 3, 2, 2, 2, 2, 1, 1, 1], touching: 'never' }, 5],
  [{ rows: 100, columns: 100, fleet: Array.from({ length: 100 }, (_, ship) => 2 + (ship % 4)) }, 0],
])(
  '%j is answered after %i shots, and its chances add up to its fleet',
  (rules, shots) => {
    const view = position(rules, 1, shots).view('p1');
    const total = (values) => values.reduce((sum, value) => sum + value);
    expect(total(oddsOf(view, { seed: 1 }).flat())).toBeCloseTo(
      total(view.rules.fleet.map(({ length }) => length)),
      1,
    );
  },
  60_000,
);

test('a view that is too hard is refused as that, and never as one that no fleet fits', () => {
  const fleet = Array.from({ length: 100 }, (_, ship) => 2 + (ship % 9));
  const view = position({ rows: 50, columns: 50, fleet }, 1, 1200).view('p1');
  const refusal = expect.objectContaining({ name: 'BattleshipError', code: 'too-hard' });
  expect(() => oddsOf(view, { seed: 1 })).toThrow(refusal);
  expect(() => sampleFleets(view, { count: 1, seed: 1 })).toThrow(refusal);
}, 60_000);
