import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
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

  run(`${DUEL} --save m.json`, lines(MATCH));
  expect(run('replay m.json').stdout).toMatch(/5\. Ada fired at D2: Cruiser sunk\..*■.*Ada wins!/s);
});
