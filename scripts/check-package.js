// Installs the package outside the checkout, from a tarball and from git, and uses it as a user would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';

const TYPED_USE = `
import { Game, matchMachine, type Shot } from 'battleship-engine';
import { chooseShot } from 'battleship-engine/opponent';
export const pick = (game: Game) => game.fire('p1', chooseShot(game.view('p1'), { level: 'easy' }));
const result = new Game({ rules: { fleet: [4, 3] } }).fire('p1', 'B7');
export const shot: Shot | undefined = result.ok ? result.value : undefined;
// A user's own declarations must be able to name whatever the engine gives them.
export const parts = (game: Game) =>
  [game.phase, game.view(game.turn).players.p1, game.rules.fleet[0], game.snapshot, matchMachine.provide({})] as const;
// @ts-expect-error: there are two players
new Game().fire('p3', 'B7');
// @ts-expect-error: a result must be checked before its value is read
result.value;
`;

/** Every module of ours that a file loads, and every package or Node module that those name. */
function importsOf(file, found = new Set()) {
  for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
    const module = fileName.startsWith('.') ? resolve(dirname(file), fileName) : fileName;
    if (found.has(module)) continue;
    found.add(module);
    if (module !== fileName) importsOf(module, found);
  }
  return found;
}

function check(source, folder) {
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: 'utf8' });
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run('npm', 'install', '--silent', source);

  copyFileSync('examples/demo.js', join(folder, 'demo.js'));
  assert.match(run('node', 'demo.js'), /wins/);
  const required = "new (require('battleship-engine').Game)().phase";
  assert.equal(run('node', '--input-type=commonjs', '-p', required), 'setup\n');

  const opponent = "typeof require('battleship-engine/opponent').chooseShot";
  assert.equal(run('node', '--input-type=commonjs', '-p', opponent), 'function\n');

  const match = { cwd: folder, input: 'A1\nB2\nB2\n', encoding: 'utf8' };
  const flags = ['--fleet', '1', '--save', 'match.json'];
  assert.match(
    execFileSync(join(folder, 'node_modules/.bin/battleship'), flags, match),
    /Player 1 wins/,
  );

  writeFileSync(join(folder, 'use.ts'), TYPED_USE);
  run(
    resolve('node_modules/.bin/tsc'),
    '--noEmit',
    '--declaration',
    '--strict',
    '--module',
    'nodenext',
    'use.ts',
  );

  const home = join(folder, 'node_modules/battleship-engine');
  assert.ok(existsSync(join(home, 'dist/web/index.html')));
  const loaded = [...importsOf(join(home, 'dist/src/index.js'))];
  assert.deepEqual(loaded.filter((module) => !module.startsWith(home)).sort(), [
    'valibot',
    'xstate',
  ]);
}

const scratch = mkdtempSync(join(tmpdir(), 'battleship-package-'));
try {
  const packed = execFileSync('npm', ['pack', '--silent', '--pack-destination', scratch]);
  check(join(scratch, String(packed).trim().split('\n').at(-1)), join(scratch, 'from-tarball'));
  check(`git+${pathToFileURL(resolve())}`, join(scratch, 'from-git'));
  console.log('The package works when installed from a tarball and from git.');
} finally {
  rmSync(scratch, { recursive: true });
}
