import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { tellsSinkings } from '../../src/domain/view.js';
import { Game, presets } from '../../src/index.js';
import { across, battle, fireAll, JUNK, valueOf, verdictOf } from '../support/moves.js';

const TWO_SHIPS = [across('Destroyer', 'A1'), across('Patrol Boat', 'B3')];
const small = (rules) =>
  battle({ rules: { rows: 2, columns: 3, fleet: [2, 1], ...rules } }, TWO_SHIPS);
const call = (game, cells) => game.fireVolley(game.turn, cells.split(' '));

test('a volley has a shot for each ship afloat, lands in order, and is heard shot by shot', () => {
  const game = battle({ rules: 'volley' });
  const heard = [];
  game.subscribe(({ shot }) => heard.push([shot, game.shots.length]));
  const shots = valueOf(call(game, 'I2 J1 I1 A1 J2'));
  expect(shots.map(({ outcome, ship }) => `${outcome} ${ship ?? ''}`.trim())).toEqual([
    'hit Destroyer',
    'miss',
    'sunk Destroyer',
    'hit Carrier',
    'miss',
  ]);
  expect(heard).toEqual(shots.map((shot) => [shot, 5]));
  expect(game.view()).toMatchObject({ turn: 'p2', shotsLeft: 4, lastShot: shots[4] });
  expect(presets.volley).toEqual({ ...presets.classic, hits: 'named', turn: 'volley' });
});

test.each([
  ['A1 B1 C1', 'wrong-count', 'This volley takes 5 shots, not 3.'],
  ['A1 B1 C1 D1 a1', 'already-fired', 'The volley names A1 twice.'],
  ['A1 B1 C1 D1 K1', 'out-of-bounds', 'K1 is off the board, which runs from A1 to J10.'],
  ['A1 B1 C1 D1 E', 'bad-coordinate', expect.stringContaining('not "E"')],
  [Array(101).fill('A1').join(' '), 'wrong-count', 'A volley has at most 100 shots.'],
])('the volley %s is refused whole', (cells, code, message) => {
  const game = battle({ rules: 'volley' });
  const { snapshot } = game;
  expect([call(game, cells).error, game.snapshot === snapshot]).toMatchObject([
    { code, message },
    true,
  ]);
});

test('a volley of junk is refused, and so is a single shot where more are due', () => {
  const game = battle({ rules: 'volley' });
  for (const junk of JUNK) expect(game.fireVolley('p1', junk).ok).toBe(false);
  expect([game.fire('p1', 'A1'), game.checkFire('p1', 'A1')].map(verdictOf).join()).toBe(
    'wrong-count,wrong-count',
  );
});

test('under any other rule one shot is due, and a volley of one is that shot', () => {
  const game = battle({ rules: 'salvo' });
  expect(call(game, 'A1 A2').error.message).toBe('One shot is due, not 2.');
  expect([verdictOf(call(game, 'A1')), game.turn]).toEqual(['hit', 'p1']);
  expect(game.save()).toBe(fireAll(battle({ rules: 'salvo' }), 'A1').save());
});

test('the shots after the winning one land too, and a replay rounds down to a whole volley', () => {
  const game = small({ turn: 'volley' });
  for (const cells of ['A1 A2', 'B1']) valueOf(call(game, cells));
  expect([verdictOf(call(game, 'B3 B1')), game.winner]).toEqual(['sunk,miss', 'p1']);
  expect([0, 1, 2, 3, 4, 5].map((shots) => game.replay(shots).shots.length)).toEqual([
    0, 0, 2, 3, 3, 5,
  ]);
});

test.each(['salvo', 'volley'])('a %s has no more shots than there are cells left', (turn) => {
  const game = battle({ rules: { rows: 1, columns: 5, fleet: [2, 1], turn } }, [
    across('Destroyer', 'A1'),
    across('Patrol Boat', 'A5'),
  ]);
  for (const cells of ['A3 A4', 'A3 A4', 'A1 A2', 'A1']) {
    if (turn === 'volley') valueOf(call(game, cells));
    else fireAll(game, cells);
  }
  expect([
    game.targets().length,
    game.view().shotsLeft,
    game.snapshot.context.boards.p1.fleet.afloat,
  ]).toEqual([1, 1, 2]);
});

test('a ship that sinks in silence is known only to its owner, its Board and its actor, until the end', () => {
  const game = small({ sinking: 'silent' });
  const boat = (viewer) => game.view(viewer).players.p2.ships[1];
  expect(valueOf(game.fire('p1', 'B3'))).toEqual({
    by: 'p1',
    at: { row: 1, column: 2 },
    outcome: 'hit',
  });
  expect([boat('p1'), boat(), boat('p2').status]).toMatchObject([
    { status: 'afloat', cells: null },
    { status: 'afloat', cells: null },
    'sunk',
  ]);
  expect(game.snapshot.children['p2-ship-1'].getSnapshot().value).toBe('sunk');
  fireAll(game, 'B1 A1 B2 A2');
  expect([game.winner, game.shots.at(-1).outcome, boat('p1').status]).toEqual([
    'p1',
    'hit',
    'sunk',
  ]);
});

test('under named hits, a ship that sinks in silence is still named', () => {
  const shot = valueOf(small({ sinking: 'silent', hits: 'named' }).fire('p1', 'B3'));
  expect([shot.outcome, shot.ship]).toEqual(['hit', 'Patrol Boat']);
});

test('a view says whether its sinkings can be believed', () => {
  const told = (game) => ['p1', 'p2'].map((owner) => tellsSinkings(game.view('p1'), owner));
  const silent = small({ sinking: 'silent' });
  expect([told(small()), told(silent)]).toEqual([
    [true, true],
    [true, false],
  ]);
  silent.resign('p1');
  expect(told(silent)).toEqual([true, true]);
});

test('a format 3 record opens whole, and half a volley does not', () => {
  const text = readFileSync('test/fixtures/format-3.json', 'utf8');
  const game = valueOf(Game.load(text));
  expect([game.save(), game.shots.map(({ by, outcome }) => `${by} ${outcome}`).join()]).toEqual([
    text,
    'p1 hit,p1 hit,p2 miss,p1 hit,p1 miss',
  ]);
  const withShots = (shots) =>
    Game.load(JSON.stringify({ ...JSON.parse(text), shots })).error.message;
  expect(withShots(['A1'])).toBe(
    'The record is wrong at the volley from shot 1: This volley takes 2 shots, not 1.',
  );
  expect(withShots([...JSON.parse(text).shots, 'A3'])).toContain('The match is over');
});

test('a single shot is refused while a volley of several is due', () => {
  expect(verdictOf(small({ turn: 'volley' }).fire('p1', 'A1'))).toBe('wrong-count');
});
