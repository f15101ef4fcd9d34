import { execFileSync } from 'node:child_process';
import { afterEach, expect, test } from '@jest/globals';
import { MAIN, until, useCommand } from '../support/command.js';

// First, so that it runs while the folder that holds tmux's socket is still there.
afterEach(() => tmux('kill-server'));

const { path } = useCommand();
const tmux = (...args) =>
  execFileSync('tmux', ['-S', path('tmux'), '-u', '-f', '/dev/null', ...args], {
    encoding: 'utf8',
  });
const everything = (...flags) => tmux('capture-pane', '-p', '-S', '-', ...flags);
const shows = (text) =>
  until(
    () => everything().includes(text),
    () => `"${text}" in\n${everything()}`,
  );

async function answer(prompt, ...keys) {
  await shows(prompt);
  tmux('send-keys', ...keys);
}

/** Starts the command from a shell on a real pseudo-terminal. */
async function launch(args, { columns = 80, rows = 24, env = '' } = {}) {
  tmux(
    'new-session',
    '-d',
    '-x',
    String(columns),
    '-y',
    String(rows),
    'env PS1=shell: bash --norc',
  );
  const command = `XDG_STATE_HOME=${path()} ${env} ${process.execPath} ${MAIN} --names Ada,Bo ${args}`;
  await answer(
    'shell:',
    `play() { ${command}; }; clear; echo earlier $((6*7)); play; echo status $?`,
    'Enter',
  );
}

async function placeBoth() {
  await answer('Ada, place', 'C3 v', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer('Bo, press Enter', 'Enter');
  await answer('Bo, place', 'H5 h', 'Enter');
  await answer('Bo, keep', 'Enter');
  await shows("Ada's turn");
}

async function expectRestored(status) {
  await shows(`status ${status}`);
  expect(tmux('display', '-p', '#{alternate_on} #{cursor_flag}').trim()).toBe('0 1');
  expect(everything()).toContain('earlier 42');
  await answer('shell:', "stty -a | grep -oE -- '-?(icanon|echo) ' | xargs echo modes", 'Enter');
  await shows('modes icanon echo');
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
  await answer('Part of the board', 'look cv100', 'Enter');
  await shows('CV ');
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
