import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { formatLink, parseLink, parseServer } from '../../src/play/link.js';
import { describeOther } from '../../src/play/words.js';
import { until } from '../support/command.js';
import { startServer } from '../support/server.js';
import { openSession } from '../support/session.js';
import { boatsIn } from '../support/table.js';

let server;
const sessions = [];
beforeAll(async () => (server = await startServer('--label', 'north-1')));
afterEach(() => sessions.splice(0).forEach((session) => session.stop()));
afterAll(() => server.stop());

async function follow(link, { guest, store } = {}) {
  const live = await openSession({ from: 'link', link, guest }, { store });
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
    const { store } = await follow(match.offer);
    const kept = JSON.stringify(store.get('#0'));
    const link = match[kind];
    for (let end = link.indexOf('#') + 2; end < link.length; end++) {
      const cut = await follow(link.slice(0, end), { store });
      expect([end, cut.kind, cut.problem]).toEqual(
        end === match.bare.length
          ? [end, 'playing', null]
          : [end, 'badLink', expect.stringMatching(/incomplete.*sent again/)],
      );
    }
    expect(JSON.stringify(store.get('#0'))).toBe(kept);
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
  expect([watcher.open.remark, describeOther(watcher.screen())]).toEqual([
    expect.stringContaining('A seat is still free'),
    'You are watching. A seat is free.',
  ]);

  const phone = await follow(match.seat);
  expect([phone.screen().kind, formatLink(phone.open.entry)]).toEqual(['placing', match.offer]);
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
      store: { entries: { size: 0 } },
    });
  }
});

test('the link for watchers shows no fleet, even on a device that holds a seat', async () => {
  const { id, tokens, invitation } = await server.duel();
  const linkWith = (secret) => formatLink({ server: server.url, id, ...secret });
  const { store } = await follow(linkWith({ token: tokens.p1 }));
  const fleets = [];
  for (const secret of [{}, { invitation }, {}])
    fleets.push(boatsIn((await follow(linkWith(secret), { store })).screen().view));
  expect([fleets, store.entries.size]).toEqual([['', 'A1 A2 A3', ''], 2]);
});

test('a spent invitation leads back to the entry that was already watching', async () => {
  const match = await invite();
  await follow(match.offer, { guest: {} });
  const { store, open } = await follow(match.bare);
  await follow(match.offer, { store });
  expect([...store.entries.keys()]).toEqual([open.id]);
});

test('a guest who is too late is told why, and watches', async () => {
  const [taken, over] = [await invite(), await invite()];
  const hesitant = await follow(taken.offer);
  await follow(taken.offer, { guest: {} });
  await server.call(`/${over.id}/moves`, { token: over.token, body: { type: 'resign' } });

  const late = [
    await follow(taken.offer, { guest: {}, store: hesitant.store }),
    await follow(over.offer),
    await follow(over.offer, { guest: {} }),
  ];
  expect(late.map(({ open }) => [open.entry.seat, open.remark.split(',')[0]])).toEqual([
    [undefined, 'Someone else has taken the seat'],
    [undefined, 'This match is already over'],
    [undefined, 'This match is already over'],
  ]);
  expect((await follow(over.seat)).screen().may.rematch).toBe(false);
});
