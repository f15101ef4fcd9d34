import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { MAIN } from '../support/command.js';
import { across, valueOf } from '../support/moves.js';
import { startServer } from '../support/server.js';

const run = promisify(execFile);
const verdictOf = ({ status, body }) => `${status} ${body.error?.code ?? ''}`.trim();
let server;
beforeEach(async () => (server = await startServer('--trust-proxy')));
afterEach(() => server.stop());

test('two seats play to the end, a stream tells each change, and only then is there a record', async () => {
  const match = await server.duel();
  const stream = await server.follow(match.id);
  for (const [index, target] of ['a1', 'J1', '2A', 'J2'].entries())
    await match.fire(index % 2 ? 'p2' : 'p1', target);
  expect(verdictOf(await server.call(`/${match.id}/record`, { token: match.tokens.p1 }))).toBe(
    '409 wrong-phase',
  );
  const { body } = await match.fire('p1', { row: 0, column: 2 });
  expect(body).toMatchObject({
    version: 9,
    view: { viewer: 'p1', winner: 'p1' },
    shots: { length: 5 },
  });

  await stream.reaches(({ version }) => version === 9);
  expect(stream.states().map(({ version }) => version)).toEqual([4, 5, 6, 7, 8, 9]);
  expect(stream.states().flatMap(({ shots }) => shots)).toEqual(body.shots);
  const { text } = await server.call(`/${match.id}/record`);
  expect(valueOf(Game.load(text)).save()).toBe(text);
  expect(
    valueOf(Game.load(readFileSync(join(server.data, `${match.id}.json`), 'utf8'))).save(),
  ).toBe(text);
});

test("a volley is one move, the computer's too, and a refused one changes nothing", async () => {
  const rules = { fleet: [3, 2], turn: 'volley', sinking: 'silent' };
  const { id, token } = (await server.call('', { body: { rules, computer: 'hard' } })).body;
  const move = (body) => server.call(`/${id}/moves`, { token, body });
  const stream = await server.follow(id, token);
  await move({
    type: 'placeFleet',
    placements: [across('Cruiser', 'A1'), across('Destroyer', 'C1')],
  });
  expect(verdictOf(await move({ type: 'fire', target: 'A1' }))).toBe('409 wrong-count');
  expect(verdictOf(await move({ type: 'fireVolley', targets: ['A1', 'a1'] }))).toBe(
    '409 already-fired',
  );
  await move({ type: 'fireVolley', targets: ['A1', { row: 1, column: 1 }] });
  await stream.reaches(({ version }) => version === 4);
  expect(stream.states().map(({ shots }) => shots.map(({ by }) => by).join())).toEqual([
    '',
    '',
    'p1,p1',
    'p2,p2',
  ]);
});

test('each failure has its status and code, and changes nothing', async () => {
  const [match, other] = [await server.duel(), await server.match()];
  const before = await match.state('p1');
  const moves = `/${match.id}/moves`;
  const { p1: token } = match.tokens;
  const calls = {
    '400 malformed': [
      [moves, { token, body: '{' }],
      [moves, { token, body: '[]' }],
      [moves, { token, body: { type: 'fire' } }],
      [moves, { token, body: { type: 'peek' } }],
      [moves, { token, body: { type: 'placeFleet', placements: [7] } }],
      ['', { body: { computer: 'genius' } }],
      ['', { body: { colour: 'red' } }],
    ],
    '400 invalid-rules': [{ rows: 27 }, 'chess'].map((rules) => ['', { body: { rules } }]),
    '400 no-room': [['', { body: { rules: { rows: 2, columns: 2 } } }]],
    '401 bad-token': [
      [moves, { body: { type: 'resign' } }],
      [`/${match.id}`, { token: other.tokens.p1 }],
    ],
    '401 bad-invitation': [[`/${match.id}/join`, { body: { invitation: other.invitation } }]],
    '403 cross-site': [{ origin: 'http://example.test' }, { 'sec-fetch-site': 'same-site' }].map(
      (headers) => [moves, { token, headers, body: { type: 'resign' } }],
    ),
    '404 no-such-match': [[`/${'0'.repeat(24)}`], ['/..%2Fsecret']],
    '409 seat-taken': [[`/${match.id}/join`, { body: { invitation: match.invitation } }]],
    '409 not-your-turn': [
      [moves, { token: match.tokens.p2, body: { type: 'fire', target: 'A1' } }],
    ],
    '409 wrong-phase': [[moves, { token, body: { type: 'rematch' } }]],
    '413 too-large': [[moves, { token, body: '{"type":"resign"}'.padEnd(65_537) }]],
  };
  for (const [verdict, requests] of Object.entries(calls)) {
    for (const request of requests) expect(verdictOf(await server.call(...request))).toBe(verdict);
  }
  expect([await match.state('p1'), server.log]).toEqual([before, '']);
});

test('a refusal names its cause', async () => {
  const match = await server.duel();
  const open = (body) => server.call('', { body });
  const replies = [
    await match.move('p1', { type: 'placeFleet', placements: ['A1'] }),
    await match.fire('p1', { row: 1 }),
    await open({ rules: { rows: 0 } }),
    await open(`{"rules":{"fleet":${'['.repeat(3250)}${']'.repeat(3250)}}}`),
    await open(Buffer.from('{"name":"Zoë"}', 'latin1')),
    await server.call(`/${match.id}/record?match=last`),
  ];
  expect(replies.map(({ status, body }) => `${status} ${body.error.message}`)).toEqual([
    '400 The body is wrong at placements.0: it must be an object with ship, from and orientation, not "A1".',
    '400 The body has no "target.column" field.',
    '400 A board on a server has 1 to 26 rows, not 0.',
    '400 A body is nested at most 32 deep.',
    '400 The body is not UTF-8 text.',
    `400 The query's match is a whole number, not "last".`,
  ]);
  expect(verdictOf(await open('\ufeff{"name":"Zoë"}\r\n'))).toBe('201');
});

test('a key that comes again with another move is refused, even while the first is under way', async () => {
  const match = await server.duel();
  const replies = await Promise.all(['A1', 'B1'].map((cell) => match.fire('p1', cell, 'key')));
  expect(replies.map(verdictOf).sort()).toEqual(['200', '422 key-reused']);
  await server.kill();
  await server.start();
  expect(verdictOf(await match.move('p1', { type: 'resign' }, 'key'))).toBe('422 key-reused');
  expect(await match.state()).toMatchObject({ shots: { length: 1 }, view: { winner: null } });
});

test('a move for a version that is past is refused, unless it is a repeat', async () => {
  const match = await server.duel();
  const fire = (target) =>
    server.call(`/${match.id}/moves?version=4`, {
      token: match.tokens.p1,
      headers: { 'idempotency-key': target },
      body: { type: 'fire', target },
    });
  const replies = [
    await fire('H2'),
    await match.fire('p2', 'G3'),
    await fire('J7'),
    await fire('H2'),
  ];
  expect(replies.map(verdictOf)).toEqual(['200', '200', '409 stale', '200']);
  expect(replies[3].body.shots).toHaveLength(2);
});

test('of two salvo shots for one version one lands, and none waits out the turn of the computer', async () => {
  const rules = { fleet: [3, 2], turn: 'salvo' };
  const { id, token } = (await server.call('', { body: { rules, computer: 'easy' } })).body;
  const placements = [across('Cruiser', 'A1'), across('Destroyer', 'C1')];
  const { version } = (
    await server.call(`/${id}/moves`, { token, body: { type: 'placeFleet', placements } })
  ).body;
  const fire = (target, at) =>
    server.call(`/${id}/moves?version=${at}`, { token, body: { type: 'fire', target } });
  const replies = await Promise.all(['A1', 'B2'].map((target) => fire(target, version)));
  expect(replies.map(verdictOf).sort()).toEqual(['200', '409 stale']);

  const last = await fire('C3', version + 1);
  expect(verdictOf(await fire('D4', last.body.version))).toBe('409 stale');
});

test('a body of no stated length is read, and refused once it passes the limit', async () => {
  const post = async (text) => {
    const body = new Blob([text]).stream();
    return (await fetch(`${server.url}api/matches`, { method: 'POST', body, duplex: 'half' }))
      .status;
  };
  expect([await post('{}'), await post('{}'.padEnd(65_537))]).toEqual([201, 413]);
});

test('of many who use one invitation at once, one is seated; a bad name spends nothing', async () => {
  const { id, invitation } = (await server.call('', { body: { name: 'Ada' } })).body;
  const join = (name) => server.call(`/${id}/join`, { body: { invitation, name } });
  for (const name of ['ada', '\x1b[2J'])
    expect(verdictOf(await join(name))).toBe('400 invalid-rules');
  const replies = await Promise.all(['Bo', 'Cy', 'Di', 'Ed'].map(join));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
});

test('after kill -9 every answered move is there, seats work, and each key still counts once', async () => {
  const headers = { 'idempotency-key': 'one' };
  const create = async () => (await server.call('', { headers, body: { rules: 'duel' } })).body;
  const host = await create();
  const join = async () =>
    (await server.call(`/${host.id}/join`, { headers, body: { invitation: host.invitation } }))
      .body;
  const guest = await join();
  const match = await server.duel();
  await Promise.all([1, 2, 3].map(() => match.fire('p1', 'A1', 'key')));
  await server.kill();
  writeFileSync(`${server.data}/${match.id}.json.${server.child.pid}.tmp`, '{');
  await server.start();

  expect([await create(), await join()]).toEqual([host, guest]);
  expect((await match.fire('p1', 'A1', 'key')).body).toMatchObject({
    version: 5,
    shots: { length: 1 },
  });
  expect((await match.fire('p2', 'A1', 'key')).body.shots).toHaveLength(2);

  const names = readdirSync(server.data);
  expect(names.filter((name) => name.endsWith('.tmp'))).toEqual([]);
  const stored = names.map((name) => readFileSync(`${server.data}/${name}`, 'latin1')).join();
  for (const secret of [host.token, host.invitation, guest.token])
    expect(stored + server.log).not.toContain(secret);
});

test('a move that cannot be written gives 503, is told to nobody, and can be made again', async () => {
  const match = await server.duel();
  const stream = await server.follow(match.id);
  const obstacle = join(server.data, `${match.id}.json.${server.child.pid}.tmp`);
  const before = await match.state('p1');
  mkdirSync(obstacle);
  expect(verdictOf(await match.fire('p1', 'A1', 'key'))).toBe('503 not-saved');
  expect([await match.state('p1'), stream.states().length]).toEqual([before, 1]);
  rmdirSync(obstacle);
  expect((await match.fire('p1', 'A1', 'key')).body.shots).toHaveLength(1);
});

test('a damaged file is left as it is, and harms no other match', async () => {
  const [broken, sound] = [await server.duel(), await server.duel()];
  await server.kill();
  writeFileSync(join(server.data, `${broken.id}.json`), '{"format": 1, "ru');
  await server.start();
  expect([
    verdictOf(await broken.fire('p1', 'A1')),
    verdictOf(await sound.fire('p1', 'A1')),
  ]).toEqual(['503 damaged', '200']);
  expect(readFileSync(join(server.data, `${broken.id}.json`), 'utf8')).toBe('{"format": 1, "ru');
});

test("a match in the server's first file format opens, with its seats and its keys", async () => {
  const id = 'f'.repeat(24);
  writeFileSync(join(server.data, `${id}.json`), readFileSync('test/fixtures/server-1.json'));
  const fire = (token, target) =>
    server.call(`/${id}/moves`, {
      token,
      headers: { 'idempotency-key': 'key' },
      body: { type: 'fire', target },
    });
  expect((await fire('host', 'A1')).body).toMatchObject({
    version: 5,
    shots: { length: 1 },
    score: { p1: 0, p2: 1 },
  });
  expect((await fire('guest', 'A2')).body.view.lastShot).toMatchObject({
    by: 'p2',
    outcome: 'hit',
  });
});

test('a dead server never blocks a start, whoever has its process id now', async () => {
  await server.kill();
  writeFileSync(join(server.data, 'server.lock'), String(process.pid));
  await server.start();
  expect([verdictOf(await server.call('', { body: {} })), server.log]).toEqual(['201', '']);
});

test.each([
  ['missing', (file) => rmSync(file)],
  ['too short', (file) => writeFileSync(file, 'abc')],
])('a secret that is %s is reported, and seats still work', async (fault, damage) => {
  const match = await server.duel();
  await server.kill();
  damage(join(server.data, 'secret'));
  await server.start();
  expect(verdictOf(await match.fire('p1', 'A1'))).toBe('200');
  expect(server.log).toContain(`secret was ${fault}`);
});

test('a live server always keeps a second out, even while it is suspended', async () => {
  server.child.kill('SIGSTOP');
  await expect(
    run(process.execPath, [MAIN, 'web', '--port', '0', '--no-open', '--data', server.data]),
  ).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`another server, process ${server.child.pid}, is using it`),
  });
});

test('a rematch starts when both ask, with the score, and the finished match can be fetched', async () => {
  const match = await server.duel();
  await match.fire('p1', 'A1');
  const stream = await server.follow(match.id);
  await match.move('p1', { type: 'resign' });
  for (let twice = 0; twice < 2; twice++) {
    expect((await match.move('p2', { type: 'rematch' })).body).toMatchObject({
      rematchAskedBy: ['p2'],
      view: { phase: 'won' },
    });
  }
  const fresh = {
    rematchAskedBy: [],
    score: { p1: 0, p2: 1 },
    shots: [],
    shotsBefore: 0,
    view: { phase: 'setup' },
  };
  expect((await match.move('p1', { type: 'rematch' })).body).toMatchObject(fresh);
  await stream.reaches(({ score }) => score.p2 === 1);
  expect(stream.states().at(-1)).toMatchObject(fresh);
  const record = (number) => server.call(`/${match.id}/record?match=${number}`);
  expect((await record(1)).body.resigned).toBe('p1');
  expect((await Promise.all([0, 2, 3].map(record))).map(verdictOf)).toEqual([
    '404 no-such-match',
    '409 wrong-phase',
    '404 no-such-match',
  ]);
});

test('matches that differ only in a hidden fleet send the other seat and a spectator the same bytes', async () => {
  const bytesWith = async (placements) => {
    const match = await server.match({ fleet: [3, 2] });
    const streams = [await server.follow(match.id, match.tokens.p1), await server.follow(match.id)];
    const heard = [];
    const steps = [
      ['p2', { type: 'placeFleet', placements }],
      [
        'p1',
        { type: 'placeFleet', placements: [across('Cruiser', 'A1'), across('Destroyer', 'C1')] },
      ],
      ...['p1 E5', 'p2 A1', 'p1 E5', 'p1 J1', 'p1 J2'].map((step) => [
        step.slice(0, 2),
        { type: 'fire', target: step.slice(3) },
      ]),
    ];
    for (const [player, move] of steps) {
      const { text } = await match.move(player, move);
      if (player === 'p1') heard.push(text);
      for (const route of ['', '/record']) {
        for (const token of [match.tokens.p1, undefined])
          heard.push((await server.call(`/${match.id}${route}`, { token })).text);
      }
    }
    for (const stream of streams) await stream.reaches(({ version }) => version === 7);
    return [...heard, ...streams.map(({ text }) => text.replaceAll(/^:\n\n/gm, ''))];
  };
  const one = await bytesWith([across('Cruiser', 'E5'), across('Destroyer', 'A9')]);
  expect(await bytesWith([across('Cruiser', 'H2'), across('Destroyer', 'E4')])).toEqual(one);
  expect(one.join()).toContain('"outcome":"hit"');
});

test('past a rate an address is refused, but neither a seat there nor another address is', async () => {
  const match = await server.duel();
  const flood = async (count, request) => {
    const statuses = new Set();
    for (let sent = 0; sent < count && !statuses.has(429); sent += 100) {
      for (const reply of await Promise.all(Array.from({ length: 100 }, request)))
        statuses.add(reply.status);
    }
    return [...statuses].sort();
  };
  expect(await flood(200, () => server.follow(match.id))).toEqual([200, 429]);
  expect(await flood(300, () => server.call('', { body: '?' }))).toEqual([400, 429]);

  // Pipelined, so that even a slow machine sends them within the window.
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  const request = (last) =>
    `GET /api/matches/${match.id} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer bad\r\n${last}\r\n`;
  socket.write(request('').repeat(6200) + request('Connection: close\r\n'));
  expect(new Set((await socket.toArray()).join('').match(/(?<=HTTP\/1.1 )\d+/g))).toEqual(
    new Set(['401', '429']),
  );

  expect((await server.follow(match.id, match.tokens.p1)).status).toBe(200);
  expect(verdictOf(await match.fire('p1', 'A1'))).toBe('200');
  expect(
    verdictOf(await server.call('', { body: {}, headers: { 'x-forwarded-for': '127.0.0.9' } })),
  ).toBe('201');
});

test('a reader that stops reading holds nobody up, and later gets the latest state', async () => {
  const match = await server.match({ rows: 26, columns: 26, fleet: [3] });
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write(`GET /api/matches/${match.id}/events HTTP/1.1\r\nHost: a\r\n\r\n`);
  await once(socket, 'readable');
  for (let moves = 0; moves < 900; moves++) await match.place('p1', 'A1');

  const versions = [];
  for await (const line of createInterface({ input: socket })) {
    versions.push(...(line.match(/(?<="version":)\d+/g) ?? []));
    if (versions.at(-1) === '902') break;
  }
  socket.destroy();
  expect([versions.at(-1), versions.length < 900]).toEqual(['902', true]);
});

test('the page has a policy that allows its own script and nothing else', async () => {
  const { headers } = await fetch(server.url);
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'none';.*frame-ancestors 'none'; script-src 'sha256-[^' ]+';/,
  );
  expect(headers.get('access-control-allow-origin')).toBeNull();
});

// Everything else in `npm test` needs only Node.
const withPython = spawnSync('python3', ['--version']).status === 0 ? test : test.skip;

withPython('the Python bot plays a whole match against the expert', async () => {
  const { stdout } = await run('python3', ['examples/bot.py', server.url, 'expert'], {
    env: { ...process.env, no_proxy: '127.0.0.1' },
  });
  expect(stdout).toMatch(/^(Bot|Computer) wins after \d+ shots\.\n$/);
});
