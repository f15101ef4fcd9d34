import { expect, test } from '@jest/globals';
import * as v from 'valibot';
import { eventOf, targetsIn } from '../../machines/move.js';
import { moveSchema } from '../../src/game/moves.js';
import { parseShape } from '../../src/game/shape.js';
import { Game } from '../../src/index.js';
import { across } from '../support/moves.js';

test('each move that a player can send is an event of the match, and names the cells that it fires at', () => {
  const game = new Game({ rules: 'duel' });
  const [fleet, at] = [
    { type: 'placeFleet', placements: [across('Cruiser', 'A1')] },
    { row: 4, column: 4 },
  ];
  for (const [player, given, targets] of [
    ['p1', fleet],
    ['p2', fleet],
    ['p1', { type: 'fire', target: 'A1' }, ['A1']],
    ['p2', { type: 'fireVolley', targets: [at] }, [at]],
    ['p2', { type: 'resign' }],
  ]) {
    const move = v.parse(moveSchema, given);
    expect([game.play(eventOf(player, move)).ok, targetsIn(move)]).toEqual([true, targets]);
  }
  expect([game.winner, game.shots.map(({ outcome }) => outcome)]).toEqual(['p1', ['hit', 'miss']]);
});

test('a target of the wrong shape is told both right ones', () => {
  const { error } = parseShape('bad-coordinate', 'move', moveSchema, {
    type: 'fire',
    target: [0, 6],
  });
  expect(error.message).toMatch('target: it must be text such as "B7", or { row, column }, not');
});
