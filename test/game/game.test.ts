import { describe, expect, test } from '@jest/globals';
import { BattleshipError, Game } from '../../src/index.js';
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

const WIN = 'A1 J1 A2 J2 A3';

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error instanceof BattleshipError ? error.code : error;
  }
}

test.each([
  [{ rules: 'chess' }, 'invalid-rules'],
  [{ rules: { rows: 6, columns: 6, touching: 'never' } }, 'no-room'],
  [{ first: 'p3' }, 'unknown-player'],
  [{ names: { p3: 'Cy' } }, 'unknown-player'],
  [{ names: ['Ada', 'Bo'] }, 'invalid-rules'],
  [{ names: { p1: 'A\nda' } }, 'invalid-rules'],
  ['duel', 'invalid-rules'],
  [{ rows: 5 }, 'invalid-rules'],
  [{ inspect: 5 }, 'invalid-rules'],
])('the constructor throws on %j', (options, code) => {
  expect(thrownBy(() => new Game(options))).toBe(code);
});

describe('setting up', () => {
  test('a fleet with a ship missing, or a bad last ship, leaves the board as it was', () => {
    const game = new Game();
    game.place('p1', across('Cruiser', 'J1'));
    const before = game.save();
    expect(game.placeFleet('p1', FLEET.slice(0, 4)).error).toMatchObject({
      code: 'incomplete-fleet',
      message: 'The Destroyer has not been placed.',
    });
    expect(verdictOf(game.placeFleet('p1', FLEET.with(4, across('Destroyer', 'A1'))))).toBe(
      'overlap',
    );
    expect(game.save()).toBe(before);
  });

  test('no sixth ship follows a random fleet', () => {
    const game = new Game();
    valueOf(game.placeRandomly('p1'));
    expect(FLEET.map((ship) => verdictOf(game.place('p1', ship)))).toEqual(
      Array(5).fill('already-placed'),
    );
  });

  test('a seed makes a random fleet repeatable, and without one it varies', () => {
    const saved = (options) => {
      const game = new Game();
      valueOf(game.placeRandomly('p1', options));
      return game.save();
    };
    expect(saved({ seed: 4 })).toBe(saved({ seed: 4 }));
    expect(saved({})).not.toBe(saved({}));
  });

  test('a check answers as the move would, and changes nothing', () => {
    const game = new Game({ rules: 'duel' });
    const checks = ['A1', 'A9', '?'].map((from) => game.checkPlace('p1', across('Cruiser', from)));
    expect(checks.map(verdictOf)).toEqual(['ok', 'out-of-bounds', 'bad-coordinate']);
    expect(game.view('p1').players.p1.ready).toBe(false);
  });
});

describe('firing', () => {
  test('each bad shot has its own reason, and keeps the turn', () => {
    const game = fireAll(battle(), 'A1 B1');
    const verdicts = ['b', 'B25', 'A1'].map((cell) => verdictOf(game.fire('p1', cell)));
    expect(verdicts).toEqual(['bad-coordinate', 'out-of-bounds', 'already-fired']);
    expect([game.turn, game.shots.length]).toEqual(['p1', 2]);
    expect(game.snapshot.context.boards.p2.fleet.ships[0].hits).toBe(1);
  });

  test('the same shot sent twice is one shot, and the refusal names who is to move', () => {
    const game = battle({ names: { p2: ' Bo ' } });
    game.fire('p1', 'B2');
    expect(game.fire('p1', 'B2').error).toMatchObject({
      code: 'not-your-turn',
      message: "It is Bo's turn.",
    });
    expect(game.shots).toHaveLength(1);
  });

  test('nobody fires during setup or after the win', () => {
    for (const game of [new Game(), fireAll(duel(), WIN)]) {
      expect(verdictOf(game.fire('p2', 'E5'))).toBe('wrong-phase');
      expect(game.targets()).toEqual([]);
    }
  });

  test('only a sinking names the ship', () => {
    const { shots } = fireAll(duel(), WIN);
    expect(shots[2]).toStrictEqual({ by: 'p1', at: { row: 0, column: 1 }, outcome: 'hit' });
    expect(shots[4]).toMatchObject({ outcome: 'sunk', ship: 'Cruiser' });
  });

  test('a check does not tell a hit from a miss', () => {
    const game = battle();
    expect(game.checkFire('p1', 'A1')).toEqual(game.checkFire('p1', 'B1'));
    expect([verdictOf(game.checkFire('p1', 'A1')), game.shots]).toEqual(['ok', []]);
  });

  test('the targets are the cells that the player to move has not fired at', () => {
    const game = fireAll(duel({ rules: { rows: 1, columns: 3, fleet: [3] } }), 'A2 A1');
    expect(game.targets()).toEqual([0, 2].map((column) => ({ row: 0, column })));
  });
});

describe('a caller cannot disturb the match', () => {
  test('with an argument of any type', () => {
    for (const game of [new Game(), battle()]) {
      const before = game.snapshot;
      for (const junk of [...JUNK, undefined]) {
        const results = [
          ...[game.place(junk, FLEET[0]), game.place('p1', junk), game.checkPlace('p1', junk)],
          ...[game.place('p1', across(junk, 'A1')), game.place('p1', across('Cruiser', junk))],
          ...[
            game.placeFleet(junk, FLEET),
            game.placeFleet('p1', junk),
            game.placeFleet('p1', [junk]),
          ],
          ...[game.placeRandomly(junk), game.placeRandomly('p1', { seed: junk || NaN })],
          ...[game.remove(junk, 'Cruiser'), game.remove('p1', junk), Game.load(junk, junk)],
          ...[game.fire(junk, 'A1'), game.fire('p1', junk), game.checkFire(junk, junk)],
        ];
        expect(results.filter((result) => result.ok)).toEqual([]);
        expect(game.view(junk)).toEqual(game.view());
      }
      expect(verdictOf(game.placeRandomly('p1', null))).not.toBe('ok');
      expect(game.snapshot).toBe(before);
    }
  });

  test('with an argument that changes as it is read', () => {
    const shifty = (row = 0) => ({
      column: 0,
      get row() {
        return 50 * row++;
      },
    });
    const game = new Game({ rules: 'duel' });
    for (const player of ['p1', 'p2']) valueOf(game.place(player, across('Cruiser', shifty())));
    expect(valueOf(game.fire('p1', shifty()))).toMatchObject({ at: { row: 0 }, outcome: 'hit' });
  });

  test('by changing what it passed or was given', () => {
    const vandalise = (value) => {
      for (const key of typeof value === 'object' && value ? Object.keys(value) : []) {
        vandalise(value[key]);
        Reflect.set(value, key, 9);
      }
    };
    const options = { rules: { fleet: [3] }, names: { p1: 'Ada' } };
    const fleet = [across('Cruiser', { row: 0, column: 0 })];
    const target = { row: 0, column: 0 };
    const game = battle(options, fleet);
    const events = [];
    game.subscribe((event) => events.push(event));
    const result = game.fire('p1', target);
    const state = () => JSON.stringify([game.save(), game.view('p1'), game.shots, game.targets()]);
    const before = state();

    vandalise([options, fleet, target, result, events]);
    vandalise([game.view('p1'), game.shots, game.rules, game.targets()]);
    expect(state()).toBe(before);
  });
});

describe('afterwards', () => {
  test('a replay is a separate game as it stood after that many shots', () => {
    const game = fireAll(duel(), WIN);
    const earlier = game.replay(2);
    expect(earlier.view('p1')).toEqual(fireAll(duel(), 'A1 J1').view('p1'));
    valueOf(earlier.fire('p1', 'E5'));
    expect(game.replay(5).save()).toBe(fireAll(duel(), WIN).save());
    for (const shots of [-1, 6, 0.5])
      expect(thrownBy(() => game.replay(shots))).toBe('out-of-bounds');
  });

  test('a rematch carries over only the rules and names, and the loser starts', () => {
    const names = { p1: 'Ada', p2: 'Bo' };
    const fresh = (first) => new Game({ rules: 'duel', names, first }).save();
    expect(fireAll(duel({ names }), WIN).rematch().save()).toBe(fresh('p2'));
    expect(
      fireAll(duel({ names, first: 'p2' }), WIN)
        .rematch()
        .save(),
    ).toBe(fresh('p1'));
    expect(duel({ names, first: 'p2' }).rematch().save()).toBe(fresh('p2'));
  });
});

test('a Game has a tag of its own, by which Vue knows to make no proxy of it', () => {
  expect(Object.prototype.toString.call(new Game())).toBe('[object Game]');
});
