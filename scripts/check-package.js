// Installs the package outside the checkout, from a tarball and from git, and uses it as a user would.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { suite } from '../jest.config.js';
import { compile, EXAMPLES, outputOf } from './examples.js';
import { importsOf } from './imports.js';

const OLDEST_XSTATE = JSON.parse(
  readFileSync('package.json', 'utf8'),
).peerDependencies.xstate.slice(1);

function checkLibrary(run, folder, home) {
  assert.match(run('node', join(home, 'examples/demo.js')), /wins/);
  const played =
    "(await (await import('battleship-engine/table')).openTable({ computer: 'easy' })).getSnapshot().kind";
  assert.equal(run('node', '--input-type=module', '-e', `console.log(${played})`), 'placing\n');
  const required =
    "new (require('battleship-engine').Game)().phase + require('battleship-engine/opponent').chooseShot.name";
  assert.equal(run('node', '--input-type=commonjs', '-p', required), 'setupchooseShot\n');

  copyFileSync('test/types/usage.ts', join(folder, 'usage.ts'));
  run(
    resolve('node_modules/.bin/tsc'),
    ...'--noEmit --declaration --strict --module nodenext usage.ts'.split(' '),
  );

  const loaded = [...importsOf(join(home, 'dist/src/index.js'))];
  assert.deepEqual(loaded.filter((module) => !module.startsWith(home)).sort(), [
    'valibot',
    'xstate',
  ]);
  assert.deepEqual(
    loaded.filter(
      (module) =>
        module.startsWith(home) &&
        !/^\/dist\/(machines|src\/(index|domain|game))/.test(module.slice(home.length)),
    ),
    [],
  );
  const forTable = [...importsOf(join(home, 'dist/src/index.table.js'))];
  assert.deepEqual(forTable.filter((module) => !module.startsWith(home)).sort(), [
    '@noble/hashes/sha2.js',
    '@noble/hashes/utils.js',
    'eventsource-parser',
    'valibot',
    'xstate',
  ]);
  assert.ok(!existsSync(join(home, 'node_modules/xstate')), 'There are two copies of xstate.');
}

/** The tutorial's examples, on the oldest xstate that it names for each. Its charts run the match as a child, which takes one copy. */
function checkTutorial(folder) {
  const page = 'docs/statechart.md';
  const [, forPaths] = /generating paths needs (\d+\.\d+)/.exec(readFileSync(page, 'utf8'));
  const tutorial = EXAMPLES.filter((each) => each.page === page && !each.code.includes('react'));
  const check = (hasPaths) => {
    const examples = tutorial.filter(({ code }) => code.includes('xstate/graph') === hasPaths);
    const project = join(folder, 'tutorial');
    compile(examples, project);
    for (const example of examples) assert.equal(outputOf(example, project), example.output);
  };
  check(false);
  execFileSync('npm', ['install', '--silent', `xstate@${forPaths}.0`], { cwd: folder });
  check(true);
}

function checkDocs(home) {
  const pages = ['README.md', ...readdirSync(join(home, 'docs')).map((name) => `docs/${name}`)];
  for (const page of pages.filter((name) => name.endsWith('.md'))) {
    const text = readFileSync(join(home, page), 'utf8');
    for (const [, link] of text.matchAll(/\]\((?!https:|#)([^)#]+)/g)) {
      assert.ok(
        existsSync(join(home, dirname(page), link)),
        `${page} links to ${link}, which is not shipped.`,
      );
    }
  }
  for (const bundle of ['cli', 'web', 'server']) {
    assert.match(
      readFileSync(join(home, 'dist', bundle, 'LICENSES.md'), 'utf8'),
      /## (xstate|hono)/,
    );
  }
}

async function checkCommand(folder) {
  const command = join(folder, 'node_modules/.bin/battleship');
  const play = (flags, input) =>
    execFileSync(command, flags.split(' '), { cwd: folder, input, encoding: 'utf8' });
  assert.match(play('--fleet 1 --save match.json', 'A1\nB2\nB2\n'), /Player 1 wins/);

  const server = spawn(command, 'web --port 0 --no-open --data matches'.split(' '), {
    cwd: folder,
  });
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
    assert.match(await (await fetch(url)).text(), /<title>Battleship.*<script type="module">/s);
    const remote = play(`--server ${url} --vs expert --save seat.json`, 'random\nA1\nresign\n');
    assert.match(remote, /Computer fired at.*Computer wins/s);
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

async function check(folder, ...sources) {
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: 'utf8' });
  const home = join(folder, 'node_modules/battleship-engine');
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run('npm', 'install', '--silent', ...sources);
  checkLibrary(run, folder, home);
  checkDocs(home);
  await checkCommand(folder);
}

/** The example page, by its own test, from a copy that can reach only the installed package. */
function checkExample(folder) {
  cpSync(join(folder, 'node_modules/battleship-engine/examples/page'), join(folder, 'page'), {
    recursive: true,
  });
  for (const tool of ['vite', 'playwright-core']) {
    symlinkSync(resolve('node_modules', tool), join(folder, 'node_modules', tool));
  }
  execFileSync(process.execPath, ['--test', '--test-reporter=dot', 'page/paths.test.js'], {
    cwd: folder,
    stdio: 'inherit',
  });
}

/** The engine's suites, but for path generation, which that version keeps in another package. */
function testEngineWith(xstate) {
  const moduleNameMapper = { '^xstate$': xstate, ...suite.moduleNameMapper };
  const config = JSON.stringify({ ...suite, moduleNameMapper, maxWorkers: 2, testTimeout: 60_000 });
  const suites = ['test/game', 'test/session/openTable', 'test/machines/match.test'];
  execFileSync('node_modules/.bin/jest', ['--config', config, ...suites]);
}

const scratch = mkdtempSync(join(tmpdir(), 'battleship-package-'));
try {
  const packed = execFileSync('npm', [
    'pack',
    '--silent',
    '--ignore-scripts',
    '--pack-destination',
    scratch,
  ]);
  const tarball = join(scratch, String(packed).trim().split('\n').at(-1));
  await check(join(scratch, 'from-tarball'), tarball, `xstate@${OLDEST_XSTATE}`);
  testEngineWith(join(scratch, 'from-tarball/node_modules/xstate'));
  checkTutorial(join(scratch, 'from-tarball'));
  await check(join(scratch, 'from-git'), '--allow-git=all', `git+${pathToFileURL(resolve())}`);
  checkExample(join(scratch, 'from-git'));
  console.log(`The package works from a tarball, with xstate ${OLDEST_XSTATE}, and from git.`);
} finally {
  rmSync(scratch, { recursive: true });
}
