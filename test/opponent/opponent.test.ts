import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Coordinate, Game, Rules } from '../../src/index.js';
import { chooseFleet, chooseShot, chooseVolley } from '../../src/index.opponent.js';
import { across, allCells, battle, down, fireAll, valueOf } from '../support/moves.js';

const LEVELS = ['easy', 'medium', 'hard', 'expert'];

function randomBattle(rules, seed) {
  const game = new Game({ rules });
  for (const player of ['p1', 'p2']) valueOf(game.placeRandomly(player, { seed }));
  return game;
}

/** The mean count of shots that a level takes to sink a fleet, over so many seeds. */
function meanShots(level, seeds, battleFor) {
  let shots = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const game = battleFor(seed);
    // Both hide the same fleet, so the second player can copy the first, who then wins.
    for (; game.turn; shots++) {
      const at = chooseShot(game.view('p1'), { level, seed });
      for (const player of ['p1', 'p2']) game.fire(player, at);
    }
  }
  return shots / seeds;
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
      turn: fc.constantFrom('alternate', 'againOnHit', 'salvo'),
      hits: fc.constantFrom('unnamed', 'named'),
    })
    .filter((rules) => Rules.create(rules).ok);
  const wasted = { easy: 0, medium: 0, hard: 0, expert: 0 };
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
  expect([wasted.easy > 0, wasted.medium, wasted.hard, wasted.expert]).toEqual([true, 0, 0, 0]);
});

test('every level fires legal volleys to the end, under any rules, with sinkings told or not', () => {
  const side = fc.integer({ min: 1, max: 7 });
  const anyRules = fc
    .record({
      rows: side,
      columns: side,
      fleet: fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 5 }),
      touching: fc.constantFrom('allowed', 'corners', 'never'),
      turn: fc.constantFrom('alternate', 'salvo', 'volley', 'volley'),
      hits: fc.constantFrom('unnamed', 'named'),
      sinking: fc.constantFrom('announced', 'silent'),
    })
    .filter((rules) => Rules.create(rules).ok);
  const property = fc.property(
    anyRules,
    fc.nat(),
    fc.constantFrom(...LEVELS),
    (rules, seed, level) => {
      const game = randomBattle(rules, seed);
      while (game.turn) {
        const [view, options] = [game.view(game.turn), { level, seed }];
        const volley = chooseVolley(view, options);
        expect(volley[0]).toEqual(chooseShot(view, options));
        valueOf(game.fireVolley(game.turn, volley));
      }
    },
  );
  fc.assert(property, { seed: 16, numRuns: 200 });
});

test.each(['medium', 'hard', 'expert'])(
  '%s spreads a volley, so that no two shots could find one small ship',
  (level) => {
    for (let seed = 0; seed < 10; seed++) {
      const volley = chooseVolley(battle({ rules: 'volley' }).view('p1'), { level, seed });
      const gaps = volley.flatMap((a, index) =>
        volley.slice(0, index).map((b) => Math.hypot(a.row - b.row, a.column - b.column)),
      );
      expect([volley.length, gaps.includes(1)]).toEqual([5, false]);
    }
  },
);

test.each(['medium', 'hard', 'expert'])(
  'in silence, %s leaves a run that is as long as the longest ship, and follows a shorter one',
  (level) => {
    const rules = { fleet: [5, 2], sinking: 'silent', turn: 'againOnHit' };
    const shotAfter = (cells) => {
      const game = battle({ rules }, [across('Carrier', 'E3'), across('Destroyer', 'J1')]);
      return Coordinate.format(chooseShot(fireAll(game, cells).view('p1'), { level, seed: 1 }));
    };
    expect(shotAfter('E4 E5 E6')).toMatch(/^E[37]$/);
    const rest = fireAll(
      battle({ rules: { ...rules, touching: 'never' } }, [
        across('Carrier', 'E3'),
        across('Destroyer', 'J1'),
      ]),
      'E3 E4 E5 E6 E7',
    );
    expect(Coordinate.format(chooseShot(rest.view('p1'), { level, seed: 1 }))).not.toMatch(
      /^[D-F][2-8]$/,
    );
  },
);

test.each([
  ['medium', { sinking: 'silent' }, 60],
  ['hard', { sinking: 'silent' }, 51],
  ['hard', { sinking: 'silent', hits: 'named' }, 48],
])('%s sinks a fleet under %j in fewer than %i shots on average', (level, rules, most) => {
  expect(meanShots(level, 40, (seed) => randomBattle(rules, seed))).toBeLessThan(most);
});

test.each(LEVELS)('%s depends on nothing but the view and the seed', (level) => {
  const view = fireAll(battle(), 'J10 J10').view('p1');
  const shots = (from) =>
    [1, 2, 3, 4, 5, 6].map((seed) => Coordinate.format(chooseShot(from, { level, seed })));
  expect(shots(JSON.parse(JSON.stringify(view)))).toEqual(shots(view));
  expect(shots(fireAll(battle(), 'J10 J10').view())).toEqual(shots(view));
});

test.each(['medium', 'hard', 'expert'])('%s follows a line of hits', (level) => {
  const game = fireAll(battle({ rules: { fleet: [5] } }, [across('Carrier', 'E3')]), 'E4 A1 E5 A2');
  expect(['E3', 'E6']).toContain(
    Coordinate.format(chooseShot(game.view('p1'), { level, seed: 1 })),
  );
});

test.each([
  ['easy', 92, 99],
  ['medium', 46, 53],
  ['hard', 41, 47],
  ['expert', 41, 47],
])('%s sinks a classic fleet in %i to %i shots on average', (level, least, most) => {
  const mean = meanShots(level, 100, (seed) => randomBattle('classic', seed));
  expect(mean).toBeGreaterThan(least);
  expect(mean).toBeLessThan(most);
});

test.each(['hard', 'expert'])('%s copes with the longest ships on the largest board', (level) => {
  const game = randomBattle({ rows: 100, columns: 100, fleet: [100, 99], turn: 'againOnHit' }, 1);
  while (game.turn)
    valueOf(game.fire(game.turn, chooseShot(game.view(game.turn), { level, seed: 1 })));
  expect(game.shots.length).toBeLessThan(700);
});

test('a bad level, a bad seed or a match that is not in progress throws', () => {
  expect(() => chooseShot(battle().view('p1'), { level: 'genius' })).toThrow('easy, medium, hard');
  expect(() => chooseShot(battle().view('p1'), { seed: NaN })).toThrow('finite number');
  expect(() => chooseShot(battle().view('p1'), 'easy')).toThrow('{ level, seed }');
  expect(() => chooseShot(battle())).toThrow('game.view(player)');
  expect(() => chooseShot(new Game().view('p1'))).toThrow('in progress');
});

test('a fleet that hugs the corners beats hard, but not expert', () => {
  const fleet = [
    across('Carrier', 'A1'),
    across('Battleship', 'A7'),
    across('Cruiser', 'J1'),
    down('Submarine', 'E10'),
    across('Destroyer', 'J9'),
  ];
  const meanOf = (level) => meanShots(level, 20, () => battle({}, fleet));
  expect(meanOf('hard')).toBeGreaterThan(55);
  expect(meanOf('expert')).toBeLessThan(42);
});

test.each(['hard', 'expert'])(
  '%s takes a sure hit before it looks for boats of one cell',
  (level) => {
    const rules = { fleet: [3, 1, 1, 1, 1], touching: 'never' };
    const boats = ['J1', 'J3', 'J5', 'J7'].map((cell, index) =>
      across(`Patrol Boat ${index + 1}`, cell),
    );
    const game = fireAll(battle({ rules }, [across('Cruiser', 'A1'), ...boats]), 'A1 E5 A2 E6');
    expect(Coordinate.format(chooseShot(game.view('p1'), { level, seed: 1 }))).toBe('A3');
  },
);

test('expert knows from their names that two hits in line are two ships', () => {
  const shotUnder = (hits) => {
    const game = battle({ rules: { fleet: [5, 4], hits } }, [
      down('Carrier', 'C5'),
      down('Battleship', 'D6'),
    ]);
    return Coordinate.format(
      chooseShot(fireAll(game, 'E5 A1 E6 A2').view('p1'), { level: 'expert', seed: 1 }),
    );
  };
  expect([shotUnder('unnamed'), shotUnder('named')]).toEqual([
    expect.stringMatching(/^E[47]$/),
    expect.stringMatching(/^[DF][56]$/),
  ]);
});

test("each cell holds one of the expert's ships 15 to 19% of the time", () => {
  const fleets = 12_000;
  const lengths = Object.fromEntries(
    valueOf(Rules.create()).fleet.map(({ name, length }) => [name, length]),
  );
  const counts = Array(100).fill(0);
  for (let seed = 0; seed < fleets; seed++) {
    for (const { ship, from, orientation } of chooseFleet('classic', { level: 'expert', seed })) {
      const { row, column } = valueOf(Coordinate.parse(from));
      for (let step = 0; step < lengths[ship]; step++)
        counts[row * 10 + column + step * (orientation === 'vertical' ? 10 : 1)]++;
    }
  }
  expect(Math.min(...counts) / fleets).toBeGreaterThan(0.15);
  expect(Math.max(...counts) / fleets).toBeLessThan(0.19);
});

test.each([
  'german',
  { rows: 1, columns: 7, fleet: [5, 1], notation: 'cyrillic' },
  { rows: 3, columns: 3, fleet: [3, 3, 3] },
  { rows: 100, columns: 2, fleet: [100, 1] },
])('the expert hides a legal fleet, the same for a seed, under %j', (rules) => {
  const fleet = chooseFleet(rules, { level: 'expert', seed: 1 });
  expect(new Game({ rules }).placeFleet('p1', fleet).ok).toBe(true);
  expect(chooseFleet(rules, { level: 'expert', seed: 1 })).toEqual(fleet);
});

test.each([
  ['The view has no "rules" field', () => ({ players: {} })],
  ['players.p2 is not a JSON object', (view) => ({ ...view, players: {} })],
  ['is wrong at turn: it must be "p1" or "p2", not "p3"', (view) => ({ ...view, turn: 'p3' })],
  [
    'its players.p2.cells are not 9 rows of 10',
    (view) => ({ ...view, rules: { ...view.rules, rows: 9 } }),
  ],
  [
    'players.p2 is wrong at cells.0: it must be a list of unfired, miss, hit',
    ({ players }) => void (players.p2.cells[0][0] = 'fog'),
  ],
  [
    'is off the board',
    ({ players }) => void (players.p2.ships[0].cells = [{ row: 10, column: 0 }]),
  ],
  [
    'no cell is left to fire at',
    ({ players }) => players.p2.cells.forEach((row) => row.fill('miss')),
  ],
  ['no ship is left afloat', ({ players }) => void (players.p2.ships = [])],
])('a malformed view is refused because %s', (cause, spoil) => {
  const view = battle().view('p1');
  const spoiled = spoil(view) ?? view;
  expect(() => chooseShot(spoiled)).toThrow(cause);
});

test.each(LEVELS)(
  '%s gives a legal cell even for a view that no fleet could have given',
  (level) => {
    const view = battle().view('p1');
    view.players.p2.cells.forEach((row) => row.fill('miss'));
    Object.assign(view.players.p2.cells[4], { 4: 'unfired', 7: 'hit' });
    expect(chooseShot(view, { level })).toEqual({ row: 4, column: 4 });
  },
);
