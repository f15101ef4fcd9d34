import { writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { reviewOf } from '../../src/index.opponent.js';
import { useCommand } from '../support/command.js';
import { across, battle, duel, fireAll } from '../support/moves.js';

const { run, path } = useCommand();

test('a review waits for the end, tells luck from aim, and is the same as JSON', () => {
  const game = fireAll(duel({ names: { p1: 'Ada', p2: 'Bo' } }), 'A1 A2 J1 J1 A2 J2');
  writeFileSync(path('early.json'), game.save());
  writeFileSync(path('match.json'), fireAll(game, 'A3').save());
  expect(run('review early.json')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'A match can be reviewed only once it is over.\n',
  });

  const { stdout } = run('review match.json');
  // A corner has 2 of the Cruiser's 160 positions, and a hit there leaves two ways to lie.
  expect(stdout).toContain('1. Ada fired at A1: hit. Its chance was 1%, and C3 had 4%.');
  expect(stdout).toMatch(
    /Where Ada gave away most.*\n\nAt shot 3, Ada fired at J1: miss\. Its chance was 0%, and A2 had 50%\.\n.*\nA +X +\(50\) +50 /,
  );
  expect(stdout).toContain(
    'Aim decided it. Ada won, with an aim of 74% against 1%.\nAda: luck +1.5 (3 hits, 1.5 expected), aim 74%. Best find: A1, at 1%.',
  );
  expect(stdout.replaceAll('\n', ' ')).toContain('every fleet that fits to be equally likely');
  expect(JSON.parse(run('review match.json --json').stdout)).toMatchObject({
    winner: 'p1',
    decidedBy: 'aim',
    p1: { name: 'Ada', ...reviewOf(game, 'p1', { seed: 1 }), worst: [1, 0], bestFind: 0 },
  });
});

test('all the cells of a volley are marked, with those that would have been better', () => {
  const rules = { rows: 1, columns: 5, fleet: [3, 1], turn: 'volley' };
  const game = battle({ rules }, [across('Cruiser', 'A1'), across('Patrol Boat', 'A5')]);
  game.fireVolley('p1', ['A1', 'A2']);
  game.resign('p2');
  writeFileSync(path('volley.json'), game.save());
  const { stdout } = run('review volley.json');
  expect(stdout).toMatch(
    /2 shots: 2 hits, 1.50 expected. The best cells promised 1.83.\n.*\nA +\[67\] *\[83\] *\(100\) +83 +67/,
  );
  expect(stdout).toContain('Neither luck nor aim decided it. Player 1 wins! Player 2 resigned.');
});
