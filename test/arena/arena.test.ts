import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { until, useCommand } from '../support/command.js';
import { across } from '../support/moves.js';

const { run, start, path } = useCommand();
const SMALL = ['--size', '5', '--fleet', '3,2'];

function arena(...args) {
  const { status, stdout, stderr } = run(['arena', ...args, '--json'], '', { timeout: 55_000 });
  expect(status === 0 || stderr).toBe(true);
  const result = JSON.parse(stdout);
  return { ...result, stderr, of: (name) => result.standings.find((each) => each.name === name) };
}

/** A bot that places a small fleet properly, and then does this with each line. */
function bot(name, body) {
  const fleet = [across('Cruiser', 'A1'), across('Destroyer', 'C1')];
  writeFileSync(
    path(`${name}.cjs`),
    `const say = (move) => console.log(JSON.stringify(move));
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { view, shots } = JSON.parse(line);
      if (view.phase === 'setup') return say({ type: 'placeFleet', placements: ${JSON.stringify(fleet)} });
      ${body}
    });`,
  );
  return `${name}="${process.execPath}" ${name}.cjs`;
}

/** Fires column by column, and so plays the same game whenever its opponent does. */
const SWEEP = `const count = shots.filter(({ by }) => by === view.viewer).length;
  if (view.phase !== 'won') say({ type: 'fire', target: { row: count % 5, column: Math.floor(count / 5) } });`;
const sleep = (ms) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms});`;
/** Never answers again, nor hears its input end. */
const HANG = sleep(Infinity);
const words = (text) => text.split(' ');

function isRunning(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' });
  return /^\s*[^Z\s]/.test(stdout);
}

test('every pair plays, with the first shot swapped, and a seed repeats it all, whatever the jobs', () => {
  const [first, second] = ['--records a --jobs 2', '--records b --jobs 1'].map((flags) =>
    arena(...words(`easy HARD hard --size 7 --fleet 4,3,2 --games 20 --seed 1 ${flags}`)),
  );
  expect(second.standings).toEqual(first.standings);
  expect([first.standings.at(-1), first.tooClose.flat().sort()]).toEqual([
    expect.objectContaining({ name: 'easy', games: 40, wins: 0, forfeits: 0, meanShots: null }),
    ['hard', 'hard 2'],
  ]);
  const read = (folder) =>
    readdirSync(path(folder)).map((name) => readFileSync(path(folder, name), 'utf8'));
  expect(read('b')).toEqual(read('a'));
  const records = read('a').map((text) => JSON.parse(text));
  const fleets = records.flatMap(({ fleets }) =>
    [fleets.p1, fleets.p2].map((each) => JSON.stringify(each)),
  );
  expect([records.filter(({ first }) => first === 'p1').length, new Set(fleets).size]).toEqual([
    30, 120,
  ]);
  expect(run('arena easy hard --records a')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('it has some already'),
  });
});

test.each([
  ['crash', 'throw new Error("boom")', /ended with status 1.*Error: boom/s],
  ['timeout', HANG, /wrote nothing within \d+ ms.*must flush/],
  ['flood', 'process.stdout.write("x".repeat(1e6))', /more than 100000 characters/],
  ['malformed', 'console.log("\\x1b[2Jthinking")', /not JSON.*\\u001b\[2Jthinking/s],
  ['illegal', 'say({ type: "fire", target: "Z9" })', /Z9 is off the board.*"target":"Z9"/s],
])('a bot forfeits each game (%s), is restarted, and is shown once', (reason, body, told) => {
  const moveTime = reason === 'timeout' ? '500' : '9000';
  const result = arena(
    'easy',
    bot('bad', body),
    ...SMALL,
    '--games',
    '4',
    '--move-time',
    moveTime,
    '--start-time',
    '1000',
    '--records',
    'out',
  );
  expect(result.standings[1]).toMatchObject({
    name: 'bad',
    wins: 0,
    forfeits: 4,
    forfeitsByReason: { [reason]: 4 },
  });
  expect([result.stderr, result.stderr.match(/forfeits a game/g).length]).toEqual([
    expect.stringMatching(told),
    1,
  ]);
  for (const command of ['replay', 'review'])
    expect(run(`${command} out/1-easy-bad.json`).stdout).toContain(
      `easy wins! bad forfeited (${reason}).`,
    );
  expect(run('replay out/1-easy-bad.json').stdout).toMatch(told);
});

test('a bot may start slowly and answer the end, and is sent only its own view', () => {
  const body = `require('fs').appendFileSync('heard', line + '\\n');
    const count = shots.filter(({ by }) => by === view.viewer).length;
    say({ type: 'fire', target: { row: count % 5, column: Math.floor(count / 5) } });`;
  const slow = bot('slow', body).replace('=', '=sleep 1; ');
  expect(
    arena('hard', slow, ...SMALL, '--games', '6', '--move-time', '900').of('slow'),
  ).toMatchObject({ games: 6, forfeits: 0 });
  const heard = readFileSync(path('heard'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const hidden = heard
    .filter(({ view }) => view.phase === 'inProgress')
    .flatMap(({ view }) => view.players.p1.ships.filter(({ status }) => status === 'afloat'));
  expect([
    new Set(heard.map((line) => Object.keys(line).join())),
    new Set(hidden.map(({ cells }) => cells)),
  ]).toEqual([new Set(['view,shots']), new Set([null])]);
});

test.each([
  ['SIGINT', 130, /^Stopped after 1 of 3 games\.\nBot +Games/],
  ['SIGKILL', null, /^$/],
])(
  'after %s no process is left, not even one that a bot has started',
  async (signal, status, table) => {
    const body = `const { pid } = require('child_process').spawn('sleep', ['100']);
    require('fs').appendFileSync('pids', process.pid + ' ' + pid + ' ');
    ${HANG}`;
    const flags = '--games 1 --move-time 50000 --records out'.split(' ');
    const contest = start(['arena', 'easy', 'hard', bot('stuck', body), ...SMALL, ...flags]);
    await until(
      () => existsSync(path('pids')) && readdirSync(path('out')).length > 0,
      () => 'the bot',
    );
    contest.child.kill(signal);
    expect([await contest.exit, contest.output.stdout]).toEqual([
      status,
      expect.stringMatching(table),
    ]);
    const pids = readFileSync(path('pids'), 'utf8').trim().split(' ');
    await until(
      () => !pids.some(isRunning),
      () => `the end of ${pids}`,
    );
  },
);

test('a bot may spend its start time on loading and on its first shot, but not later', () => {
  const warmUp = `if (view.turn && !globalThis.isWarm) { globalThis.isWarm = true; ${sleep(1000)} }`;
  const late = `if (view.phase === 'won') globalThis.hasPlayed = true; else if (globalThis.hasPlayed) { ${sleep(1000)} }`;
  const forfeits = (body, flags = '') =>
    arena(
      'easy',
      bot('slow', body + SWEEP).replace('=', '=sleep 0.5; '),
      ...SMALL,
      ...words(`--games 2 --jobs 1 --move-time 400 ${flags}`.trim()),
    ).of('slow').forfeits;
  expect([forfeits(warmUp), forfeits(warmUp, '--start-time 500'), forfeits(late)]).toEqual([
    0, 2, 1,
  ]);
});

test("time during which the runner's process is held up is not the bot's", () => {
  const holdUp = `if (view.turn && shots.length < 2) {
    require('child_process').spawn('sh', ['-c', 'sleep 2; kill -CONT ' + process.ppid]);
    process.kill(process.ppid, 'SIGSTOP');
  }`;
  const quick = bot('quick', holdUp + SWEEP).replace('=', '=exec ');
  const flags = words('--games 1 --move-time 1500 --start-time 0');
  expect(arena('easy', quick, ...SMALL, ...flags).of('quick')).toMatchObject({
    games: 1,
    forfeits: 0,
  });
});

test('at the end a bot can save its work, and one that stays is killed', () => {
  const onEnd = (work) =>
    `globalThis.isSet ??= process.stdin.on('end', () => { ${work} });${SWEEP}`;
  const save = (name, text) => `require('fs').writeFileSync('${name}', String(${text}));`;
  const bots = [
    bot('learner', onEnd(`${sleep(200)} ${save('learnt', 1)} console.error('saved')`)),
    bot('stubborn', onEnd(`${save('pid', 'process.pid')} ${HANG}`)),
  ];
  arena(...bots, ...SMALL, ...words('--games 1 --logs logs'));
  expect([existsSync(path('learnt')), isRunning(readFileSync(path('pid'), 'utf8'))]).toEqual([
    true,
    false,
  ]);
  expect(readFileSync(path('logs', '1-learner-stubborn.p1.log'), 'utf8')).toMatch(
    /"won".*\n! saved\n$/,
  );
});

test('a log has what a bot was sent, what it wrote and its standard error, up to a megabyte', () => {
  const chatter = `require('fs').writeFileSync('noise', ('é'.repeat(99) + '\\n').repeat(8000));
    require('child_process').execSync('cat noise >&2', { stdio: 'inherit' });
    console.error('\\x1b[2Jlast words');
    say({ type: 'fire', target: 'Z9' });`;
  arena('easy', bot('loud', chatter), ...SMALL, ...words('--games 2 --move-time 9000 --logs logs'));
  expect(readdirSync(path('logs'))).toEqual(['1-easy-loud.p2.log', '2-easy-loud.p2.log']);
  const log = readFileSync(path('logs', '2-easy-loud.p2.log'));
  expect(log.length).toBeLessThanOrEqual(1e6);
  for (const part of [
    /^> .*"setup".*\n< {"type":"placeFleet".*\n> .*"inProgress".*\n! é/,
    /\n# \d+ bytes are left out here.\n/,
    /\n! \\u001b\[2Jlast words\n/,
    /\n# It forfeits \(illegal\). Z9 is off the board.*\n$/,
  ]) {
    expect(part.test(String(log)) || part).toBe(true);
  }
});

test('a mistyped command is listed apart, and changes no rating', () => {
  const flags = [...SMALL, ...words('--games 30 --seed 1 --jobs 1')];
  const [sound, spoilt] = [
    arena('medium', 'hard', ...flags),
    arena('medium', 'hard', 'typo=pyhton', ...flags),
  ];
  const ratings = ({ standings }) => standings.map(({ name, elo, margin }) => [name, elo, margin]);
  expect(ratings(spoilt)).toEqual([...ratings(sound), ['typo', null, null]]);
  expect(run(['arena', 'medium', 'hard', 'typo=pyhton', ...flags]).stdout).toMatch(
    /±.*\n\nNot rated, but behind.*\ntypo .* 60 crash\n {2}typo forfeited, and finished no game.\n\nPair.*\nmedium against hard +\d+–\d+ +30 of 30\n/,
  );
});

test('a bot that is too good to rate still heads the table', () => {
  expect(
    run('arena easy expert easy --size 7 --fleet 4,3,2 --games 8 --seed 1 --jobs 1').stdout,
  ).toMatch(
    /^Bot.*\n\nNot rated, but ahead.*\nexpert .*\n {2}expert won every game.\n\nRated:\neasy.*±.*\neasy.*±/,
  );
});

test('two bots without randomness play two games, however many they repeat', () => {
  const result = arena(
    bot('a', SWEEP),
    bot('b', SWEEP),
    ...SMALL,
    ...words('--games 20 --move-time 9000'),
  );
  expect(result.pairs).toEqual([{ names: ['a', 'b'], wins: [10, 10], distinct: 2 }]);
  expect(result.of('a').margin).toBeGreaterThan(200);
});

test('twelve games at once bring no warning from Node', () => {
  expect(arena('easy', 'hard', ...SMALL, ...words('--games 12 --jobs 12'))).toMatchObject({
    played: 12,
    stderr: '',
  });
});

test.each([
  ['once, its game is played again', 1, { status: 0, played: 3 }],
  ['twice in a game, the standings so far are printed', 2, { status: 1, played: 1 }],
])("if a runner's process dies %s, and no bot is left", async (_, deaths, ending) => {
  const fatal = `const fs = require('fs');
    if (!fs.existsSync('pids') || fs.readFileSync('pids', 'utf8').split(' ').length <= ${deaths}) {
      fs.appendFileSync('pids', process.pid + ' ');
      process.kill(process.ppid, 'SIGKILL');
      ${HANG}
    }`;
  const doomed = bot('doomed', fatal + SWEEP).replace('=', '=exec ');
  const { status, stdout, stderr } = run([
    'arena',
    'easy',
    'hard',
    doomed,
    ...SMALL,
    ...words('--games 1 --jobs 1 --move-time 9000 --json'),
  ]);
  expect({ status, played: JSON.parse(stdout).played }).toEqual(ending);
  expect(stderr).toContain("A runner's process has died");
  const pids = readFileSync(path('pids'), 'utf8').trim().split(' ');
  await until(
    () => !pids.some(isRunning),
    () => `the end of ${pids}`,
  );
});

test('Ctrl-C ends a contest whose runner is stuck, and no bot is left', async () => {
  const body = `process.kill(process.ppid, 'SIGSTOP');
    require('fs').writeFileSync('pids', process.pid + ' ' + process.ppid);
    ${HANG}`;
  const contest = start([
    'arena',
    'easy',
    bot('stuck', body).replace('=', '=exec '),
    ...SMALL,
    '--games',
    '1',
  ]);
  await until(
    () => existsSync(path('pids')),
    () => 'the bot',
  );
  contest.child.kill('SIGINT');
  expect(await contest.exit).toBe(130);
  const pids = readFileSync(path('pids'), 'utf8').split(' ');
  await until(
    () => !pids.some(isRunning),
    () => `the end of ${pids}`,
  );
});

test.each([
  ['hard', 'at least two'],
  ['hard easy --jobs 0', 'from 1 to'],
  ['hard genius', 'NAME=COMMAND, not "genius"'],
  ['hard easy --games 0', 'from 1 to'],
  ['hard easy --size 2', 'too long for a board'],
])('arena %s is a wrong call', (args, cause) => {
  expect(run(`arena ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

const hasPython = spawnSync('python3', ['--version']).status === 0;

test.each([[[]], [['--turn', 'volley', '--touching', 'never', '--sinking', 'silent']]])(
  'the example bots play legally, and beat random fire: %j',
  (rules) => {
    const bots = [
      `js="${process.execPath}" "${resolve('examples/arena-bot.js')}"`,
      ...(hasPython ? [`py=python3 "${resolve('examples/arena-bot.py')}"`] : []),
    ];
    const flags = '--size 8 --fleet 3,2 --games 12 --jobs 1 --move-time 9000'.split(' ');
    const result = arena('easy', ...bots, ...flags, ...rules);
    expect([result.stderr, result.of('js').wins > result.of('easy').wins]).toEqual(['', true]);
  },
);
