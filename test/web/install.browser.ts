import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test } from '@jest/globals';
import { chromium } from 'playwright-core';
import { launchOptions, useBrowser } from '../support/browser.js';

const visit = useBrowser();
const INSTALLABLE = { serviceWorkers: 'allow' };
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.png': 'image/png' };
const endings = [];
afterEach(() => Promise.all(endings.splice(0).map((end) => end())));

/** A static host under a path, which lets browsers keep its files for a year and drops index.html from addresses. */
async function startHost() {
  const host = { folder: 'dist/web' };
  const server = createServer((request, response) => {
    const name = /^\/games\/sea\/([^?]*)/.exec(request.url)?.[1];
    if (host.trouble) return host.trouble(response);
    if (name === 'index.html') return response.writeHead(308, { location: './' }).end();
    const file = name === '' ? 'index.html' : name;
    if (!readdirSync(host.folder).includes(file)) return response.writeHead(404).end();
    const type = TYPES[extname(file)] ?? 'application/json';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=31536000' });
    response.end(readFileSync(resolve(host.folder, file)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host.stop = () => server.close().closeAllConnections();
  endings.push(host.stop);
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}/games/sea/` });
}

/** Builds the page again, with a line more in each of its scripts. */
function secondBuild() {
  const folder = mkdtempSync(join(tmpdir(), 'battleship-build-'));
  endings.push(() => rmSync(folder, { recursive: true }));
  const script = `
    import { buildPage } from './scripts/buildPage.js';
    const transform = (code, id) => /(main.tsx|offline.worker.ts)$/.test(id) ? code + 'self.isSecondBuild = true;' : null;
    await buildPage(process.argv[1], { name: 'second', transform });`;
  const env = { ...process.env, NODE_ENV: 'production' };
  execFileSync(process.execPath, ['--input-type=module', '-e', script, folder], { env });
  return folder;
}

async function install(address) {
  const player = await visit(address, INSTALLABLE);
  await player.page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  return player;
}

/** Closes the page, and starts it as an icon on a home screen would. */
async function restart({ page }, folder) {
  await page.close();
  return visit(`${folder}index.html`, { context: page.context() });
}

test("from a static host and from the command, the page passes Chromium's checks for installing", async () => {
  // A private window, as every other test has, can install nothing.
  const context = await chromium.launchPersistentContext('', launchOptions({ canInstall: true }));
  endings.push(() => context.close());
  for (const address of [(await startHost()).url, visit.server.url]) {
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    const errors = async () =>
      (await devtools.send('Page.getInstallabilityErrors')).installabilityErrors;
    await page.goto(`${address}LICENSES.md`).catch(() => undefined);
    expect(await errors()).not.toEqual([]);
    await page.goto(address);
    expect(await errors()).toEqual([]);
    expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(
      address,
    );
  }
});

test('after one visit the page starts without its host, and plays, reviews and shows its charts', async () => {
  const host = await startHost();
  const first = await install(`${host.url}?rules=duel`);
  await first.setUpDuel();
  host.stop();
  const player = await restart(first, host.url);
  await player.fire('C2 J10 C3 A1 C4');
  await player.press('Review');
  await player.sees('Player 1: luck');
  await player.press('How it works');
  await player.page.locator('.chart .active').first().waitFor();
});

test.each([
  ['fails', (response) => response.writeHead(502).end('Bad gateway')],
  ['never answers', () => undefined],
  ['stalls halfway', (response) => response.writeHead(200).write('<!doctype html>')],
])('it also starts when its host %s', async (_, trouble) => {
  const host = await startHost();
  const first = await install(host.url);
  host.trouble = trouble;
  await (await restart(first, host.url)).button('Computer').waitFor();
});

test("the command's page starts offline too, and nothing of its API is cached", async () => {
  const { server } = visit;
  const match = await server.duel();
  const player = await restart(await install(''), server.url);
  await player.page.goto(`${server.url}#match=${match.id}&seat=${match.tokens.p1}`);
  await player.fire('A1');
  await player.sees("Bo's turn");
  await player.press('Matches');
  await server.kill();
  try {
    await player.page.reload();
    await player.sees('The server cannot be reached');
  } finally {
    await server.start();
  }
  const cached = await player.page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.flat().map(({ url }) => new URL(url).pathname.slice(1));
  });
  expect(cached.sort()).toEqual(
    readdirSync('dist/web').filter((name) => !['sw.js', 'LICENSES.md'].includes(name)),
  );
});

test('a second build arrives with the next start and not before, keeps every match, and then starts offline', async () => {
  const host = await startHost();
  const isSecond = ({ page }) => page.evaluate(() => window.isSecondBuild === true);
  let player = await restart(await install(host.url), host.url);
  await player.press('Computer', 'Matches');
  await player.pick('Duel');
  await player.press('Done');
  await player.setUpDuel();

  host.folder = secondBuild();
  await player.page.evaluate(
    async () => void (await (await navigator.serviceWorker.ready).update()),
  );
  await player.fire('C2');
  await player.sees("Player 2's turn");
  expect(await isSecond(player)).toBe(false);

  for (const isOffline of [false, true]) {
    if (isOffline) host.stop();
    player = await restart(player, host.url);
    await player.sees('Player 1 fired at C2: hit.');
    expect(await isSecond(player)).toBe(true);
  }
  await player.press('Matches');
  expect(await player.page.locator('.matches li').count()).toBe(2);
}, 120_000);

test('index.html plays alone, from a disk', async () => {
  const player = await visit(
    `${pathToFileURL('dist/web/index.html').href}?rules=duel`,
    INSTALLABLE,
  );
  await player.setUpDuel();
  await player.fire('C2');
  await player.sees('fired at C2: hit.');
});
