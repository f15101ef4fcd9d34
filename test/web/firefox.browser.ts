import { expect, test } from '@jest/globals';
import { launch } from 'puppeteer-core';
import { find } from '../support/browser.js';
import { layoutFaults } from '../support/layout.js';
import { startServer } from '../support/server.js';

// Playwright drives only its own build of Firefox, so this one test uses Puppeteer.
test('a whole match in Firefox, across a reload, in a small window', async () => {
  const server = await startServer();
  let browser;
  try {
    browser = await launch({
      browser: 'firefox',
      executablePath: find('FIREFOX_BIN', ['firefox', 'firefox-esr']),
      defaultViewport: { width: 640, height: 320 },
      // A proxy that is not there keeps it to loopback, which it never sends through one.
      extraPrefsFirefox: {
        'network.proxy.type': 1,
        'network.proxy.socks': '127.0.0.1',
        'network.proxy.socks_port': 9,
        'network.proxy.socks_remote_dns': true,
        'network.proxy.failover_direct': false,
      },
    });
    const page = await browser.newPage();
    const play = async (steps) => {
      for (const step of steps.split(' ')) {
        const part = /\d/.test(step)
          ? `:is(.slipway, .target) [data-cell=${step}]`
          : `button::-p-text(${step})`;
        await (await page.waitForSelector(`.app:not([aria-disabled]) ${part}`)).click();
        expect([step, await page.evaluate(layoutFaults)]).toEqual([step, []]);
      }
    };
    await page.goto(`${server.url}?rules=duel`);
    await play('here A1 Ready Continue C2 Ready C2 J10');
    await page.reload();
    await play('C3 A1 C4');
    await page.waitForSelector('dialog');
    expect(await page.$eval('dialog', ({ textContent }) => textContent)).toMatch(
      /Player 1 wins!.*3 shots/s,
    );
  } finally {
    await browser?.close();
    await server.stop();
  }
}, 180_000);
