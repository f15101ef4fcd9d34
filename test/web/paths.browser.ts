import { expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { useBrowser } from '../support/browser.js';
import { BOAT, Room, RULES } from '../support/room.js';
import { tour } from '../support/table.js';

const visit = useBrowser();

test('every step of the table shows in the page what the room allows', async () => {
  const { page, open, press, fire, settled } = await visit();
  await open(new Game({ rules: RULES, names: { p1: 'Ada', p2: 'Bo' } }).save());
  await press('Continue');

  const room = new Room();
  for (const action of tour()) {
    const [name, other] = room.player === 'p1' ? ['Ada', 'Bo'] : ['Bo', 'Ada'];
    const buttons = {
      ready: 'Ready',
      continue: room.screen === 'resigning' ? 'Give up' : 'Continue',
      back: { curtain: 'Back', peeking: 'Hide fleet', resigning: 'Play on' }[room.screen],
      peek: `View fleet of ${name}`,
      peekOther: `View fleet of ${other}`,
      resign: 'Resign',
      rematch: 'Rematch',
    };
    if (action === 'place') await page.locator(`[data-cell=${BOAT[room.player]}]`).click();
    else if (action === 'miss') await fire('A2');
    else if (action === 'hit') await fire(BOAT[room.player === 'p1' ? 'p2' : 'p1']);
    else await press(buttons[action]);
    room.act(action);

    const next = room.player === 'p1' ? 'Ada' : 'Bo';
    const heading = {
      placing: `${next}, place your fleet`,
      handOver: `Pass the device to ${next}`,
      aiming: `${next}'s turn`,
      curtain: `For ${next}'s eyes only`,
      peeking: `${next}'s fleet`,
      resigning: `${next}, resign?`,
      result: 'wins!',
    }[room.screen];
    await page.locator('.landing, .in-flight').waitFor({ state: 'detached' });
    await settled();
    const boats = await page
      .locator('[aria-label*="Patrol Boat"][role=gridcell]')
      .evaluateAll((cells) => cells.map(({ dataset }) => dataset.cell).join(' '));
    expect([action, await page.locator('h2').textContent(), boats]).toEqual([
      action,
      expect.stringContaining(heading),
      room.boats,
    ]);
  }
}, 240_000);
