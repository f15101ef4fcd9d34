import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { openTable } from '../../src/index.table.js';
import { runModule, until } from '../support/command.js';
import { across } from '../support/moves.js';
import { startServer } from '../support/server.js';
import '../support/clock.cjs';

let server;
const cleanUps = [];
beforeAll(async () => void (server = await startServer()));
afterEach(() => cleanUps.splice(0).forEach((step) => step()));
afterAll(() => server.stop());

async function listen(answer) {
  const host = createServer(answer).listen(0, '127.0.0.1');
  await once(host, 'listening');
  cleanUps.push(() => host.close().closeAllConnections());
  return `http://127.0.0.1:${host.address().port}/`;
}

/** Passes a request on to the server, and its answer back by some means. */
function forward(incoming, outgoing, deliver = (answer) => answer.pipe(outgoing)) {
  const { method, headers, url } = incoming;
  const upstream = request(new URL(url, server.url), { method, headers }, (answer) => {
    outgoing.writeHead(answer.statusCode, answer.on('error', () => {}).headers);
    deliver(answer);
  });
  incoming.pipe(upstream.on('error', () => {}));
  outgoing.on('close', () => upstream.destroy());
}

async function open(source) {
  const table = await openTable(source, { pauses: false });
  cleanUps.unshift(() => table.stop());
  return table;
}
const reaches = (table, isMet) =>
  until(
    () => isMet(table.getSnapshot()),
    () => JSON.stringify(table.getSnapshot()),
  );
const refusalOf = (source) =>
  open(source).catch(({ code, message, details }) => ({ code, message, details }));

test('behind a proxy that holds every answer until it ends, a match is played without a word of trouble', async () => {
  const address = await listen((incoming, outgoing) =>
    forward(incoming, outgoing, (answer) =>
      answer.toArray().then(
        (all) => outgoing.end(Buffer.concat(all)),
        () => {},
      ),
    ),
  );
  const ada = await open({ server: address, rules: 'duel' });
  const bo = await open({ link: ada.getSnapshot().invitation });
  const contacts = new Set();
  for (const table of [ada, bo]) {
    table.subscribe(({ contact }) => contacts.add(contact));
    table.send({ type: 'PLACING.PLACE', placement: across('Cruiser', 'A1') });
    table.send({ type: 'PLACING.READY' });
  }
  for (const [turn, target] of 'A1 B1 A2 B2 A3'.split(' ').entries()) {
    const table = [ada, bo][turn % 2];
    await reaches(
      table,
      ({ kind, isBusy, shots }) => kind === 'aiming' && !isBusy && shots.length === turn,
    );
    table.send({ type: 'FIRE', target });
  }
  await reaches(bo, ({ kind }) => kind === 'result');
  expect([...contacts, bo.getSnapshot().presence.p1]).toEqual(['live', 'connected']);
});

test.each([
  ['a page', 'text/html', '<h1>Back soon</h1>'],
  ['an empty stream', 'text/event-stream', ''],
  ['another API', 'application/json', '{"status":"maintenance"}'],
])('%s with status 200 is no server, but a failure', async (_, type, body) => {
  let [isDown, asked] = [false, 0];
  const streams = [];
  const address = await listen((incoming, outgoing) => {
    if (!isDown) return streams.push(outgoing) && forward(incoming, outgoing);
    asked++;
    outgoing.writeHead(200, { 'content-type': type }).end(body);
  });
  const table = await open({ server: address });
  isDown = true;
  for (const stream of streams) stream.destroy();
  // A second request shows that the first has been answered, and the next that contact has stayed lost.
  await reaches(table, () => asked >= 2);
  const contacts = new Set();
  const { unsubscribe } = table.subscribe(({ contact }) => contacts.add(contact));
  await reaches(table, () => asked >= 3);
  unsubscribe();
  expect([...contacts]).toEqual(['lost']);
  expect(await refusalOf({ server: address })).toMatchObject({
    code: 'no-server',
    message: expect.stringContaining('status 200'),
  });

  isDown = false;
  await reaches(table, ({ contact }) => contact === 'live');
});

test.each([
  ['Basic realm="games"', 'Basic authentication'],
  ['', 'log in'],
])('a login in front of the server is named as the cause (%s)', async (challenge, words) => {
  const address = await listen((_, outgoing) =>
    outgoing.writeHead(401, { 'www-authenticate': challenge }).end('Unauthorized'),
  );
  expect(await refusalOf({ server: address })).toMatchObject({
    code: 'login',
    message: expect.stringContaining(words),
  });
});

test.each([
  ['another host', (other) => other.replace('http://127.0.0.1', 'https://localhost')],
  ['plain http', (other) => other],
])('a redirect to %s is refused by name, and nothing goes there', async (_, rename) => {
  let visits = 0;
  const other = rename(await listen((_, outgoing) => outgoing.end(String(visits++))));
  const address = await listen(({ url }, outgoing) =>
    outgoing.writeHead(308, { location: other + url.slice(1) }).end(),
  );
  const { id, tokens } = await server.match();
  for (const source of [{ server: address }, { link: `${address}#match=${id}&seat=${tokens.p1}` }])
    expect(await refusalOf(source)).toMatchObject({
      code: 'redirected',
      message: expect.stringContaining(other),
    });
  expect(visits).toBe(0);
});

test('with what was saved, an invitation returns to its seat; anything else that is saved is ignored', async () => {
  const link = (await open({ server: server.url })).getSnapshot().invitation;
  const saved = (await open({ link, name: 'Bo' })).save();
  const others = [
    (await open({ server: server.url })).save(),
    (await open({})).save(),
    'junk',
    null,
  ];
  const seatWith = async (text) => (await open({ link, saved: text })).getSnapshot().seats.p2;

  expect(await seatWith(saved)).toBe('here');
  for (const other of others) expect(await seatWith(other)).toBe('elsewhere');
});

test("a rejection has the server's own code and details", async () => {
  expect(await refusalOf({ server: server.url, rules: { rows: 27 } })).toMatchObject({
    code: 'invalid-rules',
    details: { field: 'rows' },
  });
  const saved = JSON.parse((await open({ server: server.url })).save());
  saved.match.seat.token = '0'.repeat(32);
  expect((await refusalOf({ saved: JSON.stringify(saved) })).code).toBe('bad-token');
});

test("a refused move's details come through the server to the screen", async () => {
  const match = await server.duel();
  for (const player of ['p1', 'p2']) await match.fire(player, 'B3');
  expect((await match.fire('p2', 'A1')).body.error.details).toEqual({ player: 'p1' });
  const table = await open({ link: `${server.url}#match=${match.id}&seat=${match.tokens.p1}` });
  table.send({ type: 'FIRE', target: 'B3' });
  await reaches(table, ({ refusal }) => refusal);
  expect(table.getSnapshot().refusal.details).toEqual({ at: { row: 1, column: 2 } });
});

test.each([
  ['crypto', 'local'],
  ['TextDecoderStream', 'remote'],
  ['fetch', 'remote'],
])('where %s is missing, the rejection says so', (name, kind) => {
  const source = kind === 'remote' ? { server: server.url } : {};
  const output = runModule(`
    import { openTable } from 'battleship-engine/table';
    delete globalThis.${name};
    await openTable(${JSON.stringify(source)}).catch(({ code, message }) => console.log(code, message));`);
  expect(output).toMatch(new RegExp(`^unsupported .*${name}`));
});

test('behind a proxy that lets a large state through but holds a small one, a shot still arrives', async () => {
  const address = await listen((incoming, outgoing) =>
    forward(incoming, outgoing, (answer) => {
      let [held, isFirst] = ['', true];
      answer.on('data', (text) =>
        isFirst ? outgoing.write(text) && (isFirst = false) : (held += text),
      );
      answer.on('end', () => outgoing.end(held));
    }),
  );
  const match = await server.duel();
  const table = await open({ link: `${address}#match=${match.id}&seat=${match.tokens.p2}` });
  await match.fire('p1', 'A1');
  await reaches(table, ({ kind }) => kind === 'aiming');
  expect(table.getSnapshot().shots).toHaveLength(1);
});
