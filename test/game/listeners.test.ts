import { afterEach, expect, jest, test } from '@jest/globals';
import { Outbox } from '../../src/game/outbox.js';
import { Game } from '../../src/index.js';
import { across, battle, duel, fireAll, valueOf, verdictOf } from '../support/moves.js';

const fail = () => {
  throw new Error('a bug in the listener');
};

afterEach(() => jest.restoreAllMocks());

test('a listener hears one event for each accepted move, with no position in it', () => {
  const game = new Game({ rules: 'duel' });
  const heard = [];
  game.subscribe((event) => heard.push(event));
  game.place('p1', across('Cruiser', 'A1'));
  game.place('p1', across('Cruiser', 'A1'));
  game.remove('p1', 'Cruiser');
  game.placeRandomly('p1');
  game.placeFleet('p2', [across('Cruiser', 'A1')]);
  const shot = valueOf(game.fire('p1', 'A1'));
  expect(heard).toEqual([
    { type: 'placed', player: 'p1' },
    { type: 'removed', player: 'p1' },
    { type: 'placed', player: 'p1' },
    { type: 'placed', player: 'p2' },
    { type: 'fired', shot },
  ]);
});

test('a listener may play on, gets true results, and everyone hears the moves in order (slow)', () => {
  const game = duel({ rules: { rows: 50, columns: 100, fleet: [3] } });
  const results = [];
  const heard = [];
  const cellFor = (left) => ({ row: Math.floor(left / 100), column: left % 100 });
  game.subscribe(() => {
    const left = 4999 - ((results.length + 1) >> 1);
    if (game.turn) results.push(valueOf(game.fire(game.turn, cellFor(left))));
  });
  game.subscribe(({ shot }) => heard.push(shot));

  results.unshift(valueOf(game.fire('p1', cellFor(4999))));
  expect([game.winner, results.length]).toEqual(['p1', 9999]);
  expect(results).toEqual(game.shots);
  expect(heard).toEqual(game.shots);
});

test('a move made by a listener is heard after the one that it answers', () => {
  const game = duel();
  const heard = [];
  game.subscribe(({ shot }) => shot.by === 'p1' && game.fire('p2', 'B1'));
  game.subscribe(({ shot }) => heard.push(shot.by));
  game.fire('p1', 'A1');
  expect(heard).toEqual(['p1', 'p2']);
});

test('a listener that throws is reported, and neither harms the match nor silences the others', () => {
  const report = jest.spyOn(console, 'error').mockImplementation(() => {});
  const game = battle();
  const other = jest.fn();
  game.subscribe(fail);
  game.subscribe(other);
  fireAll(game, 'A1 A1');
  expect(report).toHaveBeenCalledWith('A battleship-engine listener threw:', expect.any(Error));
  expect([other.mock.calls.length, report.mock.calls.length, game.turn]).toEqual([2, 2, 'p1']);
});

test('unsubscribing takes effect at once, and for that subscription alone', () => {
  const game = battle();
  const listener = jest.fn();
  game.subscribe(() => unsubscribe());
  const unsubscribe = game.subscribe(listener);
  game.subscribe(listener);
  fireAll(game, 'A1');
  expect(listener).toHaveBeenCalledTimes(1);
});

test('an inspector sees the match and its ships, also after a load and a rematch', () => {
  const actors = [];
  const next = ({ type, actorRef }) => type === '@xstate.actor' && actors.push(actorRef.logic.id);
  const game = duel({ inspect: next });
  game.rematch();
  Game.load(game.save(), { inspect: { next } });
  expect(actors.join(' ')).toBe('match ship ship match ship ship match ship ship');
});

test('an inspector that throws does not stop the match', () => {
  jest.spyOn(console, 'error').mockImplementation(() => {});
  expect(verdictOf(duel({ inspect: fail }).fire('p1', 'A1'))).toBe('hit');
});

test('a call that cannot wait is made at once, even from inside another', () => {
  const [outbox, calls] = [new Outbox(), []];
  outbox.callNow(() => {
    outbox.post(() => calls.push('queued'));
    outbox.callNow(() => calls.push('inner'));
    calls.push('outer');
  });
  expect(calls).toEqual(['inner', 'outer', 'queued']);
});
