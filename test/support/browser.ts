import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { chromium } from 'playwright-core';
import { startServer } from './server.js';

export const PHONE = { viewport: { width: 360, height: 560 }, hasTouch: true, isMobile: true };

/** A name that Chromium takes to loopback, but treats as it would an address on a home network. */
export const LAN_HOST = 'house.test';

/** A browser's program, from an environment variable or from PATH. */
export function find(variable, names) {
  const onPath = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env[variable] ?? onPath.find(existsSync);
  if (!found) throw new Error(`These tests need ${names[0]}: put it on PATH, or set ${variable}.`);
  return found;
}

const CHROMIUM = ['chromium', 'chromium-browser', 'google-chrome'];

/** A Chromium that reaches only loopback. Its headless shell does half the work, but installs no app. */
export const launchOptions = ({ canInstall = false } = {}) => ({
  executablePath: find(
    'CHROME_BIN',
    canInstall ? CHROMIUM : ['chromium-headless-shell', ...CHROMIUM],
  ),
  args: [
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    '--no-proxy-server',
  ],
});

/** Serves the built page with the real command, and opens it in Chromium. */
export function useBrowser() {
  let browser;
  let errors = [];

  beforeAll(async () => {
    visit.server = await startServer();
    browser = await chromium.launch(launchOptions());
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const thrown = errors;
    errors = [];
    expect(thrown).toEqual([]);
  });
  afterAll(async () => {
    await visit.server.stop();
    await browser?.close();
  });

  /** A new visitor, or with `context` another tab of the same one. */
  async function visit(address = '', { context, before, hasOwnClock, ...options } = {}) {
    context ??= await browser.newContext({
      reducedMotion: 'reduce',
      // A test cannot answer a request that a service worker has taken.
      serviceWorkers: 'block',
      ...options,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()),
    );
    if (!hasOwnClock) await page.addInitScript({ path: 'test/support/clock.cjs' });
    await page.addInitScript(noticeGate);
    await before?.(page);
    await page.goto(new URL(address, visit.server.url).href);
    return playerAt(page, options.hasTouch);
  }

  /**
   * For a test that resizes a window a thousand times. About once in 6,000 quick resizes, Chromium stops
   * drawing for good. A test that fails in that state, and in no other, starts again in a new browser.
   */
  visit.despiteStalls = (body) =>
    async function attempt() {
      try {
        await body();
      } catch (error) {
        const [page] = browser.contexts().flatMap((context) => context.pages());
        if (!page || (await page.evaluate(isDrawing))) throw error;
        await browser.close();
        browser = await chromium.launch(launchOptions());
        await attempt();
      }
    };
  return visit;
}

/** Runs in the page, and says whether a frame comes. */
function isDrawing() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve(true));
    setTimeout(() => resolve(false), 5000);
  });
}

/** Runs in the page. A press that meets a closed input gate does nothing, so it is noted, to be made again. */
function noticeGate() {
  const notice = (event) => {
    if (window.press !== 'due') return;
    window.press = document.querySelector('.app[aria-disabled]') ? 'dropped' : 'taken';
    if (window.press === 'taken') return;
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  addEventListener('click', notice, true);
}

/** Runs in the page, and says whether it is at rest: no shot is landing, and the gate is open. */
function isAtRest() {
  if (!document.querySelector('.app[aria-disabled], .battle.landing')) return true;
  window.skipPauses?.();
  return false;
}

/** Short names for the buttons that most tests press. */
const NICKNAMES = {
  Friend: 'Play a friend here',
  Computer: 'Play the computer',
  Invite: 'Invite a friend by link',
  'Give up': /gives? up$/i,
};

function playerAt(page, hasTouch) {
  const button = (name) => page.getByRole('button', { name: NICKNAMES[name] ?? name, exact: true });
  const grid = (owner) => page.getByRole('grid', { name: owner });
  const cell = (owner, name) => grid(owner).locator(`[aria-label^="${name},"]`);
  const settled = () => page.waitForFunction(isAtRest, undefined, { polling: 10 });
  // If its target is not ready, Playwright scrolls it about between tries, which no player would.
  const hit = async (target) => {
    do {
      await settled();
      await target.waitFor();
      await settled();
      await page.evaluate(() => (window.press = 'due'));
      await (hasTouch ? target.tap() : target.click());
    } while (await page.evaluate(() => [window.press === 'dropped', (window.press = null)][0]));
  };
  const self = {
    page,
    button,
    grid,
    cell,
    sees: (text) => page.getByText(text).first().waitFor(),
    /** Waits for the tab's title, which follows the screen. */
    seesTitle: (title) => page.waitForFunction((text) => document.title === text, title),
    /** Waits until the page takes input, without sitting out its pauses. */
    settled,
    open: (text, file = 'match.json') =>
      page
        .locator('[type=file]')
        .setInputFiles({ name: file, mimeType: 'application/json', buffer: Buffer.from(text) }),
    label: (owner, name) => cell(owner, name).getAttribute('aria-label'),
    choose: (owner, name) => hit(cell(owner, name)),
    /** The cells on which a ship that is afloat can be seen. */
    ships: () =>
      page
        .locator('[data-mark=ship]')
        .evaluateAll((cells) => cells.map((each) => each.dataset.cell).join(' ')),

    async press(...names) {
      for (const name of names) await hit(button(name));
    },
    /** Opens the rules and names, fills in or chooses each, and leaves the dialog open. */
    async pick(...choices) {
      if (!(await page.locator('.options').count())) await self.press('Rules and names');
      for (const choice of choices) {
        const [label, text] = [choice].flat();
        const field = page.getByLabel(label, { exact: true });
        await (text === undefined ? field.check() : field.fill(text));
      }
    },
    /** From the first screen of a duel: Player 1's Cruiser on A1 to A3, and Player 2's on C2 to C4. */
    async setUpDuel() {
      await self.press('Friend');
      await hit(page.locator('[data-cell=A1]'));
      await self.press('Ready', 'Continue');
      await hit(page.locator('[data-cell=C2]'));
      await self.press('Ready');
    },
    async fire(cells) {
      for (const name of cells.split(' ')) {
        await hit(page.locator(`.target [data-cell=${name}]`));
        if (hasTouch) await self.press(`Fire at ${name}`);
      }
    },
  };
  return self;
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
