import { expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { PHONE, useBrowser } from '../support/browser.js';
import { across, battle, fireAll } from '../support/moves.js';

const visit = useBrowser();

/** A duel against the computer after these shots, with both Cruisers on A1 to A3. */
const duelAfter = (shots, meta = {}) =>
  JSON.stringify({
    ...JSON.parse(fireAll(battle({ rules: 'duel' }, [across('Cruiser', 'A1')]), shots).save()),
    meta: { computer: 'hard', seed: 1, ...meta },
  });

test("the computer's hit is called out over the large grid, and Tab reaches that grid first", async () => {
  const player = await visit('', { ...PHONE, hasOwnClock: true });
  await player.open(duelAfter('J1 A1 J2 B1'));
  await player.fire('J3');
  await player.sees('You miss');
  await player.page.locator('.large .alarm').getByText('Your Cruiser is hit!').waitFor();
  await player.fire('J4');
  await player.page.locator('.large .alarm').getByText('Your Cruiser is sunk!').waitFor();
  await player.sees('Player 2 wins!');
  await player.press('Rematch', 'Random', 'Ready');
  const first = player.page.locator('[role=grid]:has([tabindex="0"])').first();
  expect(await first.getAttribute('aria-label')).toMatch(/^Player 2/);
});

test('wins are counted on the first screen, and a good one is praised and leads to the next level', async () => {
  const player = await visit('?rules=duel', PHONE);
  for (const [series, shots] of ['B1 J1 A1 J2 A2 J3', 'A1 J1 A2 J2'].entries()) {
    if (series > 0) await player.press('Quit');
    await player.open(duelAfter(shots, { series: String(series).repeat(32) }));
    await player.fire('A3');
    await player.sees('You win!');
  }
  await player.sees('Fewest shots, 2 in a row!');
  await player.press('Try Expert', 'Matches');
  await player.sees('You against Computer (Expert)');
  expect(await player.page.getByLabel('Expert').isChecked()).toBe(true);
  await player.page.getByLabel('Hard').check();
  await player.sees('Against Hard: 2 won, 0 lost');
});

test('the list has one row for a series, with its score, and tells a forfeit from a resignation', async () => {
  const player = await visit('', PHONE);
  const game = Game.load(duelAfter('A1')).value;
  game.resign('p2');
  const meta = { computer: 'easy', forfeit: 'illegal' };
  await player.open(JSON.stringify({ ...JSON.parse(game.save()), meta }));
  await player.press('Rematch', 'Resign', 'Give up', 'Rematch', 'Matches');
  const rows = player.page.locator('.matches li').filter({ visible: true });
  expect(await rows.allInnerTexts()).toEqual([expect.stringMatching(/^You against.*1–1/s)]);
  await player.page.getByText('2 earlier matches').click();
  for (const text of ['you resigned', 'You won, Player 2 forfeited']) await player.sees(text);
});

test('a tap on open water while a shot lands is not lost, but aims the next', async () => {
  const player = await visit('', { ...PHONE, hasOwnClock: true });
  await player.open(duelAfter('J1 J1'));
  await player.fire('J2');
  await player.cell('Player 2', 'D4').tap();
  await player.button('Fire at D4').waitFor();
});
