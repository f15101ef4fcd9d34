import { expect, test } from '@jest/globals';
import { createRandom, shuffled } from '../../src/domain/random.js';
import { Game } from '../../src/index.js';
import { chooseFleet, oddsOf, reviewOf, sampleFleets } from '../../src/opponent/index.js';
import { across, battle, duel, fireAll, valueOf } from '../support/moves.js';

/** Every fleet that would have shown what a view does, found by trying them all. It imports nothing. */
function everyFleet({ rules, players: { p2 } }) {
  const reach = { allowed: 0, corners: 1, never: 2 }[rules.touching];
  const isHit = ({ row, column }) => p2.cells[row][column] === 'hit';
  const clash = (a, b) => {
    const gaps = [Math.abs(a.row - b.row), Math.abs(a.column - b.column)];
    return Math.max(...gaps) <= 1 && gaps[0] + gaps[1] <= reach;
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

function cellsOf(rules, placements) {
  const game = new Game({ rules });
  valueOf(game.placeFleet('p1', placements));
  return game.view('p1').players.p1.ships.flatMap(({ cells }) => cells);
}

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

test('a review reviews each shot by what was seen when it was called, and a volley as a whole', () => {
  const reviewUnder = (turn, play) => {
    const game = new Game({ rules: { rows: 1, columns: 4, fleet: [2, 1], turn } });
    for (const player of ['p1', 'p2'])
      game.placeFleet(player, [
        { ship: 'Destroyer', from: 'A1', to: 'A2' },
        { ship: 'Patrol Boat', from: 'A4', to: 'A4' },
      ]);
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
