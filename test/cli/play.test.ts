import { existsSync, openSync, readFileSync } from 'node:fs';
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

test('the two grids are level when only one name takes two lines', () => {
  const { stdout } = run(`--rules duel --names ${'Margaret'.repeat(4)},Bo`, lines(MATCH));
  expect(stdout).toMatch(/^ A\[X\] ■ {2}■ .* A .*$/m);
});

test('a BOM, CRLF, blank lines and a missing last newline make no difference', () => {
  const untidy = `\ufeff${MATCH.split('; ').join('\r\n \r\n')}`;
  expect(withoutPath(run(DUEL, untidy).stdout)).toBe(withoutPath(run(DUEL, lines(MATCH)).stdout));
});

test.each(['little', 'big'])('a script in %s-endian UTF-16 is told of its encoding', (end) => {
  const bytes = Buffer.from(`\ufeff${lines(MATCH)}`, 'utf16le');
  const { status, stdout, stderr } = run(DUEL, end === 'big' ? bytes.swap16() : bytes);
  expect([status, stderr, stdout.includes('u0000')]).toEqual([
    1,
    expect.stringContaining('UTF-16'),
    false,
  ]);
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

test('a length picks the ship, and a cell may have its number first or a full stop', () => {
  const typed = 'a1 2 h; c1, 3, v; 5c 5 H.; 7e 7h; j1. 3h';
  const { stdout } = run('--save m.json', lines(`a1 6 h; ${typed}`));
  expect(stdout).toContain('No ship of length 6 is left to place.');
  expect(saved().fleets.p1).toEqual([
    across('Carrier', 'C5'),
    down('Battleship', 'E7'),
    down('Cruiser', 'C1'),
    across('Submarine', 'J1'),
    across('Destroyer', 'A1'),
  ]);
});

test('a salvo counts its shots down, names its hits, and is lettered as asked', () => {
  const flags = '--fleet 3,2 --turn salvo --hits named --notation cyrillic --first 2 --save m.json';
  const { status, stdout } = run(flags, lines('а1 h; а3 v; а1 h; а3 v; б1; B1; к10; resign'));
  for (const text of [
    '   А  Б  В  Г  Д  Е  Ж  З  И  К ',
    "Player 2's turn, 2 shots left.",
    'Player 2 fired at Б1: Cruiser hit.',
    "uses the Cyrillic alphabet, as in Б7.\nPlayer 2's turn, 1 shot left.",
    'Player 2 wins! Player 1 resigned.',
  ]) {
    expect(stdout).toContain(text);
  }
  expect([status, saved().format, saved().shots]).toEqual([0, 3, ['Б1', 'К10']]);
});

test('a volley is typed with or without commas, and a wrong one is refused whole', () => {
  const volleys = 'A1 B2; a1, a1, b2; a1,b 2, 3c; J1 J2 xx; j1.j2.j3; A2 A3 C1';
  const { stdout } = run(
    '--fleet 3,2,1 --turn volley --sinking silent --save m.json',
    lines(`A1 h; C1 h; E1; A1 h; C1 h; E1; ${volleys}`),
  );
  for (const text of [
    'Type 3 cells, as in A1 B2 C3,',
    'This volley takes 3 shots, not 2.',
    'The volley names A1 twice.',
    'Player 1 fired at A1: hit.\nPlayer 1 fired at B2: miss.\nPlayer 1 fired at C3: miss.',
    'not "XX"',
    'Player 1 fired at A3: hit.',
    'Afloat or sunk:',
  ]) {
    expect(stdout).toContain(text);
  }
  expect(stdout).not.toMatch(/Sunk:|sunk\./);
  expect([saved().format, saved().shots.join(' ')]).toEqual([3, 'A1 B2 C3 J1 J2 J3 A2 A3 C1']);
});

test('a Cyrillic match takes its directions in Cyrillic', () => {
  const { stdout } = run(
    '--fleet 3,2,2 --notation cyrillic --save m.json',
    lines('А1 г; а3 В; д5 2 верт'),
  );
  expect(stdout).toContain('Type А1 г, А1 в or both ends');
  expect(saved().fleets.p1).toEqual([
    across('Cruiser', 'А1'),
    down('Destroyer 1', 'А3'),
    down('Destroyer 2', 'Д5'),
  ]);
});

(existsSync('/dev/full') ? test : test.skip)('output that cannot be written is status 1', () => {
  const stdio = ['pipe', openSync('/dev/full', 'w'), 'pipe'];
  const { status, stderr } = run(DUEL, lines(MATCH), { stdio });
  expect([status, stderr]).toEqual([1, 'Cannot write the output: no space left on device.\n']);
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
  const whole = JSON.parse(readFileSync(path('whole.json'), 'utf8'));
  expect(saved()).toEqual({ ...whole, meta: { ...whole.meta, series: expect.any(String) } });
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
  ['--first Cy', 'takes 1, 2 or a player'],
  ['--turn often', 'alternate, again-on-hit, salvo'],
  ['--server 127.0.0.1:1 --seed 1', 'cannot be used with'],
  ['--names \u200b', 'invisible'],
  ['--colour', 'unknown option'],
  ['resum', 'no command "resum"'],
  ['join', 'link'],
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
