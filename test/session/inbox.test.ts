import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { formatLink } from '../../src/connection/link.js';
import { matchToContinue, waitOf } from '../../src/session/inbox.js';
import { matchesOf, presentOf } from '../../src/storage/entry.js';
import { until } from '../support/command.js';
import { startServer } from '../support/server.js';
import { openSession } from '../support/session.js';

let server;
let live;
beforeAll(async () => (server = await startServer()));
afterEach(() => {
  live.session.stop();
  jest.restoreAllMocks();
});
afterAll(() => server.stop());

const soon = (isMet) => until(isMet, () => JSON.stringify(live.sessionScreen().matches));
const goOffline = () => jest.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('offline'));

/** A duel in which this device has just opened the seat of the player who fires first. */
async function sitDown() {
  const match = await server.duel();
  const link = formatLink({ server: server.url, id: match.id, token: match.tokens.p1 });
  live = await openSession({ from: 'link', link });
  await soon(() => live.screen().kind === 'aiming');
  return match;
}

const present = () =>
  presentOf(live.store.list(), live.entries().find(({ kind }) => kind === 'remote').series);
const contact = () => live.sessionScreen().contacts[present().series];

/** Shows the list, and gives the series' present match as it stands once its server has been asked. */
async function listed() {
  live.session.send({ type: 'LEAVE' });
  await soon(contact);
  return { pending: undefined, ...present(), wait: waitOf(present()), contact: contact() };
}

test('the list asks the server whose turn it is, and whether a rematch is wanted', async () => {
  const match = await sitDown();
  live.session.send({ type: 'LEAVE' });
  await match.fire('p1', 'A1');
  expect(await listed()).toMatchObject({ wait: 'elsewhere', summary: { shots: 1 } });
  await match.fire('p2', 'A1');
  expect(await listed()).toMatchObject({ wait: 'here', summary: { shots: 2 } });
  await match.move('p2', { type: 'resign' });
  expect(await listed()).toMatchObject({ wait: 'nobody', summary: { resigned: 'p2' } });
  await match.move('p2', { type: 'rematch' });
  expect(await listed()).toMatchObject({ wait: 'here', contact: 'live' });

  await match.move('p1', { type: 'rematch' });
  await listed();
  const { matches } = live.sessionScreen();
  expect(matches.map(({ entry }) => entry.summary.phase)).toEqual(['setup', 'won']);
});

test('the list says when the server cannot be reached, or has no such seat', async () => {
  await sitDown();
  const offline = goOffline();
  expect(await listed()).toMatchObject({ contact: 'lost', wait: 'here' });
  offline.mockRestore();
  const kept = present();
  live.store.put({ ...kept, seat: { player: 'p1', token: 'a' } });
  expect(await listed()).toMatchObject({ isGone: true, wait: 'nobody' });
  expect(matchToContinue(live.store.list())).toBeUndefined();
  live.store.put({ ...present(), seat: kept.seat });
  expect((await listed()).wait).toBe('here');
});

test.each([
  ['the list', { type: 'LEAVE' }],
  ['another match', { type: 'OPEN', source: { from: 'new', options: {} } }],
])('a move that was made offline is sent from %s', async (_, elsewhere) => {
  const match = await sitDown();
  const offline = goOffline();
  live.sessionScreen().table.send({ type: 'FIRE', target: 'B2' });
  live.session.send(elsewhere);
  await soon(() => contact() === 'lost');
  offline.mockRestore();
  await soon(() => !present().pending);
  expect((await match.state('p1')).shots).toMatchObject([{ at: { row: 1, column: 1 } }]);
});

test('an unsent shot is dropped, with a word, if its player has fired on another device', async () => {
  const match = await sitDown();
  const offline = goOffline();
  live.sessionScreen().table.send({ type: 'FIRE', target: 'B2' });
  await listed();
  offline.mockRestore();
  for (const player of ['p1', 'p2']) await match.fire(player, 'C1');
  expect(await listed()).toMatchObject({
    pending: undefined,
    wait: 'here',
    notice: expect.stringMatching(/^Your shot did not count. The match had changed/),
  });
  expect((await match.state('p1')).shots).toHaveLength(2);
  live.session.send({ type: 'DISMISS', series: present().series });
  expect(present().notice).toBeUndefined();
});

test.each([
  ['already-fired', 'C1'],
  ['out-of-bounds', 'Z99'],
])('offline, a shot that is %s is refused at once, and blocks no other', async (code, target) => {
  const match = await sitDown();
  for (const player of ['p1', 'p2']) await match.fire(player, 'C1');
  await soon(() => live.screen().shots.length === 2);
  goOffline();
  live.sessionScreen().table.send({ type: 'FIRE', target });
  expect([live.screen().refusal.code, present().pending]).toEqual([code, undefined]);
  live.sessionScreen().table.send({ type: 'FIRE', target: 'B2' });
  expect(present().pending.move.target).toBe('B2');
});

/** Holds this device's moves up on their way, until the returned function is called. */
function holdMoves() {
  const real = fetch;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const spy = jest.spyOn(globalThis, 'fetch').mockImplementation(async (url, init) => {
    if (url.includes('?version=')) await released;
    return real(url, init);
  });
  return () => (spy.mockRestore(), release());
}

const rematch = async (match) => {
  for (const player of ['p1', 'p2']) await match.move(player, { type: 'rematch' });
};

test.each([
  ['resignation', 'aiming', ['RESIGN', 'CONTINUE']],
  ['request for a rematch', 'result', ['REMATCH']],
  ['fleet', 'placing', ['PLACING.RANDOM', 'PLACING.READY']],
])(
  'a late %s does not count in the next match, and its player is told',
  async (name, kind, inputs) => {
    const match = await sitDown();
    if (name !== 'resignation') await match.move('p2', { type: 'resign' });
    if (name === 'fleet') await rematch(match);
    await soon(() => live.screen().kind === kind);
    const release = holdMoves();
    for (const type of inputs) live.sessionScreen().table.send({ type });

    await match.move('p1', { type: 'resign' });
    await rematch(match);
    if (name.includes('rematch')) await match.move('p2', { type: 'resign' });
    const before = await match.state('p1');
    release();
    await soon(() => present().notice);
    expect((await match.state('p1')).version).toBe(before.version);
    for (const told of [present().notice, live.screen().refusal.message]) {
      expect(told).toMatch(`Your ${name} did not count.`);
    }
  },
);

test("a move still counts if only the other player's has overtaken it", async () => {
  const match = await sitDown();
  await match.fire('p1', 'A1');
  await soon(() => live.screen().kind === 'waiting');
  const release = holdMoves();
  for (const type of ['RESIGN', 'CONTINUE']) live.sessionScreen().table.send({ type });
  await match.fire('p2', 'A1');
  release();
  await soon(() => live.screen().kind === 'result');
  expect([live.screen().refusal, present().notice]).toEqual([null, undefined]);
});

test('a shot from a tab that is closed is shown and sent by another that has the match open', async () => {
  const match = await sitDown();
  const closed = await openSession({ from: 'store', id: live.id() }, { browser: live.browser });
  await soon(() => closed.screen().kind === 'aiming');
  const offline = goOffline();
  closed.sessionScreen().table.send({ type: 'FIRE', target: 'B2' });
  closed.session.stop();
  await soon(() => live.screen().isBusy);
  offline.mockRestore();
  await soon(() => live.screen().shots.length === 1);
  expect((await match.state('p1')).shots).toHaveLength(1);
});

test('the matches of a series that ended while nobody here was looking are fetched', async () => {
  const match = await sitDown();
  await listed();
  for (const loser of ['p1', 'p2', 'p2']) {
    await match.move(loser, { type: 'resign' });
    await rematch(match);
  }
  await listed();
  expect(
    matchesOf(live.store.list(), present().series).map(({ entry: { kind, summary } }) =>
      [kind, summary.score.p1, summary.score.p2, summary.winner].join(),
    ),
  ).toEqual(['local,0,0,p2', 'local,0,1,p1', 'local,1,1,p1', 'remote,2,1,']);
});

test('a request for a rematch that the player has walked away from no longer waits', async () => {
  const match = await sitDown();
  for (const type of ['resign', 'rematch']) await match.move('p2', { type });
  await soon(() => live.screen().rematchAskedBy.length > 0);
  expect((await listed()).wait).toBe('nobody');
});

test('the list follows a restored backup, says so, and keeps the match whose end was lost', async () => {
  const match = await sitDown();
  const file = join(server.data, `${match.id}.json`);
  const backup = readFileSync(file);
  await match.move('p2', { type: 'resign' });
  await listed();
  await rematch(match);
  await listed();

  await server.kill();
  writeFileSync(file, backup);
  await server.start();
  live.session.send({ type: 'LEAVE' });
  await soon(() => present().notice);
  expect([present().notice, waitOf(present())]).toEqual([
    expect.stringContaining('backup'),
    'here',
  ]);
  expect(live.entries().map(({ summary }) => summary.phase)).toEqual(['inProgress', 'won']);
});

test.each([
  ['RESIGN', 'p1'],
  ['CONFIRM', undefined],
])('a seat is deleted by %s, which leaves the match given up by %s', async (type, resigned) => {
  const match = await sitDown();
  await listed();
  live.session.send({ type: 'DELETE', id: live.store.list()[0].id });
  live.session.send({ type });
  await soon(() => live.entries().length === 0);
  expect((await match.state('p2')).view.resigned).toBe(resigned);
});

test('a seat is kept if the resignation that goes with its deletion cannot be sent', async () => {
  await sitDown();
  goOffline();
  await listed();
  live.session.send({ type: 'DELETE', id: live.store.list()[0].id });
  live.session.send({ type: 'RESIGN' });
  await soon(() => live.sessionScreen().problem);
  expect([live.sessionScreen().toDelete]).toEqual(live.store.list().map(({ id }) => id));
});

test('a finished match opens from its record without the server, and its seat stays kept', async () => {
  const match = await sitDown();
  await match.move('p2', { type: 'resign' });
  const { seat } = await listed();
  goOffline();
  live.session.send({ type: 'OPEN', source: { from: 'record', id: live.store.list()[0].id } });
  await live.opened();
  expect([live.screen().kind, live.screen().may.rematch, present().seat]).toEqual([
    'result',
    false,
    seat,
  ]);
});

test('a withdrawal does not become a defeat if someone has joined meanwhile', async () => {
  live = await openSession({ from: 'new', options: {}, server: server.url });
  await soon(() => live.screen().kind === 'placing');
  const release = holdMoves();
  for (const type of ['RESIGN', 'CONTINUE']) live.sessionScreen().table.send({ type });
  const { id, invitation } = present();
  await server.call(`/${id}/join`, { body: { invitation } });
  release();
  await soon(() => present().notice);
  expect([present().notice, present().summary.phase]).toEqual([
    'Your withdrawal did not count. Someone had already joined.',
    'setup',
  ]);
});

test("an invitation that was withdrawn does not stay in its guest's list", async () => {
  const { id, token, invitation } = (await server.call('', { body: {} })).body;
  await server.call(`/${id}/moves`, { token, body: { type: 'resign' } });
  live = await openSession({
    from: 'link',
    link: formatLink({ server: server.url, id, invitation }),
  });
  await soon(() => live.screen().kind === 'result');
  live.session.send({ type: 'LEAVE' });
  expect(live.sessionScreen().matches).toEqual([]);
});
