// Model-based testing of an adapter. The match chart says every way in which a tiny match can go, and
// the page is led along each one. It needs vite, playwright-core and Chromium, which CHROME_BIN may name:
//   node --test examples/page/paths.test.js
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { matchMachine, viewOf } from 'battleship-engine';
import { createHandler } from 'battleship-engine/server';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { getSimplePaths } from 'xstate/graph';

// 1. The model: every path to a win, on a board so small that there are few.

const rules = { rows: 1, columns: 2, fleet: [1] };
const BOATS = { p1: 'A1', p2: 'A2' };
const PLAYERS = Object.keys(BOATS);

const paths = getSimplePaths(matchMachine, {
  input: { rules },
  events: Object.entries(BOATS).flatMap(([player, cell]) => [
    { type: 'PLACE', player, placement: { ship: 'Patrol Boat', from: cell, to: cell } },
    { type: 'FIRE', player, target: 'A1' },
    { type: 'FIRE', player, target: 'A2' },
    { type: 'RESIGN', player },
  ]),
  // The chart would take more than this page offers: here only the player at the device moves.
  filterEvents: (snapshot, event) => snapshot.can(event) && event.player === nextIn(snapshot),
  serializeState: ({ value, context }) => JSON.stringify([value, context]),
  toState: (snapshot) => snapshot.matches('won'),
  limit: 1000,
});

function nextIn(snapshot) {
  const { turn, players } = viewOf(snapshot);
  return turn ?? PLAYERS.find((player) => !players[player].ready);
}

// 2. How a person does each of the model's events.

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const reads = (page, name) => page.getByRole('heading', { name }).waitFor();

async function perform(page, { type, player, placement, target }) {
  if (type === 'FIRE') return page.click(`#${player === 'p1' ? 'p2' : 'p1'}-${target}`);
  if (type === 'PLACE') await page.click(`#${player}-${placement.from}`);
  for (const name of type === 'PLACE' ? ['Ready'] : ['Resign', 'Continue']) await press(page, name);
}

// 3. What a page must show in each of the model's states: the turn, every shot, and no hidden ship.

async function check(page, snapshot, viewer) {
  const { turn, winner, players } = viewOf(snapshot, viewer);
  if (!turn && !winner) return;
  await reads(page, winner ? `${players[winner].name} wins!` : `${players[turn].name}'s turn`);
  const expected = PLAYERS.flatMap((owner) =>
    players[owner].cells[0].map((cell, column) => {
      const isBoat = players[owner].ships[0].cells?.[0].column === column;
      return `A${column + 1} ${{ hit: 'sunk', miss: 'miss', unfired: isBoat ? 'ship' : 'unfired' }[cell]}`;
    }),
  );
  assert.deepEqual(
    await page.$$eval('td button', (all) => all.map(({ title }) => title)),
    expected,
  );
}

// 4. The page, a server on another port, and a browser.

const scratch = mkdtempSync(join(tmpdir(), 'battleship-page-'));
const config = {
  root: fileURLToPath(new URL('.', import.meta.url)),
  logLevel: 'warn',
  build: { outDir: join(scratch, 'page'), emptyOutDir: true },
  preview: { host: '127.0.0.1', port: 0 },
};
await build(config);
const [site, otherSite] = [await preview(config), await preview(config)];
const handler = await createHandler({
  data: join(scratch, 'data'),
  allowOrigins: site.resolvedUrls.local,
});
const server = createServer(handler).listen(0, '127.0.0.1');
await once(server, 'listening');
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
const browser = await chromium.launch({
  executablePath: process.env.CHROME_BIN ?? onPath.find(existsSync),
  args: ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});

after(async () => {
  await Promise.all([browser, site, otherSite, handler, server].map((each) => each.close()));
  rmSync(scratch, { recursive: true });
});

async function visit(t, action, link = '', from = site) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${from.resolvedUrls.local[0]}?rules=${JSON.stringify(rules)}`);
  await page.getByLabel('Server').fill(`http://127.0.0.1:${server.address().port}/any/path/`);
  await page.getByLabel('Link').fill(link);
  await press(page, action);
  return page;
}

// 5. The tests. A path's first step is the chart's own start.

describe(`${paths.length} paths through the match`, { concurrency: 2 }, () => {
  for (const [, ...steps] of paths.map((path) => path.steps)) {
    const moves = steps.map(({ event }) => event.placement?.from ?? event.target ?? 'resign');

    test(`on one device: ${moves.join(' ')}`, async (t) => {
      const page = await visit(t, 'Play a friend here');
      for (const { event, state } of steps) {
        await perform(page, event);
        if (state.matches('setup')) await press(page, 'Continue');
        await check(page, state, null);
      }
    });

    test(`by a link: ${moves.join(' ')}`, async (t) => {
      const p1 = await visit(t, 'Invite a friend');
      const pages = { p1, p2: await visit(t, 'Join', await p1.locator('output').innerText()) };
      for (const { event, state } of steps) {
        await perform(pages[event.player], event);
        for (const viewer of PLAYERS) await check(pages[viewer], state, viewer);
      }
    });
  }

  test('the computer is played to the end, through a reload', async (t) => {
    const page = await visit(t, 'Play the computer');
    for (const name of ['Random', 'Ready']) await press(page, name);
    await reads(page, "Player 1's turn");
    await page.reload();
    await page.click('#p2-A1');
    await page.getByText('Player 1 fired at A1').waitFor();
    await reads(page, /wins!|Player 1's turn/);
    if (await page.isEnabled('#p2-A2')) await page.click('#p2-A2');
    await reads(page, 'wins!');
  });

  test('a guest who leaves is asked first, and Enter on the same link returns to their seat', async (t) => {
    const host = await visit(t, 'Invite a friend');
    const guest = await visit(t, 'Join', await host.locator('output').innerText());
    await reads(guest, 'Player 2, place your fleet');
    // A question that nobody answers is dismissed.
    await press(guest, 'Leave');
    await reads(guest, 'Player 2, place your fleet');
    guest.on('dialog', (question) => question.accept());
    await press(guest, 'Leave');
    await guest.getByLabel('Link').press('Enter');
    await reads(guest, 'Player 2, place your fleet');
  });

  test('the server refuses a page from an origin that it does not allow', async (t) => {
    const page = await visit(t, 'Invite a friend', '', otherSite);
    await page.getByText('No Battleship server answers').waitFor();
  });
});
