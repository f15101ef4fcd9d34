import { writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { reviewOf } from '../../src/opponent/index.js';
import { useCommand } from '../support/command.js';
import { duel, fireAll } from '../support/moves.js';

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
    /Where Ada gave away most.*\n\n3\. Ada fired at J1: miss\. Its chance was 0%, and A2 had 50%\.\n.*\nA +X +\(50\) +50 /,
  );
  expect(stdout).toContain(
    'Ada: 3 hits where 1.5 were to be expected (luck +1.5). Aim: 74% of the best chances.',
  );
  expect(stdout).toContain('not always the best play');
  expect(JSON.parse(run('review match.json --json').stdout)).toMatchObject({
    winner: 'p1',
    p1: { name: 'Ada', ...reviewOf(game, 'p1', { seed: 1 }), worst: [1, 0] },
  });
});
