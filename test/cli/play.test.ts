import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Coordinate } from '../../src/index.js';
import { lines, useCommand } from '../support/command.js';
import { across, allCells, down } from '../support/moves.js';

const { run, start, path } = useCommand();
const DUEL = '--rules duel --names Ada,Bo';
const MATCH = 'A1 h; B2 v; B2; J10; C2; A1; D2';
const saved = () => JSON.parse(readFileSync(path('m.json'), 'utf8'));
const withoutPath = (text) => text.replace(/The match is saved.*/, '');

test('a piped match runs to the winner, with no escape codes, curtains or confirmations', () => {
  const { status, stdout, stderr } = run(DUEL, lines(MATCH));
  expect([status, stderr]).toEqual([0, '']);
  for (const text of [
    'Ada fired at B2: hit.',
    'Bo fired at J10: miss.',
    'Ada fired at D2: Cruiser sunk.',
    'Ada wins!\nAda: 3 shots, 3 hits, 100% accuracy.\nBo: 2 shots, 1 hit, 50% accuracy.',
    ' A[X] ■  ■ ',
    'Sunk: Cruiser (3)',
  ]) {
    expect(stdout).toContain(text);
  }
  expect(stdout).not.toContain('\x1b');
  expect(stdout).not.toMatch(/Enter|keep this/);
});

test('a BOM, CRLF, blank lines and a missing last newline make no difference', () => {
  const untidy = `\ufeff${MATCH.split('; ').join('\r\n \r\n')}`;
  expect(withoutPath(run(DUEL, untidy).stdout)).toBe(withoutPath(run(DUEL, lines(MATCH)).stdout));
});

test('a placement is read however it is typed', () => {
  const typed = 'a1 Vertical; A3 A4; a7-a6; c 3, H; Ｅ３　Ｖ; e5v; J1 to J2; j10';
  run('--fleet 2,2,2,2,2,2,2,1 --save m.json', lines(typed));
  expect(
    saved()
      .fleets.p1.map(({ from, orientation }) => from + orientation[0])
      .join(' '),
  ).toBe('A1v A3h A6h C3h E3v E5v J1h J10h');
});

test('undo takes back one step at a time, and clear takes back all', () => {
  run('--save m.json', lines('A1 h; clear; B1 h; C1 h; D1 h; undo; undo; clear; undo; C1 v'));
  expect(saved().meta.draft).toEqual([across('Carrier', 'B1'), down('Battleship', 'C1')]);
});

test("a mistake prints the engine's message and costs no turn", () => {
  const { stdout } = run(
    `${DUEL} --save m.json`,
    lines('A9 h; A1; A1 x; A1 h; B2 v; b; B25; \x1b[2J; b 2; A5; B2; help; fleet'),
  );
  for (const text of [
    'A11 is off the board',
    'give h, v',
    'not "b"',
    'B25 is off the board',
    'B2 has already been fired at',
    'Placing\n',
  ]) {
    expect(stdout).toContain(text);
  }
  expect(stdout).not.toContain('\x1b');
  expect(saved().shots).toEqual(['B2', 'A5']);
});

test('the flags change the preset', () => {
  run('--rules RUSSIAN --size 8x12 --fleet 4,2 --touching Corners --save m.json');
  expect(saved().rules).toMatchObject({
    rows: 8,
    columns: 12,
    touching: 'corners',
    turn: 'againOnHit',
  });
  expect(saved().rules.fleet.map((ship) => ship.length)).toEqual([4, 2]);
});

test('grids too wide to sit side by side are stacked', () => {
  expect(run('--size 5', lines('random; random')).stdout).toMatch(/Player 1's waters +Player 2's/);
  expect(run('--size 5x20', lines('random; random')).stdout).toMatch(
    /^Player 2's waters \(target\)$/m,
  );
});

test('the computer answers at once, repeats under a seed, and is remembered', () => {
  const cells = allCells({ rows: 10, columns: 10 }).map(Coordinate.format);
  run('--vs hard --seed 3 --save whole.json', lines(['random', ...cells].join('; ')));
  run('--vs hard --seed 3 --save m.json', lines(['random', ...cells.slice(0, 9)].join('; ')));
  const { status, stdout } = run('resume m.json', lines(cells.slice(9).join('; ')));
  expect(status).toBe(0);
  expect(stdout).toContain('Computer wins!');
  expect(saved()).toEqual(JSON.parse(readFileSync(path('whole.json'), 'utf8')));
});

test('quitting is status 0, and input that ends first is status 1', () => {
  expect(run(DUEL, lines('A1 h; QUIT')).status).toBe(0);
  expect(run(DUEL, lines('A1 h'))).toMatchObject({
    status: 1,
    stderr: 'Input ended before the match did.\n',
  });
});

test('Ctrl-C is status 130', async () => {
  const game = start(DUEL);
  await game.shows('place your Cruiser');
  game.child.kill('SIGINT');
  expect(await game.exit).toBe(130);
});

test('a closed pipe ends it quietly', async () => {
  const game = start(DUEL);
  await game.shows('place your Cruiser');
  game.child.stdout.destroy();
  game.child.stdin.write(lines('A1 h'));
  expect([await game.exit, game.output.stderr]).toEqual([0, '']);
});

test.each([
  ['--rules chess', 'classic, house'],
  ['--size 0', '1 to 100 rows'],
  ['--size big', '8x12'],
  ['--fleet 5,x', 'list of lengths'],
  ['--size 6 --touching never', 'no legal layout'],
  ['--names a,b,c', 'one or two names'],
  ['--names \x1b[2J', 'control characters'],
  ['--names Ada,ada', 'Both players'],
  ['--seed soon', 'whole number'],
  ['--colour', 'unknown option'],
  ['resum', 'no command "resum"'],
  ['replay', 'missing required argument'],
  ['--vs easy resume', 'for a new match'],
  ['web --port 70000', '0 to 65535'],
])('%j is a wrong call', (args, cause) => {
  const { status, stdout, stderr } = run(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('help has examples, and the version is that of the package', () => {
  expect(run('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('Examples:') });
  expect(run('--version').stdout.trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
});
