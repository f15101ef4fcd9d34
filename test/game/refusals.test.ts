import { expect, test } from '@jest/globals';
import { distinct } from '../../src/domain/player.js';
import { Board, Game, presets } from '../../src/index.js';
import { across, battle, boardOf, duel, fireAll, JUNK, valueOf } from '../support/moves.js';

const UNREADABLE = JUNK.at(-2);
const cruiser = across('Cruiser', 'A1');
const fresh = () => new Game({ rules: 'house' });
const shotAt = (board, cell) => valueOf(Board.fire(board, cell)).board;

test.each([
  [
    'wrong-phase',
    'Ships cannot be placed or moved once the battle has begun.',
    () => duel().remove('p1', 'Cruiser'),
  ],
  [
    'wrong-phase',
    'Ships cannot be moved once the board has been fired at.',
    () => Board.place(shotAt(boardOf({ rows: 40, columns: 40 }), 'AN40'), cruiser),
  ],
  ['not-placed', 'The Cruiser is not on the board.', () => fresh().remove('p1', ' cruiser ')],
  [
    'unknown-ship',
    'The fleet has no ship called "Cru iser".',
    () => fresh().remove('p1', 'Cru iser'),
  ],
  [
    'unknown-ship',
    `The fleet has no ship called "${'x'.repeat(40)}".`,
    () => fresh().remove('p1', 'x'.repeat(40)),
  ],
  [
    'unknown-ship',
    'A ship is given by its name, not null.',
    () => fresh().place('p1', { ship: null }),
  ],
  ['unknown-ship', 'A ship is given by its name, not true.', () => fresh().remove('p1', true)],
  ['unknown-ship', 'A ship is given by its name, not that object.', () => fresh().remove('p1', {})],
  ['unknown-ship', 'That value could not be read.', () => fresh().place('p1', UNREADABLE)],
  [
    'touching',
    'The Destroyer would touch the Cruiser at A1.',
    () => Board.place(boardOf('house', cruiser), across('Destroyer', 'B1')),
  ],
  [
    'wrong-length',
    'The Cruiser has length 3, but A1 to A2 has length 2.',
    () => fresh().place('p1', { ship: 'Cruiser', from: 'A1', to: 'A2' }),
  ],
  [
    'not-straight',
    'To place "Cruiser", give its other end or an orientation (horizontal or vertical), not both.',
    () => fresh().place('p1', { ...cruiser, to: 'A3' }),
  ],
  [
    'incomplete-fleet',
    'That value could not be read.',
    () => fresh().placeFleet('p1', JUNK.at(-3)),
  ],
  [
    'incomplete-fleet',
    'A fleet is a list of placements, not 7.',
    () => fresh().placeFleet('p1', 7),
  ],
  [
    'incomplete-fleet',
    'A fleet has at most 100 placements.',
    () => fresh().placeFleet('p1', Array(101)),
  ],
  [
    'invalid-rules',
    'A seed must be a finite number, not NaN.',
    () => fresh().placeRandomly('p1', { seed: NaN }),
  ],
  [
    'invalid-rules',
    'A seed is given as { seed: 7 }, not as 7.',
    () => fresh().placeRandomly('p1', 7),
  ],
  [
    'invalid-rules',
    'A seed is given as { seed: 7 }, not as "7".',
    () => fresh().placeRandomly('p1', { seed: '7' }),
  ],
  ['invalid-rules', 'That value could not be read.', () => fresh().placeRandomly('p1', UNREADABLE)],
  [
    'invalid-rules',
    'A Game takes an object such as { rules: "duel" }, not null.',
    () => Game.create(null),
  ],
  [
    'invalid-rules',
    'A Game has no option called "rows", only rules, names, first, inspect.',
    () => Game.create({ rows: 5 }),
  ],
  [
    'invalid-rules',
    'The inspect option is a function or an observer, not 5.',
    () => Game.create({ inspect: 5 }),
  ],
  [
    'invalid-rules',
    'Names are given by player, as in { p1: "Ada", p2: "Bo" }.',
    () => Game.create({ names: 'Ada' }),
  ],
  [
    'invalid-rules',
    `The rules must be one of ${Object.keys(presets).join(', ')}, not null.`,
    () => Game.create({ rules: null }),
  ],
  [
    'invalid-rules',
    'There is no rule called "size", only rows, columns, fleet, touching, turn, hits, notation, sinking.',
    () => Game.create({ rules: { size: 8 } }),
  ],
  [
    'invalid-rules',
    'Both players are called Ada; give one another name.',
    () => distinct({ p1: 'Ada', p2: 'ADA' }),
  ],
  [
    'no-room',
    'The Carrier, of length 5, is too long for a board of 4×3.',
    () => Game.create({ rules: { rows: 4, columns: 3 } }),
  ],
  ['invalid-record', 'The record is cut short.', () => Game.load('[')],
])('%s: %s', (code, message, attempt) => expect(attempt().error).toMatchObject({ code, message }));

test('a thrown error is named for the engine', () => {
  expect(() => new Game(null)).toThrow(expect.objectContaining({ name: 'BattleshipError' }));
});

const at = (row, column) => ({ row, column });
const withCruiser = (rules) => {
  const game = new Game({ rules: { fleet: [3, 2], ...rules } });
  game.place('p1', across('Cruiser', 'B2'));
  return game;
};

test.each([
  ['not-your-turn', { player: 'p1' }, () => battle().fire('p2', 'A1')],
  ['out-of-bounds', { at: at(10, 0) }, () => battle().fire('p1', 'K1')],
  ['already-fired', { at: at(0, 1) }, () => fireAll(battle(), 'A2 A1').fire('p1', 'A2')],
  ['wrong-count', { due: 5, given: 1 }, () => battle({ rules: 'volley' }).fireVolley('p1', ['A1'])],
  [
    'out-of-bounds',
    { ship: 'Destroyer', at: at(0, 10) },
    () => withCruiser().place('p1', across('destroyer', 'A10')),
  ],
  [
    'overlap',
    { ship: 'Destroyer', other: 'Cruiser', at: at(1, 1) },
    () => withCruiser().place('p1', across('Destroyer', 'B1')),
  ],
  [
    'already-placed',
    { ship: 'Cruiser', at: at(1, 1) },
    () => withCruiser().place('p1', across('Cruiser', 'E1')),
  ],
  [
    'wrong-length',
    { ship: 'Destroyer', due: 2, given: 4 },
    () => withCruiser().place('p1', { ship: 'Destroyer', from: 'E1', to: 'E4' }),
  ],
  ['unknown-ship', { ship: 'Raft' }, () => withCruiser().place('p1', across('Raft', 'E1'))],
  [
    'incomplete-fleet',
    { ship: 'Destroyer' },
    () => withCruiser().placeFleet('p2', [across('Cruiser', 'A1')]),
  ],
  ['invalid-rules', { field: 'columns' }, () => Game.create({ rules: { columns: 0 } })],
  ['invalid-rules', { field: 'names' }, () => Game.create({ names: { p1: ' ' } })],
  [
    'no-room',
    { field: 'fleet', ship: 'Dreadnought' },
    () => Game.create({ rules: { fleet: [11] } }),
  ],
  ['wrong-phase', undefined, () => withCruiser().fire('p1', 'A1')],
])('%s has the details %j', (code, details, attempt) => {
  expect(attempt().error).toEqual({ code, message: expect.any(String), details });
});
