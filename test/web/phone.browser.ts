import { expect, test } from '@jest/globals';
import { PHONE, useBrowser } from '../support/browser.js';
import { layoutFaults } from '../support/layout.js';
import { addAxe, screensOf, SIZES, violationsOn } from '../support/screens.js';

const visit = useBrowser();

async function checkEveryScreen() {
  const player = await visit('', { ...PHONE, colorScheme: 'dark', before: addAxe });
  const faults = [];
  for (const [screen, reach] of Object.entries(screensOf(player, visit.server))) {
    await reach();
    for (const viewport of SIZES) {
      await player.page.setViewportSize(viewport);
      const found = await player.page.evaluate(layoutFaults);
      faults.push(
        ...found.map((fault) => `${screen} at ${viewport.width}×${viewport.height}: ${fault}`),
      );
    }
    await player.page.setViewportSize(PHONE.viewport);
    faults.push(...(await violationsOn(screen, player)));
  }
  expect(faults).toEqual([]);
}

test(
  'on a phone in dark, every screen fits any window, and has no axe violation',
  visit.despiteStalls(checkEveryScreen),
  480_000,
);
