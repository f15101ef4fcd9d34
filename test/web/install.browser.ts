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
    const name = /^\/games\/sea\/?([^?]*)/.exec(request.url)?.[1];
    if (host.trouble) return host.trouble(response, request);
    if (host.cookie && request.headers.cookie !== host.cookie) return response.writeHead(401).end();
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

test("from a static host behind a login and from the command, the page passes Chromium's checks for installing", async () => {
  // A private window, as every other test has, can install nothing.
  const context = await chromium.launchPersistentContext('', launchOptions({ canInstall: true }));
  endings.push(() => context.close());
  const host = await startHost();
  host.cookie = 'login=ada';
  await context.addCookies([{ name: 'login', value: 'ada', url: new URL('/', host.url).href }]);
  for (const address of [host.url, visit.server.url]) {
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
  await player.sees('Player 1: 3 hits');
  await player.press('How it works');
  await player.page.locator('.chart .active').first().waitFor();
});

const PAGE = readFileSync('dist/web/index.html');
const HTML = { 'content-type': 'text/html' };

test.each([
  ['fails', (response) => response.writeHead(502).end('Bad gateway')],
  ['never answers', () => undefined],
  ['stalls halfway', (response) => response.writeHead(200).write('<!doctype html>')],
  ['has lost the page', (response) => response.writeHead(404).end('No such tunnel')],
  ['is busy', (response) => response.writeHead(429).end('Too many requests')],
  ['has a holding page', (response) => response.writeHead(200, HTML).end('<h1>Back soon</h1>')],
  ['sends half the page', (response) => response.writeHead(200, HTML).end(PAGE.subarray(0, -200))],
  ['is another program', (response) => response.writeHead(200).end('{"status":"ok"}')],
  [
    'leads elsewhere',
    (response) => response.writeHead(302, { location: 'http://elsewhere.test/' }).end(),
  ],
])('it starts when its host %s, and again when that host has gone', async (_, trouble) => {
  const host = await startHost();
  let player = await install(host.url);
  host.trouble = trouble;
  player = await restart(player, host.url);
  await player.button('Computer').waitFor();
  host.stop();
  await (await restart(player, host.url)).button('Computer').waitFor();
});

test("a host's login is one press away, and leads back to the game", async () => {
  const host = await startHost();
  const first = await install(host.url);
  host.trouble = (response, { url }) =>
    url === '/login'
      ? response.writeHead(200, HTML).end(`<a href="${host.url}">Log in</a>`)
      : response.writeHead(302, { location: '/login' }).end();
  const { page, button } = await restart(first, host.url);
  await button('Computer').waitFor();
  await page.getByRole('link', { name: 'or log in' }).click();
  await page.getByRole('link', { name: 'Log in' }).waitFor();
  host.trouble = undefined;
  await page.getByRole('link', { name: 'Log in' }).click();
  await button('Computer').waitFor();
  expect(await page.locator('.notice').count()).toBe(0);
});

test('at its address without the last slash, the page finds its files and starts offline', async () => {
  const host = await startHost();
  const player = await visit(host.url.slice(0, -1), INSTALLABLE);
  await player.page.waitForURL(host.url);
  await player.page.evaluate(async () => {
    while (!(await navigator.serviceWorker.getRegistration())?.active)
      await new Promise(requestAnimationFrame);
  });
  const manifest = await player.page.locator('[rel=manifest]').getAttribute('href');
  expect(manifest).toBe(`${host.url}manifest.webmanifest`);
  host.stop();
  await player.page.reload();
  await player.button('Computer').waitFor();
});

test("an iPhone's installed app joins by a pasted link, and downloads through the share sheet", async () => {
  const { id, invitation } = (await visit.server.call('', { body: { name: 'Ada', rules: 'duel' } }))
    .body;
  const likeAnIphone = () =>
    Object.assign(navigator, {
      standalone: true,
      share: async ({ files: [file] }) => (window.shared = [file.name, await file.text()]),
    });
  const player = await visit('', { before: (page) => page.addInitScript(likeAnIphone) });
  const link = `${visit.server.url}#match=${id}&invitation=${invitation}`;
  await player.press('Paste a link');
  for (const [text, answer] of [
    ['hello', 'not a link to a match'],
    [link.slice(0, -5), 'incomplete'],
    [`Play me! ${link} See you`, 'Duel: one ship of 3'],
  ]) {
    await player.page.getByRole('textbox').fill(text);
    await player.press('Open it');
    await player.sees(answer);
  }
  await player.press('Join', 'Resign', 'Give up', 'Details', 'Download');
  const [name, text] = await (await player.page.waitForFunction(() => window.shared)).jsonValue();
  expect([name, JSON.parse(text).resigned]).toEqual([expect.stringMatching(/Ada.*json$/), 'p2']);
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
  expect(cached).toEqual(['']);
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
