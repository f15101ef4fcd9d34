import { describe, expect, test } from '@jest/globals';
import { createActor, createMachine } from 'xstate';
import { Board, Game, matchMachine, presets, viewOf } from '../../src/index.js';
import {
  across,
  battle,
  duel,
  fireAll,
  FLEET,
  JUNK,
  valueOf,
  verdictOf,
} from '../support/moves.js';

describe('named hits', () => {
  test('a hit names its ship to everyone, and gives none of its other cells away', () => {
    const game = fireAll(battle({ rules: 'box' }), 'G2 J10');
    const at = { row: 6, column: 1 };
    expect(game.shots[0]).toStrictEqual({ by: 'p1', at, outcome: 'hit', ship: 'Submarine' });
    expect(game.view().players.p2.ships.slice(2, 4)).toStrictEqual([
      { name: 'Cruiser', length: 3, status: 'afloat', cells: null },
      { name: 'Submarine', length: 3, status: 'afloat', cells: null, hits: [at] },
    ]);
  });

  test('a view of a match that uses nothing new has no new field', () => {
    const view = fireAll(battle(), 'G2').view('p2');
    expect(Object.keys(view).join()).toBe('viewer,rules,phase,turn,winner,lastShot,players');
    expect(Object.keys(view.players.p2.ships[3]).join()).toBe('name,length,status,cells');
  });
});

describe('salvo', () => {
  const left = (game) => `${game.turn} ${game.view().shotsLeft}`;

  test('a turn has a shot for each own ship afloat, and a refusal spends none', () => {
    const game = fireAll(battle({ rules: 'salvo' }), 'I1 I2');
    expect(['I1', 'K1', '?'].map((cell) => game.fire('p1', cell).ok)).toEqual([
      false,
      false,
      false,
    ]);
    expect(left(game)).toBe('p1 3');
    expect(left(fireAll(game, 'J1 J2 J3'))).toBe('p2 4');
    expect(left(fireAll(game, 'J1 J2 J3 J4'))).toBe('p1 5');
  });

  test('the last sinking ends the match in the middle of a salvo', () => {
    const fleet = [across('Patrol Boat 1', 'A1'), across('Patrol Boat 2', 'A3')];
    const game = battle({ rules: { fleet: [1, 1], turn: 'salvo' } }, fleet);
    expect(fireAll(game, 'A1 B1 B1 A3').winner).toBe('p1');
    expect(game.view()).not.toHaveProperty('shotsLeft');
  });
});

test("a match's notation holds for placements, targets, messages and its record", () => {
  const game = new Game({ rules: { rows: 3, columns: 5, fleet: [2, 1], notation: 'cyrillic' } });
  const message = (result) => result.error.message;
  valueOf(game.place('p1', { ship: 'Destroyer', from: 'г2', to: 'д2' }));
  expect([
    message(game.place('p1', across('Destroyer', 'А1'))),
    message(game.place('p1', across('Patrol Boat', 'Д2'))),
    message(game.place('p2', { ship: 'Destroyer', from: 'А1', to: 'Б2' })),
    message(game.place('p2', across('Destroyer', 'Д1'))),
    message(game.place('p2', across('Destroyer', 'А0'))),
    message(game.place('p2', across('Destroyer', { row: 0, column: -1 }))),
    message(game.place('p2', across('Destroyer', { row: -2, column: 0 }))),
  ]).toEqual([
    'The Destroyer is already placed, at Г2.',
    'The Patrol Boat would overlap the Destroyer at Д2.',
    'The Destroyer must lie along one row or one column, and А1 to Б2 does not.',
    ...['Е1', 'А0', '(0, -1)', '(-2, 0)'].map(
      (cell) =>
        `The Destroyer does not fit there: ${cell} is off the board, which runs from А1 to Д3.`,
    ),
  ]);
  for (const player of ['p1', 'p2']) valueOf(game.placeRandomly(player, { seed: 1 }));
  fireAll(game, 'Б3 А1');
  expect(game.shots[0].at).toEqual({ row: 2, column: 1 });
  expect(message(game.fire('p1', '3б'))).toBe('Б3 has already been fired at.');
  expect(JSON.parse(game.save()).shots).toEqual(['Б3', 'А1']);
});

describe('resigning', () => {
  test.each([
    ['in setup', () => new Game(), 'p1', 'p2'],
    ['on the own turn', duel, 'p1', 'p2'],
    ["on the other's turn", duel, 'p2', 'p1'],
  ])('%s gives the match away, once', (_, start, loser, winner) => {
    const game = start();
    const heard = [];
    game.subscribe((event) => heard.push(event));
    valueOf(game.resign(loser));
    expect(game.resign(winner).error).toEqual({
      code: 'wrong-phase',
      message: 'The match is over.',
    });
    expect(game.view()).toMatchObject({ phase: 'won', turn: null, winner, resigned: loser });
    expect(heard).toEqual([{ type: 'resigned', player: loser }]);
    expect(JSON.parse(game.rematch().save()).first).toBe(loser);
  });

  test('only the replay of every shot has the resignation', () => {
    const game = fireAll(duel(), 'A1');
    game.resign('p2');
    expect([0, 1].map((shots) => game.replay(shots).phase)).toEqual(['inProgress', 'won']);
  });
});

describe('names', () => {
  test('a new name shows in views, refusals and saves, and is no move', () => {
    const game = duel();
    const heard = [];
    game.subscribe((event) => heard.push(event));
    valueOf(game.rename('p1', ' Ada '));
    expect(game.fire('p2', 'A1').error.message).toBe("It is Ada's turn.");
    expect(JSON.parse(game.save()).names).toEqual({ p1: 'Ada', p2: 'Player 2' });
    expect([game.view().players.p1.name, heard]).toEqual(['Ada', []]);
    expect([verdictOf(game.rename('p3', 'Cy')), verdictOf(game.rename('p1', ''))]).toEqual([
      'unknown-player',
      'invalid-rules',
    ]);
  });

  test.each(['\u200b', '\u2060 \u200d', '\u3164', '\u2800', '\ufe0f', '\u00ad'])(
    'the invisible name %j is refused',
    (name) => {
      const message = "A player's name cannot be made only of invisible characters.";
      expect(Game.create({ names: { p2: name } }).error).toMatchObject({
        code: 'invalid-rules',
        message,
      });
      expect(new Game().rename('p1', name).error.message).toBe(message);
    },
  );
});

test('Game.create gives a match or a refusal, and never throws', () => {
  expect(valueOf(Game.create()).rules).toBe(presets.classic);
  expect(valueOf(Game.create({ rules: 'duel', first: 'p2' })).save()).toBe(
    new Game({ rules: 'duel', first: 'p2' }).save(),
  );
  for (const junk of JUNK)
    expect(Game.create({ names: { p1: [junk] }, rules: junk }).ok).toBe(false);
  expect(verdictOf(Game.create(JUNK.at(-2)))).toBe('invalid-rules');
});

test('a value that is missing is called missing', () => {
  const game = new Game();
  const refusals = [
    game.place(),
    game.place('p1'),
    game.place('p1', { ship: 'Cruiser' }),
    game.place('p1', { ship: 'Cruiser', from: 'A1' }),
    game.placeFleet('p1'),
    game.remove('p1'),
    game.resign(),
    game.rename('p1'),
    battle().fire('p1'),
    Board.placeRandomly(Board.create(presets.duel)),
    Game.create({ rules: { fleet: [{ length: 2 }] } }),
  ];
  for (const { error } of refusals) expect(error.message).toMatch(/, but it is missing\.$/);
  expect(() => game.replay()).toThrow('takes 0 to 0 shots, but it is missing');
});

test('a fleet of more than 100 placements is refused unread', () => {
  const verdicts = [100, 101].map((length) =>
    verdictOf(new Game().placeFleet('p1', Array(length).fill(FLEET[0]))),
  );
  expect(verdicts).toEqual(['already-placed', 'incomplete-fleet']);
});

test("a parent chart hears who won, and viewOf reads the child's last snapshot", () => {
  let output;
  const onDone = { target: '.over', actions: ({ event }) => (output = event.output) };
  const parent = createActor(
    createMachine({
      invoke: { id: 'match', src: matchMachine, input: { rules: { fleet: [1] } }, onDone },
      initial: 'playing',
      states: { playing: {}, over: {} },
    }),
  ).start();
  const { match } = parent.getSnapshot().children;
  for (const player of ['p1', 'p2']) {
    match.send({ type: 'PLACE', player, placement: across('Patrol Boat', 'A1') });
  }
  expect(viewOf(match.getSnapshot()).players.p1.ships[0].cells).toBeNull();
  match.send({ type: 'FIRE', player: 'p1', target: 'A1' });

  expect([parent.getSnapshot().value, output]).toEqual(['over', { winner: 'p1' }]);
  expect(viewOf(match.getSnapshot(), 'p2', { p1: 'Ada' })).toMatchObject({
    viewer: 'p2',
    winner: 'p1',
    players: { p1: { name: 'Ada' }, p2: { name: 'Player 2', ships: [{ status: 'sunk' }] } },
  });
});
