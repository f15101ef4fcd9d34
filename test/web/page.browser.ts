import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test } from '@jest/globals';
import { useBrowser } from '../support/browser.js';

const visit = useBrowser();
const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

/** A host that gives this page at every address. */
async function serve(html) {
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(html),
  );
  servers.push(server.listen(0, '127.0.0.1'));
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test('on a file host the page is one request with under 150 kB of script, and works with or without a last slash', async () => {
  const html = readFileSync('dist/web/index.html');
  const folder = `${await serve(html)}/games/battleship`;
  const requests = [];
  const before = (page) => page.on('request', (request) => requests.push(request.url()));
  const player = await visit(`${folder}?rules=duel`, { before });
  await player.sees('Play a friend here');
  expect(await player.button('Invite').count()).toBe(0);
  await player.setUpDuel();
  await player.press('How it works');
  const [script] = /<script type="module">.*<\/script>/s.exec(html);
  expect([requests.length, gzipSync(script).length < 150_000]).toEqual([1, true]);
  await player.page.goto(`${folder}/`);
  await player.sees("Player 1's turn");

  const record = readFileSync('test/fixtures/format-1.json', 'utf8');
  await player.page.evaluate(
    (text) => localStorage.setItem('battleship:/games/battleship', text),
    record,
  );
  await player.page.goto(folder);
  await player.sees("Bo's turn");
});

const STAND_IN = `<script>
  const received = [];
  addEventListener('message', ({ data }) => received.push(data));
  addEventListener('load', () => opener.postMessage({ type: '@statelyai.connected' }, '*'));
</script>`;

/** Agrees to open the inspector, whose address the test answers itself with a stand-in. */
async function openStandIn(player) {
  const context = player.page.context();
  await context.route('https://stately.ai/inspect', (route) =>
    route.fulfill({ contentType: 'text/html', body: STAND_IN }),
  );
  await player.sees('sees both fleets');
  expect(context.pages()).toHaveLength(1);
  const [popup] = await Promise.all([
    player.page.waitForEvent('popup'),
    player.press('Open inspector'),
  ]);
  await popup.waitForLoadState();
  return async (type, count) => {
    await popup.waitForFunction(
      `received.filter((message) => message.type === '${type}').length >= ${count}`,
    );
    return (await popup.evaluate('received')).filter((message) => message.type === type);
  };
}

test('an inspector opened mid-match gets every actor whole, then the moves, then the rematch', async () => {
  // Nothing may wait for an idle moment, which a hidden tab may not have.
  const before = (page) => page.addInitScript(() => (window.requestIdleCallback = () => 0));
  const player = await visit('?rules=duel', { before });
  await player.setUpDuel();
  await player.fire('C2 J10');
  await player.press('How it works', 'Open in Stately inspector');
  const received = await openStandIn(player);

  const [table, placing, referee, match, ...ships] = await received('@xstate.actor', 6);
  expect([table.name, placing.name, referee.name, referee.parentId]).toEqual([
    'table',
    'placing',
    'referee',
    table.sessionId,
  ]);
  expect(Object.keys(JSON.parse(match.definition).states).sort()).toEqual([
    'inProgress',
    'setup',
    'won',
  ]);
  expect(match.snapshot.context.boards.p2.occupants).toHaveLength(100);
  expect(
    ships.map(({ name, parentId, definition, snapshot }) => [
      name,
      parentId,
      JSON.parse(definition).id,
      snapshot.context.hits,
    ]),
  ).toEqual([
    ['p1-ship-0', match.sessionId, 'ship', 0],
    ['p2-ship-0', match.sessionId, 'ship', 1],
  ]);
  const { snapshot } = (await received('@xstate.snapshot', 4))[3];
  expect(snapshot.context.boards.p2.fleet.ships[0].cells[0]).toEqual({ row: 2, column: 1 });

  await player.fire('C3');
  expect((await received('@xstate.event', 8)).map(({ event }) => event.type).join(' ')).toMatch(
    /AIM REQUEST FIRE HIT READ_MATCH SAVED ACCEPTED/,
  );
  await player.fire('A1 C4');
  await player.press('Rematch');
  expect(
    (await received('@xstate.actor', 10))
      .slice(6)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['match', 'p1-ship-0', 'p2-ship-0', 'placing']);
});

test('with ?inspect the match that follows is sent, but no seat and no other kept match', async () => {
  const player = await visit('?inspect');
  const received = await openStandIn(player);
  const match = await visit.server.duel();
  await player.page.evaluate(
    (hash) => (location.hash = hash),
    `match=${match.id}&seat=${match.tokens.p1}`,
  );
  await player.fire('A1');
  await player.sees("Bo's turn");
  await player.press('Matches', 'Friend');
  expect(await received('@xstate.actor', 14)).toHaveLength(14);
  const everything = JSON.stringify(await player.page.context().pages()[1].evaluate('received'));
  expect(everything).not.toMatch(new RegExp(`${match.tokens.p1}|${match.id}|"Ada"`));
});

test("another site in the inspector's window is sent nothing, though it claims to be connected", async () => {
  const player = await visit('?inspect');
  const received = await openStandIn(player);
  await player.press('Friend');
  await received('@xstate.actor', 14);
  const popup = player.page.context().pages()[1];
  const elsewhere = await serve(STAND_IN);
  await popup.evaluate((address) => location.assign(address), elsewhere);
  await popup.waitForURL(`${elsewhere}/`);
  await player.press('Random', 'Ready');

  // Messages keep their order, so anything sent before this one has arrived with it.
  await player.page.evaluate(() =>
    window.open('', 'xstateinspector').postMessage({ type: 'last' }, '*'),
  );
  await received('last', 1);
  expect(await popup.evaluate('received')).toEqual([{ type: 'last' }]);
});
