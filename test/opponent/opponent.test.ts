import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Coordinate, Game, Rules } from '../../src/index.js';
import { chooseShot } from '../../src/opponent/index.js';
import { across, allCells, battle, fireAll, valueOf } from '../support/moves.js';

const LEVELS = ['easy', 'medium', 'hard'];

function randomBattle(rules, seed) {
  const game = new Game({ rules });
  for (const player of ['p1', 'p2']) valueOf(game.placeRandomly(player, { seed }));
  return game;
}

/** Whether a ship on this cell would touch a sunk ship, or a damaged one that it cannot be part of. */
function isRuledOut({ touching }, { cells, ships }, at) {
  const gap = (cell) => Math.hypot(cell.row - at.row, cell.column - at.column);
  const tooClose = (cell) => gap(cell) < { allowed: 0, corners: 1.1, never: 2 }[touching];
  const isHit = ({ row, column }) => cells[row]?.[column] === 'hit';
  const near = allCells({ rows: cells.length, columns: cells[0].length }).filter(
    (cell) => isHit(cell) && tooClose(cell),
  );
  const sunk = ships.filter(({ status }) => status === 'sunk').flatMap((ship) => ship.cells);
  const isBroadside = ({ row, column }) =>
    [-1, 1].some((step) =>
      isHit(row === at.row ? { row: row + step, column } : { row, column: column + step }),
    );
  return sunk.some(tooClose) || near.some((cell) => gap(cell) > 1 || isBroadside(cell));
}

test('every level finishes a match under any rules, and only easy fires where no ship can be', () => {
  const side = fc.integer({ min: 1, max: 8 });
  const anyRules = fc
    .record({
      rows: side,
      columns: side,
      fleet: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 5 }),
      touching: fc.constantFrom('allowed', 'corners', 'never'),
      turn: fc.constantFrom('alternate', 'againOnHit'),
    })
    .filter((rules) => Rules.create(rules).ok);
  const wasted = { easy: 0, medium: 0, hard: 0 };
  const anyLevel = fc.constantFrom(...LEVELS);

  // Levels change from shot to shot, so each must also cope with the mess that the others leave.
  const property = fc.property(
    anyRules,
    fc.nat(),
    fc.array(anyLevel, { minLength: 1 }),
    (rules, seed, levels) => {
      const game = randomBattle(rules, seed);
      while (game.turn) {
        const level = levels[(game.shots.length >> 1) % levels.length];
        const view = game.view(game.turn);
        const at = chooseShot(view, { level, seed });
        if (isRuledOut(rules, view.players[game.turn === 'p1' ? 'p2' : 'p1'], at)) wasted[level]++;
        valueOf(game.fire(game.turn, at));
      }
    },
  );
  fc.assert(property, { seed: 11, numRuns: 300 });
  expect([wasted.easy > 0, wasted.medium, wasted.hard]).toEqual([true, 0, 0]);
});

test.each(LEVELS)('%s depends on nothing but the view and the seed', (level) => {
  const view = fireAll(battle(), 'J10 J10').view('p1');
  const shots = (from) =>
    [1, 2, 3, 4, 5, 6].map((seed) => Coordinate.format(chooseShot(from, { level, seed })));
  expect(shots(JSON.parse(JSON.stringify(view)))).toEqual(shots(view));
  expect(shots(fireAll(battle(), 'J10 J10').view())).toEqual(shots(view));
});

test.each(['medium', 'hard'])('%s follows a line of hits', (level) => {
  const game = fireAll(battle({ rules: { fleet: [5] } }, [across('Carrier', 'E3')]), 'E4 A1 E5 A2');
  expect(['E3', 'E6']).toContain(
    Coordinate.format(chooseShot(game.view('p1'), { level, seed: 1 })),
  );
});

test.each([
  ['easy', 92, 99],
  ['medium', 46, 53],
  ['hard', 41, 47],
])('%s sinks a classic fleet in %i to %i shots on average', (level, least, most) => {
  let shots = 0;
  for (let seed = 0; seed < 100; seed++) {
    const game = randomBattle('classic', seed);
    // Both sides face the same fleet with the same seed, so the first to fire wins.
    while (game.turn) game.fire(game.turn, chooseShot(game.view(game.turn), { level, seed }));
    shots += (game.shots.length + 1) / 2;
  }
  expect(shots / 100).toBeGreaterThan(least);
  expect(shots / 100).toBeLessThan(most);
});

test('hard copes with the longest ships on the largest board', () => {
  const game = randomBattle({ rows: 100, columns: 100, fleet: [100, 99], turn: 'againOnHit' }, 1);
  while (game.turn) valueOf(game.fire(game.turn, chooseShot(game.view(game.turn), { seed: 1 })));
  expect(game.shots.length).toBeLessThan(700);
});

test('a bad level, a bad seed or a match that is not in progress throws', () => {
  expect(() => chooseShot(battle().view('p1'), { level: 'genius' })).toThrow('easy, medium, hard');
  expect(() => chooseShot(battle().view('p1'), { seed: NaN })).toThrow('finite number');
  expect(() => chooseShot(battle().view('p1'), 'easy')).toThrow('{ level, seed }');
  expect(() => chooseShot(battle())).toThrow('game.view(player)');
  expect(() => chooseShot(new Game().view('p1'))).toThrow('in progress');
});
