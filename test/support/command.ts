import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterEach, beforeEach } from '@jest/globals';

export const MAIN = resolve('dist/cli/main.js');

/** Node's flags for a process whose pauses are shortened. */
export const QUICK_CLOCK = ['--require', resolve('test/support/clock.cjs')];

/** Runs the built command in an empty folder of its own for each test, which is also its state folder. */
export function useCommand(nodeFlags = []) {
  let folder;
  let children = [];
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'battleship-'));
  });
  afterEach(() => {
    for (const child of children) child.kill('SIGKILL');
    children = [];
    rmSync(folder, { recursive: true, force: true });
  });
  const options = () => ({ cwd: folder, env: { ...process.env, XDG_STATE_HOME: folder } });
  const argv = (args) => [
    ...nodeFlags,
    MAIN,
    ...(Array.isArray(args) ? args : args.split(' ').filter(Boolean)),
  ];

  return {
    path: (...parts) => join(folder, ...parts),

    run(args, input = '', more = {}) {
      const limits = { timeout: 20_000, maxBuffer: 2 ** 26 };
      return spawnSync(process.execPath, argv(args), {
        ...options(),
        ...limits,
        input,
        encoding: 'utf8',
        ...more,
      });
    },

    /** Starts the command and leaves its input open. */
    start(args) {
      const child = spawn(process.execPath, argv(args), options());
      children.push(child);
      const output = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr'])
        child[name].on('data', (data) => (output[name] += data));
      return {
        child,
        output,
        exit: new Promise((resolve) => child.on('close', resolve)),
        shows: (text) =>
          until(
            () => output.stdout.includes(text),
            () => `"${text}" in ${output.stdout}${output.stderr}`,
          ),
      };
    },
  };
}

export async function until(isMet, describe) {
  for (let tries = 0; !isMet(); tries++) {
    if (tries === 500) throw new Error(`Gave up waiting for ${describe()}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export const lines = (script) => `${script.split('; ').join('\n')}\n`;

/** Runs a module that imports the built package by its name, and gives what it prints. */
export function runModule(input) {
  const options = { input, encoding: 'utf8', timeout: 50_000 };
  return execFileSync(process.execPath, ['--input-type=module'], options);
}
