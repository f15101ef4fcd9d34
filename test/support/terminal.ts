import { execFileSync } from 'node:child_process';
import { afterEach, expect } from '@jest/globals';
import { MAIN, until, useCommand } from './command.js';

/** Runs the built command from a shell on a real pseudo-terminal, inside tmux. */
export function useTerminal() {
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

  async function launch(
    args,
    { columns = 80, rows = 24, env = '', names = '--names Ada,Bo' } = {},
  ) {
    tmux(
      'new-session',
      '-d',
      '-x',
      String(columns),
      '-y',
      String(rows),
      'env PS1=shell: bash --norc',
    );
    const command = `XDG_STATE_HOME=${path()} ${env} ${process.execPath} ${MAIN} ${names} ${args}`;
    await answer(
      'shell:',
      `play() { ${command}; }; clear; echo earlier $((6*7)); play; echo status $?`,
      'Enter',
    );
  }

  async function expectRestored(status) {
    await shows(`status ${status}`);
    expect(tmux('display', '-p', '#{alternate_on} #{cursor_flag}').trim()).toBe('0 1');
    expect(everything()).toContain('earlier 42');
    await answer('shell:', "stty -a | grep -oE -- '-?(icanon|echo) ' | xargs echo modes", 'Enter');
    await shows('modes icanon echo');
  }

  return { path, tmux, everything, shows, answer, launch, expectRestored };
}
