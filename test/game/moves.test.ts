import { expect, test } from '@jest/globals';
import { isFinished } from '../../src/game/moves.js';
import { formatWithinLimit } from '../../src/game/record.js';
import { Game } from '../../src/index.js';
import { across, battle, duel, fireAll, valueOf } from '../support/moves.js';

test.each(['alternate', 'againOnHit', 'salvo'])(
  'a record is finished just when its match is won (%s)',
  (turn) => {
    for (const first of ['p1', 'p2']) {
      const game = battle({ first, rules: { rows: 3, columns: 3, fleet: [2, 1], turn } }, [
        across('Destroyer', 'B1'),
        across('Patrol Boat', 'C2'),
      ]);
      while (game.turn) {
        expect(isFinished(game.record())).toBe(false);
        game.fire(game.turn, game.targets()[0]);
      }
      expect(isFinished(game.record())).toBe(true);
    }
  },
);

test('a record whose winner never missed is finished', () => {
  const game = duel({ rules: { fleet: [3], turn: 'againOnHit' } });
  expect(isFinished(fireAll(game, 'A1 A2 A3').record())).toBe(true);
});

test('a resigned record is finished, and one in setup or with an illegal shot is not', () => {
  const record = duel().record();
  const changes = [
    { resigned: 'p1' },
    { shots: ['?'] },
    ...['p1', 'p2'].map((player) => ({ fleets: { ...record.fleets, [player]: [] } })),
  ];
  expect(changes.map((change) => isFinished({ ...record, ...change }))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test('a record whose meta would swell past the limit is written tightly, or not at all', () => {
  const game = fireAll(duel(), 'A1');
  const write = (meta) => formatWithinLimit({ ...game.record(), meta });
  const nest = (depth, core) => JSON.parse(`${'['.repeat(depth)}${core}${']'.repeat(depth)}`);
  expect(valueOf(write({ none: null }))).toContain('"meta": { "none": null }');
  expect(valueOf(write(undefined))).toBe(game.save());
  expect(valueOf(Game.load(valueOf(write(nest(600, Array(900).fill('[]')))))).save()).toBe(
    game.save(),
  );
  for (const meta of [nest(100_000, ''), 'x'.repeat(1_000_000)]) {
    expect(write(meta).error.message).toBe(
      'The record would be too large or too deeply nested to open again.',
    );
  }
});
