import { afterAll, afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { waitOf } from '../../machines/play/inbox.js';
import { formatLink } from '../../src/play/link.js';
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

/** Shows the list, and gives the first match as it stands once its server has been asked. */
async function listed() {
  live.session.send({ type: 'LEAVE' });
  await soon(() => live.sessionScreen().contacts['#0']);
  const entry = live.store.get('#0');
  return { ...entry, wait: waitOf(entry), contact: live.sessionScreen().contacts['#0'] };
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
  live.store.put('#0', { ...live.store.get('#0'), seat: { player: 'p1', token: 'a' } });
  expect((await listed()).contact).toBe('gone');
});

test.each([
  ['the list', { type: 'LEAVE' }],
  ['another match', { type: 'OPEN', source: { from: 'new', options: {} } }],
])('a move that was made offline is sent from %s', async (_, elsewhere) => {
  const match = await sitDown();
  const offline = goOffline();
  live.sessionScreen().table.send({ type: 'FIRE', target: 'B2' });
  live.session.send(elsewhere);
  await soon(() => live.sessionScreen().contacts['#0'] === 'lost');
  offline.mockRestore();
  await soon(() => !live.store.get('#0').pending);
  expect((await match.state('p1')).shots).toMatchObject([{ at: { row: 1, column: 1 } }]);
});

test.each([
  [
    'its player has fired on another device',
    'B2',
    [
      ['p1', 'C1'],
      ['p2', 'C1'],
    ],
  ],
  ['the rules refuse it', 'Z99', []],
])('an unsent move is dropped if %s', async (_, target, meanwhile) => {
  const match = await sitDown();
  const offline = goOffline();
  live.sessionScreen().table.send({ type: 'FIRE', target });
  await listed();
  offline.mockRestore();
  for (const shot of meanwhile) await match.fire(...shot);
  expect(await listed()).toMatchObject({ pending: undefined, wait: 'here' });
  expect((await match.state('p1')).shots).toHaveLength(meanwhile.length);
});

test('a finished match opens from its record without the server, and its seat stays kept', async () => {
  const match = await sitDown();
  await match.move('p2', { type: 'resign' });
  const { seat } = await listed();
  goOffline();
  live.session.send({ type: 'OPEN', source: { from: 'record', id: '#0' } });
  await live.opened();
  expect([live.screen().kind, live.screen().may.rematch, live.store.get('#0').seat]).toEqual([
    'result',
    false,
    seat,
  ]);
});
