import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { chromium } from 'playwright-core';
import { MAIN } from './command.js';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

function findChromium() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env.CHROME_BIN ?? onPath.find(existsSync);
  if (!found) throw new Error('These tests need Chromium: put it on PATH, or set CHROME_BIN.');
  return found;
}

/** Serves the built page with the real command, and opens it in a browser that reaches only loopback. */
export function useBrowser() {
  let server, browser, home;
  let errors = [];

  beforeAll(async () => {
    server = spawn(process.execPath, [MAIN, 'web', '--port', '0', '--no-open']);
    [home] = /http\S+/.exec(String(await once(server.stdout, 'data')));
    browser = await chromium.launch({
      executablePath: findChromium(),
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const thrown = errors;
    errors = [];
    expect(thrown).toEqual([]);
  });
  afterAll(async () => {
    server.kill();
    await browser?.close();
  });

  /** A new visitor, or with `context` another tab of the same one. */
  return async function visit(address = '', { context, before, ...options } = {}) {
    context ??= await browser.newContext({ reducedMotion: 'reduce', ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(10_000);
    page.on('pageerror', (error) => errors.push(error.message));
    await before?.(page);
    await page.goto(new URL(address, home).href);
    return playerAt(page, options.hasTouch);
  };
}

function playerAt(page, hasTouch) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const grid = (owner) => page.getByRole('grid', { name: owner });
  const cell = (owner, name) => grid(owner).locator(`[aria-label^="${name},"]`);
  const hit = (target) => (hasTouch ? target.tap() : target.click());
  const self = {
    page,
    button,
    grid,
    cell,
    sees: (text) => page.getByText(text).first().waitFor(),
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
    /** From the first screen of a duel: Player 1's Cruiser on A1 to A3, and Player 2's on C2 to C4. */
    async setUpDuel() {
      await self.press('Start');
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
