import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { useCommand } from '../support/command.js';
import { clientOf, startServer } from '../support/server.js';

const { path, run, start } = useCommand();
const onLinux = process.platform === 'linux' ? test : test.skip;
const webIn = (data) => ['web', '--port', '0', '--no-open', '--data', data];
const verdictOf = ({ status, body }) => `${status} ${body.error?.code ?? ''}`.trim();
let server;

afterEach(() => server?.stop());

onLinux('a second server stays out, even once every file has been pruned', async () => {
  server = await startServer();
  const match = await server.duel();
  for (const name of readdirSync(server.data)) rmSync(join(server.data, name));
  expect(run(webIn(server.data))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('another server is using it'),
  });

  expect(verdictOf(await match.fire('p1', 'A1'))).toBe('200');
  expect(JSON.parse(readFileSync(join(server.data, `${match.id}.json`))).shots).toEqual(['A1']);
});

onLinux('a server whose folder was replaced answers for it no more', async () => {
  server = await startServer();
  const match = await server.duel();
  const file = join(server.data, `${match.id}.json`);
  const backup = readFileSync(file);
  rmSync(server.data, { recursive: true });
  const second = start(webIn(server.data));
  await second.shows('Battleship is at');
  writeFileSync(file, backup);

  const client = clientOf({ url: /http\S+/.exec(second.output.stdout)[0] });
  const shot = { token: match.tokens.p1, body: { type: 'fire', target: 'B2' } };
  expect(verdictOf(await match.fire('p1', 'A1'))).toBe('503 closed');
  expect(verdictOf(await client.call(`/${match.id}/moves`, shot))).toBe('200');
  expect(JSON.parse(readFileSync(file)).shots).toEqual(['B2']);
});

onLinux.each([
  ['as BusyBox does', 'echo "flock: No locks available" >&2; exit 1', 'No locks available'],
  ['because it is not installed', 'exit 127', 'status 127'],
])('if flock fails %s, the server says so and does not start', (_, script, cause) => {
  writeFileSync(path('flock'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const { status, stderr } = run(webIn('data'), '', { env: { PATH: path() } });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(`keep a second server out.*${cause}`),
  ]);
});

test('past --max-matches a new match is refused, and the stored ones play on, through a restart', async () => {
  server = await startServer('--max-matches', '3');
  const match = await server.duel();
  const create = (key) => server.call('', { body: {}, headers: { 'idempotency-key': key } });
  const keys = [...'abcdef'];
  const answers = (await Promise.all(keys.map(create))).map(verdictOf);
  expect(answers.toSorted()).toEqual([
    '201',
    '201',
    '507 full',
    '507 full',
    '507 full',
    '507 full',
  ]);

  await server.kill();
  await server.start();
  expect((await Promise.all(keys.map(create))).map(verdictOf)).toEqual(answers);
  await match.move('p1', { type: 'resign' });
  for (const player of ['p1', 'p2']) await match.move(player, { type: 'rematch' });
  expect((await match.state('p1')).score).toEqual({ p1: 0, p2: 1 });
});

test('rematches cannot fill the disk either', async () => {
  server = await startServer('--max-matches', '1');
  const { id, token } = (await server.call('', { body: { computer: 'easy' } })).body;
  const move = async (type) =>
    verdictOf(await server.call(`/${id}/moves`, { token, body: { type } }));
  const answers = [];
  for (const type of ['resign', 'rematch', 'resign', 'rematch']) answers.push(await move(type));
  expect(answers).toEqual(['200', '200', '200', '503 not-saved']);
});

onLinux("the manual's way to prune takes only old matches, and makes room", async () => {
  server = await startServer('--max-matches', '2');
  const [old, recent] = [await server.duel(), await server.duel()];
  for (const name of readdirSync(server.data).filter((each) => !each.startsWith(recent.id)))
    utimesSync(join(server.data, name), 0, 0);
  expect(verdictOf(await server.call('', { body: {} }))).toBe('507 full');

  const [prune] = /^find .*/m.exec(readFileSync('docs/server.md', 'utf8'));
  execFileSync('sh', ['-c', prune.replace(/ \S+/, ' "$0"'), server.data]);
  expect([`${old.id}.json`, 'secret'].map((name) => existsSync(join(server.data, name)))).toEqual([
    false,
    true,
  ]);
  expect(
    [await server.call('', { body: {} }), await recent.fire('p1', 'A1')].map(verdictOf),
  ).toEqual(['201', '200']);
});
