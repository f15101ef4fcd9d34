import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { formatLink, parseLink, parseServer } from '../../src/connection/link.js';
import { seriesAt } from '../../src/storage/remoteEntry.js';
import { describeNotice, describeOther } from '../../src/table/words.js';
import { until } from '../support/command.js';
import { startServer } from '../support/server.js';
import { openSession } from '../support/session.js';
import { boatsIn } from '../support/table.js';

let server;
const sessions = [];
beforeAll(async () => (server = await startServer('--label', 'north-1')));
afterEach(() => sessions.splice(0).forEach((session) => session.stop()));
afterAll(() => server.stop());

async function follow(link, { guest, browser } = {}) {
  const live = await openSession({ from: 'link', link, guest }, { browser });
  sessions.push(live.session);
  const isShown = () => !live.sessionScreen().table || live.screen().kind !== 'joining';
  await until(isShown, () => 'the first state');
  return { ...live, ...live.sessionScreen() };
}

async function invite() {
  const { id, token, invitation } = (await server.call('', { body: { name: 'Ada' } })).body;
  const linkWith = (secret) => formatLink({ server: server.url, id, ...secret });
  return {
    id,
    token,
    offer: linkWith({ invitation }),
    seat: linkWith({ token }),
    bare: linkWith(),
  };
}

test.each([
  ['192.168.1.5:4173', 'http://192.168.1.5:4173/'],
  [' HTTPS://Example.test/sea/index.html?x#y ', 'https://example.test/sea/'],
  ['http://example.test/sea', 'http://example.test/sea/'],
  ['file:///tmp', undefined],
  ['http://', undefined],
  ['/games', undefined],
  ['./games', undefined],
])('the address %j is %s', (text, server) => expect(parseServer(text)).toBe(server));

test('a link has its secret after the #, and reads back however a messenger has mangled it', () => {
  const match = { server: 'http://example.test/', id: 'a'.repeat(24), invitation: 'b'.repeat(32) };
  const link = formatLink(match);
  const mangled = [
    `${link}\r\n`,
    `${link}).`,
    `${link}&utm_source=chat`,
    link.toUpperCase(),
    link.replace(/.{40}/, '$&\n'),
    link.replace('&', '&amp;'),
    link.replace(/#.*/, encodeURIComponent),
  ];
  expect(mangled.map(parseLink)).toEqual(mangled.map(() => match));
  expect([new URL(link).search, parseLink(match.server), parseLink(`${match.server}#map`)]).toEqual(
    ['', undefined, undefined],
  );
});

test.each(['offer', 'seat'])(
  'cut at any character, a link (%s) works or says that it is incomplete, and erases nothing',
  async (kind) => {
    const match = await invite();
    const { browser, entries } = await follow(match.offer);
    const kept = entries();
    const link = match[kind];
    for (let end = link.indexOf('#') + 2; end < link.length; end++) {
      const cut = await follow(link.slice(0, end), { browser });
      expect([end, cut.kind, cut.problem]).toEqual(
        end === match.bare.length
          ? [end, 'playing', null]
          : [end, 'badLink', expect.stringMatching(/incomplete.*sent again/)],
      );
    }
    expect(entries()).toEqual(kept);
  },
);

test('a link whose # was escaped is sent back to the page, and a browser is never shown JSON', async () => {
  const { offer } = await invite();
  const escaped = offer.replace('#', '%23');
  const headers = { accept: 'text/html' };
  for (let end = server.url.length + 1; end <= escaped.length; end++) {
    const address = escaped.slice(0, end);
    const reply = await fetch(address, { headers, redirect: 'manual' });
    const location = reply.headers.get('location');
    expect(location ? new URL(location, address).href : await reply.text()).toEqual(
      address.includes('%23m')
        ? address.replace('%23', '#')
        : expect.stringContaining('incomplete'),
    );
  }
});

test("a bare link watches, and says that a seat is free; one's own link is the seat, with its invitation", async () => {
  const match = await invite();
  const watcher = await follow(match.bare);
  expect([describeNotice(watcher.screen()), describeOther(watcher.screen())]).toEqual([
    expect.stringContaining('A seat is still free'),
    'You are watching. A seat is free.',
  ]);

  const phone = await follow(match.seat);
  expect([phone.screen().kind, formatLink(phone.remote)]).toEqual(['placing', match.offer]);
  expect(
    (await follow(match.seat.replace(/.$/, (last) => (last === '0' ? '1' : '0')))).problem,
  ).toMatch(/to no seat/);
});

test('a link to no match and a wrong invitation say what to do, and leave nothing in the list', async () => {
  const { offer, id } = await invite();
  const other = (digit) => (digit === '0' ? '1' : '0');
  for (const link of [offer.replace(id, id.replace(/.$/, other)), offer.replace(/.$/, other)]) {
    expect(await follow(link, { guest: {} })).toMatchObject({
      kind: 'badLink',
      problem: expect.stringContaining('Ask whoever'),
      browser: { texts: { size: 0 } },
    });
  }
});

test('the link for watchers shows no fleet, even on a device that holds a seat', async () => {
  const { id, tokens, invitation } = await server.duel();
  const linkWith = (secret) => formatLink({ server: server.url, id, ...secret });
  const { browser } = await follow(linkWith({ token: tokens.p1 }));
  const fleets = [];
  for (const secret of [{}, { invitation }, {}])
    fleets.push(boatsIn((await follow(linkWith(secret), { browser })).screen().view));
  expect([fleets, browser.texts.size]).toEqual([['', 'A1 A2 A3', ''], 1]);
});

test('a spent invitation leads back to the entry that was already watching', async () => {
  const match = await invite();
  await follow(match.offer, { guest: {} });
  const { browser, id } = await follow(match.bare);
  await follow(match.offer, { browser });
  expect([...browser.texts.keys()]).toEqual([id()]);
});

test('a guest who is too late is told why, and watches', async () => {
  const taken = await invite();
  const hesitant = await follow(taken.offer);
  await follow(taken.offer, { guest: {} });

  const ended = await server.duel();
  await ended.move('p1', { type: 'resign' });
  const late = [
    await follow(taken.offer, { guest: {}, browser: hesitant.browser }),
    await follow(formatLink({ server: server.url, ...ended })),
  ];
  expect(late.map(({ open, remote }) => [remote.seat, open.remark.split(',')[0]])).toEqual([
    [undefined, 'Someone else has taken the seat'],
    [undefined, 'This match is already over'],
  ]);
});

test('a watcher is told of a free seat only until it is taken', async () => {
  const match = await invite();
  const watcher = await follow(match.bare);
  await follow(match.offer, { guest: {} });
  await until(
    () => describeNotice(watcher.screen()) === undefined,
    () => 'the end of the notice',
  );
  expect(watcher.sessionScreen().open.remark).toBeUndefined();
});

test("the other seat's link, or the same id at another address, replaces no seat", async () => {
  const { id, tokens } = await server.duel();
  const { browser, entries } = await follow(
    formatLink({ server: server.url, id, token: tokens.p1 }),
  );
  for (const token of [tokens.p2, tokens.p1, tokens.p2]) {
    await follow(formatLink({ server: server.url, id, token }), { browser });
  }
  expect(entries().map(({ seat }) => seat.token)).toEqual([tokens.p1, tokens.p2]);
  const other = seriesAt(browser.tab().list(), { server: 'http://127.0.0.1:1/', id });
  expect(entries().map(({ series }) => series)).not.toContain(other);
});
