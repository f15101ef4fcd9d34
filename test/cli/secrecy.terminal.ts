import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { until } from '../support/command.js';
import { useTerminal } from '../support/terminal.js';

const { path, tmux, everything, shows, answer, launch, expectRestored } = useTerminal();

async function placeBoth() {
  await answer('Ada, place', 'C3 v', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer('Bo, press Enter', 'Enter');
  await answer('Bo, place', 'H5 h', 'Enter');
  await answer('Bo, keep', 'Enter');
  await shows("Ada's turn");
}

test('after a hand-over no fleet or placement is on screen, in scrollback or in the prompt', async () => {
  await launch('--rules duel');
  await answer('Ada, place', 'E7 h', 'C-u', 'C3 v', 'Enter');
  await shows('■ ship');
  await answer('Ada, keep', 'Enter');
  await shows('Pass the keyboard to Bo');
  expect(everything()).not.toMatch(/■|C3|E7/);

  await answer('Bo, press Enter', 'Enter');
  await answer('Bo, place', 'Up', 'C-p', 'C-y', 'C-_', 'C-_', 'marker');
  await shows('(length 3): marker');
  expect(everything()).not.toMatch(/■|C3|E7/);
});

test('a fleet shows only behind its curtain, and the result stays on screen at the end', async () => {
  await launch('--rules duel');
  await placeBoth();
  expect(everything()).not.toContain('■');
  await answer("Ada's turn", 'fleet', 'Enter');
  await shows('Bo, look away');
  expect(everything()).not.toContain('■');
  await answer('to see your fleet', 'Enter');
  await shows('to hide your fleet');
  expect(everything().match(/■(?! ship)/g)).toHaveLength(3);
  await answer('to hide your fleet', 'Enter');
  await shows("Ada's turn");
  expect(everything()).not.toContain('■');

  tmux('send-keys', ...['H5', 'A1', 'H6', 'A2', 'H7'].flatMap((cell) => [cell, 'Enter']));
  await answer('rematch or quit', 'quit', 'Enter');
  await shows('status 0');
  expect(everything()).toContain('Ada wins!');
  await expectRestored(0);
});

test.each([
  ['quit', 0, () => tmux('send-keys', 'quit', 'Enter')],
  ['Ctrl-D', 1, () => tmux('send-keys', 'C-d')],
  ['Ctrl-C', 130, () => tmux('send-keys', 'C-c')],
  ['Ctrl-Z', 148, () => tmux('send-keys', 'C-z')],
  [
    'SIGTERM',
    143,
    () => execFileSync('pkill', ['-P', tmux('display', '-p', '#{pane_pid}').trim()]),
  ],
])('%s restores the terminal and leaves no fleet behind', async (_, status, leave) => {
  await launch('');
  await answer('Ada, place', 'C3 v', 'Enter');
  await shows('place your Battleship');
  leave();
  await expectRestored(status);
  expect(everything()).not.toMatch(/■|C3/);
});

test('closing the window ends the game without a crash', async () => {
  await launch(`--save ${path('closed.json')} 2>${path('errors')}`);
  await answer('Ada, place', 'C3 v', 'Enter');
  await shows('place your Battleship');
  tmux('respawn-pane', '-k', 'cat');
  await until(
    () => spawnSync('pgrep', ['-f', path('closed.json')]).status === 1,
    () => 'the end of the game',
  );
  expect(readFileSync(path('errors'), 'utf8')).not.toMatch(/^\s+(at|#) /m);
  expect(readFileSync(path('closed.json'), 'utf8')).toContain('C3');
});

test.each([
  ['', true],
  ['NO_COLOR=1', false],
])('with %j in the environment, colour is %s', async (env, isColoured) => {
  await launch('', { env: `env -u NO_COLOR ${env}` });
  await shows('Ada, place');
  expect(everything('-e').includes('\x1b[')).toBe(isColoured);
});

test('a board larger than the window is shown in part, and "look" moves about it', async () => {
  await launch('--size 100 --fleet 3');
  await answer('Ada, place', 'look cv100', 'Enter');
  await shows('CV ');
  expect(everything()).toContain('Part of the board');
  expect(everything()).toMatch(/ 99 100$/m);
});

test('against the computer there is no curtain, and the fleet stays in view', async () => {
  await launch('--rules duel --vs easy --seed 1');
  await answer('Ada, place', 'C3 v', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer("Ada's turn", 'A1', 'Enter');
  await shows('Bo fired at');
  expect(everything()).toContain('■ ship');
});

test('when only one grid fits, the other is a word away, and help takes a command', async () => {
  await launch('--rules duel --vs easy', { columns: 60 });
  await answer('Ada, place', 'C3 v', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer(`"other" to see Ada's waters`, 'fleet', 'Enter');
  await shows(`"other" to see Bo's waters`);
  expect(everything().match(/■(?! ship)/g)).toHaveLength(3);
  await answer("Ada's turn", 'help', 'Enter');
  await answer('Press Enter to go on', 'quit', 'Enter');
  await expectRestored(0);
});

test.each(['--rules german', '--size 12'])(
  'with %s, both grids are whole and named on 80×24',
  async (rules) => {
    await launch(`${rules} --vs easy`);
    await answer('Ada, place', 'random', 'Enter');
    await answer('Ada, keep', 'Enter');
    await shows("Ada's turn");
    expect(everything()).toMatch(/Ada's waters +Bo's waters/);
    expect(everything()).not.toContain('Part of the board');
  },
);

test('a window that has shrunk during Ctrl-Z is drawn at its new size', async () => {
  await launch('--rules duel --vs easy');
  await answer('Ada, place', 'C3 v', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer("Ada's turn", 'C-z');
  await shows('status 148');
  tmux('resize-window', '-x', '50', '-y', '24');
  tmux('send-keys', 'fg', 'Enter');
  await shows(`"other" to see Ada's waters`);
});

test('a match for two says how to play the computer, on its first screen and in its help', async () => {
  await launch('');
  await shows('Ada, place');
  expect(everything()).toContain('battleship --vs');
  await answer('Ada, place', 'help', 'Enter');
  await shows('Press Enter to go on');
  expect(everything()).toContain('battleship --vs');
});
