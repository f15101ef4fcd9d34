import { writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { reviewOf } from '../../src/index.opponent.js';
import { lines, useCommand } from '../support/command.js';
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
    [
      'Aim decided it. Ada won by aiming better: 74% against 1%.',
      'Bo was 2 hits short of winning.',
      'The Cruiser took Ada 1 shot to find.',
      '',
      'Ada: 3 hits in 4 shots, aim 74%. Best find: A1, at 1%.',
      'Advice: After a hit, keep firing beside it until that ship is sunk.',
    ].join('\n'),
  );
  expect(stdout.replaceAll('\n', ' ')).toContain('A lapse is a turn on which');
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

test("the review is offered at the result's prompt, and review and replay take the last finished match", () => {
  expect(run('review')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no finished match'),
  });
  const { stdout } = run(
    '--rules duel --names Ada,Bo',
    lines('A1 h; A1 h; A1; J1; A2; J2; A3; review; quit'),
  );
  expect(stdout).toMatch(/Type review, rematch or quit: review\n\n\w+ decided it\. Ada won/);
  run('--rules duel --names Cy,Di', lines('A1 h; A1 h; A1'));
  for (const command of ['review', 'replay'])
    expect(run(command).stdout).toMatch(/^Ada against Bo/);
});
