import { expect, test } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { addAxe, screensOf, violationsOn } from '../support/screens.js';

const visit = useBrowser();

test('on a desktop in light, no screen has an axe violation', async () => {
  const player = await visit('', { before: addAxe });
  const faults = [];
  for (const [screen, reach] of Object.entries(screensOf(player, visit.server))) {
    await reach();
    faults.push(...(await violationsOn(screen, player)));
  }
  expect(faults).toEqual([]);
}, 240_000);
