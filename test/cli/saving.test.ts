import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { lines, useCommand } from '../support/command.js';
import { duel, fireAll } from '../support/moves.js';

const { run, start, path } = useCommand();
const DUEL = '--rules duel --names Ada,Bo';
const MATCH = 'A1 h; B2 v; B2; J10; C2; A1; D2';
const read = (name) => readFileSync(path(name), 'utf8');
const RECORD = fireAll(duel({ names: { p1: 'Zoë' } }), 'A1 B1').save();

test.each([
  ['in battle', DUEL, 'A1 h; B2 v; B2', "Bo's turn"],
  ['while placing', '--names Ada', 'A1 h; B1 h', 'Ada, place your Cruiser'],
])('a match killed %s goes on where it stopped', async (_, args, script, prompt) => {
  const game = start(args);
  game.child.stdin.write(lines(script));
  await game.shows(prompt);
  game.child.kill('SIGKILL');
  await game.exit;
  expect(run('resume').stdout).toContain(prompt);
});

test('a new game destroys no unfinished one, and an idle or finished one does not bury it', () => {
  run('--rules duel --names Cy,Di', lines('A1 h; B2 v; B2'));
  run(DUEL, lines(MATCH));
  run(DUEL, lines('quit'));
  expect(run('resume').stdout).toContain("Di's turn");
});

test('with nothing unfinished, resume says so', () => {
  expect(run('resume')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no unfinished match'),
  });
});

test('--save will not overwrite a file, and points to resume', () => {
  writeFileSync(path('m.json'), 'precious');
  expect(run('--save m.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('battleship resume m.json'),
  });
  expect(read('m.json')).toBe('precious');
});

test('a rematch starts clean in the same file, and the finished match is kept beside it', () => {
  run(`${DUEL} --save m.json`, lines(`${MATCH}; rematch; E5 h`));
  expect(JSON.parse(read('m.json'))).toMatchObject({
    first: 'p2',
    shots: [],
    fleets: { p1: [{ from: 'E5' }], p2: [] },
  });
  expect(JSON.parse(read('m-1.json')).shots).toHaveLength(5);
  expect(readdirSync(path()).sort()).toEqual(['m-1.json', 'm.json']);
});

test('the score of a series outlasts quitting', () => {
  run(`${DUEL} --save m.json`, lines(`${MATCH}; rematch; quit`));
  run('resume m.json', lines('resign; rematch; quit'));
  expect(
    ['m-1.json', 'm-2.json', 'm.json'].map((name) => JSON.parse(read(name)).meta?.wins),
  ).toEqual([undefined, { p1: 1, p2: 0 }, { p1: 1, p2: 1 }]);
});

test("two processes on one file do not overwrite each other's moves", async () => {
  writeFileSync(path('m.json'), RECORD);
  const slower = start('resume m.json');
  await slower.shows('Fire at');
  run('resume m.json', lines('E5'));
  slower.child.stdin.end(lines('F6'));
  await slower.exit;
  expect(['m.json', 'm-1.json'].map((name) => JSON.parse(read(name)).shots[2])).toEqual([
    'E5',
    'F6',
  ]);
  expect(slower.output.stderr).toContain('now saved as m-1.json');
});

test('of several processes that move at the same moment, none loses its shot', async () => {
  const cells = ['E5', 'F6', 'G7', 'H8'];
  for (let round = 0; round < 4; round++) {
    mkdirSync(path(`${round}`));
    writeFileSync(path(`${round}/m.json`), RECORD);
    const games = cells.map(() => start(`resume ${round}/m.json`));
    for (const game of games) await game.shows('Fire at');
    games.forEach(({ child }, index) => child.stdin.end(lines(`${cells[index]}; quit`)));
    await Promise.all(games.map(({ exit }) => exit));

    const shots = readdirSync(path(`${round}`)).map(
      (name) => JSON.parse(read(`${round}/${name}`)).shots[2],
    );
    expect(shots.sort()).toEqual(cells);
    expect(games.filter(({ output }) => output.stderr.includes('now saved as'))).toHaveLength(3);
  }
});

test("resume passes over what is no match, and clears up a killed process's temporary file", () => {
  run('--rules duel --names Cy,Di', lines('A1 h; B2 v; B2'));
  const dead = spawnSync(process.execPath, ['-e', '0']).pid;
  writeFileSync(path('battleship/bad.json'), '{');
  writeFileSync(path(`battleship/old.json.${dead}.tmp`), '{');
  mkdirSync(path('battleship/folder.json'));
  mkdirSync(path(`battleship/folder.json.${dead}.tmp`));
  symlinkSync('nowhere', path('battleship/link.json'));

  const { stdout, stderr } = run('resume', lines('quit'));
  expect([stdout.includes("Di's turn"), stderr]).toEqual([
    true,
    expect.stringMatching(/^Skipped.*bad.json.*\n$/),
  ]);
  expect(readdirSync(path('battleship')).filter((name) => name.startsWith('old'))).toEqual([]);
});

test('a relative XDG_STATE_HOME is ignored', () => {
  const { stdout } = run(DUEL, lines('A1 h'), {
    env: { HOME: path('home'), XDG_STATE_HOME: 'here' },
  });
  expect([stdout.includes(`resume ${path('home')}`), readdirSync(path())]).toEqual([
    true,
    ['home'],
  ]);
});

test.each(["it's $HOME `id` \\.json", '-m.json'])(
  'the printed command gives a shell the path %j as it is',
  (name) => {
    const [, word] = /battleship resume (.*)/.exec(run([`--save=${name}`], lines('quit')).stdout);
    expect(execFileSync('sh', ['-c', `cat ${word}`], { cwd: path(), encoding: 'utf8' })).toBe(
      read(name),
    );
  },
);

test('if saving fails it says so once, and the match goes on', () => {
  const { status, stdout, stderr } = run(`${DUEL} --save nowhere/m.json`, lines(MATCH));
  expect(stderr).toBe(
    'The match could not be saved to nowhere/m.json: no such file or directory.\n',
  );
  expect([status, stdout.includes('Ada wins!'), stdout.includes('is saved')]).toEqual([
    0,
    true,
    false,
  ]);
});

test.each([
  ['cut short', RECORD.slice(0, 90)],
  ['shot 3: A1 has already been fired at', RECORD.replace('"B1"', '"B1", "A1"')],
  ['limit of 1 MB', RECORD.padEnd(3_000_000)],
  ['not UTF-8', Buffer.from(RECORD, 'latin1')],
])('a damaged file is reported and left untouched: %s', (cause, content) => {
  writeFileSync(path('m.json'), content);
  for (const command of ['resume', 'replay']) {
    expect(run(`${command} m.json`, lines('E5'))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(readFileSync(path('m.json')).equals(Buffer.from(content))).toBe(true);
});

test('a missing file or a folder is reported in a sentence', () => {
  expect(run('resume m.json')).toMatchObject({
    status: 1,
    stderr: 'Cannot read m.json: no such file or directory.\n',
  });
  expect(run('replay .')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('directory'),
  });
});

test('replay tells a match shot by shot, and shows the ships only once it is over', () => {
  writeFileSync(path('open.json'), Buffer.from(`\ufeff${RECORD}`, 'utf16le'));
  const open = run('replay open.json').stdout;
  expect(open).toContain('1. Zoë fired at A1: hit.\n2. Player 2 fired at B1: miss.');
  expect(open).not.toContain('■');

  run('--vs easy --save solo.json', lines('random; A1'));
  expect(run('replay solo.json').stdout).toMatch(/^[^■]*not finished[^■]*$/);

  run(`${DUEL} --save m.json`, lines(MATCH));
  expect(run('replay m.json').stdout).toMatch(/5\. Ada fired at D2: Cruiser sunk\..*■.*Ada wins!/s);
});
