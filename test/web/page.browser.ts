import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test } from '@jest/globals';
import axe from 'axe-core';
import sirv from 'sirv';
import { PHONE, useBrowser } from '../support/browser.js';

const visit = useBrowser();
const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test.each([
  ['a desktop in light', {}],
  ['a desktop in dark', { colorScheme: 'dark' }],
  ['a phone in light', PHONE],
  ['a phone in dark', { ...PHONE, colorScheme: 'dark' }],
])('on %s, no screen has an axe violation or scrolls sideways', async (_, device) => {
  const player = await visit('?rules=duel', {
    ...device,
    before: (page) => page.addInitScript(axe.source),
  });
  const { page } = player;
  const steps = {
    custom: () => page.getByLabel('Custom').check(),
    first: () => page.getByLabel('Duel').check(),
    placing: () => player.press('Start', 'Statechart'),
    refused: () => player.choose('Player 1', 'A10'),
    placed: () => player.choose('Player 1', 'A1'),
    handOver: () => player.press('Ready'),
    second: () => player.press('Continue').then(() => player.choose('Player 2', 'C2')),
    battle: () => player.press('Ready').then(() => player.fire('C2 J10')),
    restart: () => player.press('Restart'),
    consent: () => player.press('Cancel', 'Open in Stately inspector'),
    curtain: () => player.press('Cancel', 'View fleet of Player 1'),
    peeking: () => player.press('Continue'),
    result: () => player.press('Hide fleet').then(() => player.fire('C3 A1 C4')),
  };
  const faults = [];
  for (const [screen, reach] of Object.entries(steps)) {
    await reach();
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run();
      const isTooWide = (element) =>
        element.getBoundingClientRect().right > document.documentElement.clientWidth;
      return [
        ...violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`),
        ...[...document.querySelectorAll('button, label, .card')]
          .filter(isTooWide)
          .map((each) => each.outerHTML.slice(0, 60)),
      ];
    });
    faults.push(...found.map((fault) => `${screen}: ${fault}`));
  }
  expect(faults).toEqual([]);
});

test('on a phone against the computer, both grids are in sight at once', async () => {
  const player = await visit('', PHONE);
  await player.page.getByLabel('Easy').check();
  await player.press('Start', 'Random', 'Ready');
  await player.fire('E5');
  await player.sees('Computer fired at');
  for (const owner of ['Player 1', 'Computer']) {
    const { y, height } = await player.grid(owner).boundingBox();
    expect([y > 0, y + height < PHONE.viewport.height]).toEqual([true, true]);
  }
});

test('the page works under a sub-path, asks no other host, and loads under 150 kB of script', async () => {
  const origin = await serve(sirv('dist'));
  const requests = [];
  const before = (page) => page.on('request', (request) => requests.push(request.url()));
  const player = await visit(`${origin}/web/?rules=duel`, { before });
  await player.setUpDuel();
  await player.press('Statechart');

  expect(requests.filter((url) => !url.startsWith(`${origin}/web/`))).toEqual([]);
  const scripts = requests.filter((url) => url.endsWith('.js'));
  expect(scripts).toHaveLength(1);
  expect(gzipSync(readFileSync(scripts[0].replace(origin, 'dist'))).length).toBeLessThan(150_000);
});

test("the panel lights the active state, and keeps a placing refusal's cells from the other player", async () => {
  const player = await visit('?rules=duel');
  const panel = player.page.getByRole('complementary');
  const lit = () =>
    panel.locator('.active').evaluateAll((nodes) => nodes.map(({ id }) => id).join(' '));
  await player.press('Start', 'Statechart');
  await player.choose('Player 1', 'G9');
  expect([await lit(), await panel.innerText()]).toEqual([
    'match.setup',
    expect.stringContaining('G11 is off'),
  ]);

  await player.choose('Player 1', 'A1');
  await player.press('Ready');
  expect(await panel.innerText()).toMatch(/refused, out-of-bounds$/);
  await player.press('Continue');
  await player.choose('Player 2', 'C2');
  await player.press('Ready');
  await player.fire('C2');
  expect(await lit()).toBe('match.inProgress match.inProgress.p2');
  await player.fire('J1 C3 J2 C4');
  expect(await lit()).toBe('match.won');
  expect(await panel.innerText()).toMatch(
    /p1 Cruiser\safloat.*p2 Cruiser\ssunk.*FIRE p1 C4 → sunk/s,
  );
});

const STAND_IN = `<script>
  const received = [];
  addEventListener('message', ({ data }) => received.push(data));
  addEventListener('load', () => opener.postMessage({ type: '@statelyai.connected' }, '*'));
</script>`;

/** Agrees to open the inspector, whose address is diverted to a stand-in on loopback. */
async function openStandIn(player) {
  const location = await serve((_, response) =>
    response.setHeader('content-type', 'text/html').end(STAND_IN),
  );
  const context = player.page.context();
  await context.route('https://stately.ai/inspect', (route) =>
    route.fulfill({ status: 302, headers: { location } }),
  );
  await player.sees('sees both fleets');
  expect(context.pages()).toHaveLength(1);
  const [popup] = await Promise.all([
    player.page.waitForEvent('popup'),
    player.press('Open inspector'),
  ]);
  await popup.waitForURL(`${location}/`);
  return async (type, count) => {
    await popup.waitForFunction(
      `received.filter((message) => message.type === '${type}').length >= ${count}`,
    );
    return (await popup.evaluate('received')).filter((message) => message.type === type);
  };
}

test('an inspector opened mid-match gets every actor whole, then the moves, then the rematch', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.fire('C2 J10');
  await player.press('Statechart', 'Open in Stately inspector');
  const received = await openStandIn(player);

  const [match, ...ships] = await received('@xstate.actor', 3);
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
  const [{ snapshot }] = await received('@xstate.snapshot', 1);
  expect(snapshot.context.boards.p2.fleet.ships[0].cells[0]).toEqual({ row: 2, column: 1 });

  await player.fire('C3');
  expect((await received('@xstate.event', 2)).map(({ event }) => event.type)).toEqual([
    'FIRE',
    'HIT',
  ]);
  await player.fire('A1 C4');
  await player.press('Rematch');
  expect((await received('@xstate.actor', 6))[3].name).toBe('match');
});

test('with ?inspect the page asks at once, and the match that follows is sent', async () => {
  const player = await visit('?inspect');
  const received = await openStandIn(player);
  await player.press('Start');
  expect(await received('@xstate.actor', 11)).toHaveLength(11);
});
