import { expect, test } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { duel, fireAll } from '../support/moves.js';

const visit = useBrowser();
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

const about = ({ page }) => page.getByRole('region', { name: 'About the chart' });
const says = (player, text) => about(player).filter({ hasText: text }).waitFor();
const lit = async ({ page }) =>
  [
    ...(await page
      .locator('.leaf.active')
      .evaluateAll((all) => all.map(({ dataset }) => dataset.state))),
    ...(await page.locator('.taken text').allTextContents()),
  ].join(' ');

test('the panel lights each chart and its last step, tells no secret, and follows the replay after a reload', async () => {
  const player = await visit('?rules=duel');
  await player.pick(['Your name', 'Ada']);
  await player.press('Done', 'Friend', 'How it works', 'Placing');
  for (const cell of ['A1', 'A1']) await player.choose('Ada', cell);
  expect(await lit(player)).toBe('placing.arranging.holding PLACING.CHOOSE [shipIsThere]');
  await player.press('Ready', 'Table', 'Log');
  expect(await lit(player)).toBe('table.handOver ACCEPTED [nextPlacerIsHere]');
  expect(await player.page.getByRole('complementary').textContent()).not.toMatch(/A1/);

  await player.press('Match', 'Last step', 'Continue');
  await player.choose('Player 2', 'C2');
  await player.press('Ready');
  await player.fire('C2');
  await says(player, "The child actor of one of Player 2's ships was sent HIT.");
  expect(await lit(player)).toBe('match.inProgress.p2 FIRE, FIRE_VOLLEY [isLegal]');
  await player.fire('J1 C3 J2 C4');
  await player.sees('wins!');
  await player.page.reload();
  await says(player, 'to won, a final state');
  await player.press('Previous shot');
  await says(player, 'Player 2 fired at J2: miss.');
  await player.press('Step back', 'Ships', 'Cruiser 2/3 afloat');
  await player.sees('3 / 5');
  expect(await lit(player)).toBe('ship.afloat ↻ HIT');
});

test('a state, an arrow and a guard explain themselves, by touch or by focus, and the key has each term', async () => {
  const player = await visit();
  await player.open(duel().save());
  await player.press('How it works', 'State won');
  await says(player, 'won is a final state, drawn with a double border.');
  await player.button('Guard [aFleetIsSunk]').focus();
  await says(player, 'aFleetIsSunk says yes if a whole fleet is sunk.');
  await player.page.keyboard.press('Shift+Tab');
  await says(player, 'This transition starts in inProgress, and leads to won.');
  await player.press('Key');
  expect(await about(player).locator('dt').allTextContents()).toEqual([
    'State',
    'Event',
    'Guard',
    'Action',
    'always',
    'Final state',
    'Child actor',
  ]);
});

test('a wrong move names the check that refuses it, and changes nothing', async () => {
  const player = await visit();
  await player.open(fireAll(duel(), 'B1 B2').save());
  await player.press('How it works', 'Wrong moves');
  const kept = () =>
    player.page.evaluate(
      () => JSON.stringify(localStorage) + document.querySelector('.stage').innerHTML,
    );
  const before = await kept();
  await player.press('Fire at a cell twice');
  await says(player, /boardAllowsIt.*B1 has already been fired at.*nothing changes/);
  expect([await player.page.locator('.chart .refused').count(), await kept()]).toEqual([2, before]);
  await player.fire('A1');
  await says(player, 'Your game is not changed.');
});

test('on two devices the panel says that it shows what the server reported', async () => {
  const match = await visit.server.duel();
  const player = await visit(`#match=${match.id}&seat=${match.tokens.p1}`);
  await player.press('How it works');
  await player.fire('A1');
  await player.sees("Bo's turn");
  await says(player, 'the server reported');
  expect(await lit(player)).toBe('match.inProgress.p2');
  await player.press('Connection');
  await player.page.locator('.connection-chart .leaf.active').first().waitFor();
});

test('on a phone the match is legible, a large chart zooms about its lit state, and Back closes only the charts', async () => {
  const player = await visit('', PHONE);
  const { page } = player;
  await player.open(duel().save());
  await player.press('How it works');
  await page.locator('.strip').tap();
  const pixels = () =>
    page
      .locator('.chart svg')
      .evaluate((svg) => parseFloat(getComputedStyle(svg).fontSize) * svg.getScreenCTM().a);
  const isInFrame = (part) =>
    page.locator(`.chart ${part}`).evaluate((element) => {
      const [a, b] = [element, element.closest('.chart')].map((each) =>
        each.getBoundingClientRect(),
      );
      return (
        a.left >= b.left - 1 &&
        a.right <= b.right + 1 &&
        a.top >= b.top - 1 &&
        a.bottom <= b.bottom + 1
      );
    });
  expect([(await pixels()) >= 11, await isInFrame('svg')]).toEqual([true, true]);

  await player.press('Table', 'Zoom in', 'Zoom in');
  expect([(await pixels()) > 18, await isInFrame('.leaf.active')]).toEqual([true, true]);
  await player.press('Whole');
  expect(await isInFrame('svg')).toBe(true);

  await page.reload();
  await player.button('Back to the game').waitFor();
  await page.goBack();
  await player.fire('A1');
  await player.sees('fired at A1: hit.');
  await page.goBack();
  await player.sees('Your matches');
});

test('beside the panel at 1280×800, a player can read their own board', async () => {
  const player = await visit('', { viewport: { width: 1280, height: 800 } });
  await player.page.getByLabel('Easy').check();
  await player.press('Computer', 'How it works', 'Random', 'Ready');
  await player.page.locator('.target').waitFor();
  expect((await player.cell('Player 1', 'A1').boundingBox()).width).toBeGreaterThan(24);
  for (const part of ['.chart svg', '.lesson']) {
    const { y, height } = await player.page.locator(part).boundingBox();
    expect(y + height).toBeLessThanOrEqual(800);
  }
});

test('on a small phone a tap is explained in sight, and a double tap on the way back presses nothing below', async () => {
  const player = await visit('', {
    ...PHONE,
    viewport: { width: 360, height: 560 },
    hasOwnClock: true,
  });
  const { page } = player;
  await player.open(fireAll(duel(), 'A1 J1 A2 J2 A3').save());
  await player.press('How it works');
  await page.locator('.strip').tap();
  await player.press('Guard [fleetsAreReady]');
  await says(player, 'fleetsAreReady says yes');
  const text = await about(player).boundingBox();
  expect(text.y + text.height).toBeLessThanOrEqual(560);

  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const { x, y, width, height } = await player.button('Back to the game').boundingBox();
  for (let twice = 0; twice < 2; twice++) await page.touchscreen.tap(x + width - 8, y + height / 2);
  expect(await page.locator('.verdict').count()).toBe(1);
});

test.each([
  [390, 664],
  [1366, 650],
])(
  'at %i×%i the answer to a wrong move is in sight, and the key shows that it goes on',
  async (width, height) => {
    const player = await visit('?rules=duel', { viewport: { width, height } });
    const { page } = player;
    await player.press('Computer', 'Random', 'Ready');
    await player.fire('A1');
    await player.sees('Computer fired at');
    await player.press('How it works');
    if (width < 960) await page.locator('.strip').click();
    await page.getByText('Before that: Player 1 fired at A1').click();
    await page.locator('.earlier').getByText('That was the event').waitFor();

    await player.press('Wrong moves', 'Fire out of turn');
    const [answer, frame] = await Promise.all(
      ['.lesson [aria-live] p', '.lesson .text'].map((part) => page.locator(part).boundingBox()),
    );
    expect(answer.y + answer.height).toBeLessThanOrEqual(
      Math.min(height, frame.y + frame.height + 1),
    );
    await player.press('Key');
    await page.locator('.text[data-more=below]').waitFor();
  },
);
