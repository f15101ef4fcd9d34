import { expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { centreOf, PHONE, useBrowser } from '../support/browser.js';
import { layoutFaults } from '../support/layout.js';
import { battle } from '../support/moves.js';
import { SIZES } from '../support/screens.js';

const visit = useBrowser();

test('at any size a tap moves nothing, and the target is in the same place on every turn', async () => {
  const player = await visit('', PHONE);
  const { page } = player;
  await player.press('Friend', 'Random', 'Ready', 'Continue', 'Random', 'Ready');
  const boxes = () =>
    page
      .locator('[role=grid], button, .status')
      .evaluateAll((all) => all.map((each) => JSON.stringify(each.getBoundingClientRect())).sort());

  for (const [index, viewport] of SIZES.entries()) {
    await page.setViewportSize(viewport);
    await page.locator('.target').waitFor();
    await player.settled();
    const name = `${'ABCDEFGHIJ'[index % 10]}${1 + Math.floor(index / 10)}`;
    const { x, y } = await centreOf(page.locator(`.target [data-cell=${name}]`));
    const before = await boxes();
    for (const text of [`Fire at ${name}`, `fired at ${name}`]) {
      await page.touchscreen.tap(x, y);
      await player.sees(text);
      expect(await boxes()).toEqual(before);
    }
    // The two usual names differ only at their ends, so neither may be shortened.
    const shortened = await page
      .locator('.peek .name')
      .evaluateAll((all) => all.filter((name) => name.scrollWidth > name.clientWidth).length);
    expect([viewport, shortened]).toEqual([viewport, 0]);
  }
}, 240_000);

test.each([
  [360, 560, 290],
  [390, 664, 350],
  [640, 320, 285],
  [1366, 657, 590],
])('at %i×%i the grid that is fired at is at least %i px wide', async (width, height, least) => {
  const player = await visit('', { ...PHONE, viewport: { width, height } });
  await player.press('Computer', 'Random', 'Ready');
  expect((await player.grid('Computer').boundingBox()).width).toBeGreaterThanOrEqual(least);
});

test('what silent sinking gives away in a salvo is in sight as soon as it is chosen', async () => {
  const player = await visit('', PHONE);
  await player.pick('Salvo', 'Custom', 'Say nothing');
  const isOnTop = await player.page.getByText('gives a sinking away').evaluate((note) => {
    const { x, y, height } = note.getBoundingClientRect();
    return note.contains(document.elementFromPoint(x + 2, y + height / 4));
  });
  expect(isOnTop).toBe(true);
});

test('a 40×40 board scrolls inside its frame, and a shot there moves nothing else', async () => {
  const player = await visit('', PHONE);
  await player.pick('Custom', ['Rows', '40'], ['Columns', '40']);
  await player.press('Done', 'Friend', 'Random', 'Ready', 'Continue', 'Random', 'Ready');
  await player.fire('AN40 A1');
  expect(await player.page.evaluate(layoutFaults)).toEqual([]);
});

test('at every size of board, each label is beside its cells', async () => {
  const player = await visit('', PHONE);
  const faults = [];
  const sides = [...Array.from({ length: 25 }, (_, index) => index + 2), 40, 100];
  for (const [rows, columns] of [...sides.map((side) => [side, side]), [4, 30], [30, 4]]) {
    const game = new Game({ rules: { rows, columns, fleet: [2] } });
    for (const owner of ['p1', 'p2']) game.placeRandomly(owner);
    await player.open(game.save());
    await player.page.locator('.target').waitFor();
    for (const viewport of [{ width: 390, height: 844 }, SIZES[1], { width: 1366, height: 657 }]) {
      await player.page.setViewportSize(viewport);
      const found = await player.page.evaluate(layoutFaults);
      faults.push(...found.map((fault) => `${rows}×${columns} at ${viewport.width}: ${fault}`));
    }
    await player.page.goBack();
  }
  expect(faults).toEqual([]);
}, 240_000);

const range = (from, to, step) =>
  Array.from({ length: (to - from) / step + 1 }, (_, index) => from + index * step);

test('at every height and width of a phone, each of ten ships and each tool can be hit', async () => {
  const player = await visit('', PHONE);
  await player.pick('German');
  await player.press('Done', 'Computer');
  const faults = [];
  const windows = [
    ...[360, 375, 393, 412, 440].flatMap((width) =>
      range(560, 950, 13).map((height) => ({ width, height })),
    ),
    ...[640, 740, 844, 932].flatMap((width) =>
      range(320, 440, 10).map((height) => ({ width, height })),
    ),
  ];
  for (const viewport of windows) {
    await player.page.setViewportSize(viewport);
    const found = await player.page.evaluate(layoutFaults);
    faults.push(...found.map((fault) => `${viewport.width}×${viewport.height}: ${fault}`));
  }
  expect(faults).toEqual([]);
}, 240_000);

test('at twice the font size, nothing on the first screen or in the toolbar is off the side', async () => {
  const player = await visit('', { ...PHONE, viewport: { width: 360, height: 640 } });
  const devtools = await player.page.context().newCDPSession(player.page);
  await devtools.send('Page.setFontSizes', { fontSizes: { standard: 32, fixed: 26 } });
  const outside = () =>
    player.page
      .locator('button, .level label')
      .evaluateAll((all) =>
        all
          .filter((each) => each.getBoundingClientRect().right > innerWidth)
          .map((each) => each.textContent),
      );
  await player.page.waitForFunction(() => getComputedStyle(document.body).fontSize === '32px');
  expect(await outside()).toEqual([]);
  await player.press('Computer');
  expect(await outside()).toEqual([]);
});

test('a board shows where it goes on, until it is scrolled there', async () => {
  const player = await visit('', PHONE);
  await player.pick('Custom', ['Rows', '26'], ['Columns', '26']);
  await player.press('Done', 'Computer');
  const board = player.page.locator('[data-more="right below"]');
  await board.evaluate((each) => each.scrollTo(9999, 0));
  await player.page.locator('.board-scroll[data-more=below]').waitFor();
});

test('Custom stays under the finger, and Back closes a dialog and nothing else', async () => {
  const player = await visit('', { ...PHONE, viewport: { width: 393, height: 705 } });
  const { page } = player;
  await player.pick();
  const custom = () => page.getByLabel('Custom', { exact: true }).boundingBox();
  const before = await custom();
  await player.pick('Custom', ['Rows', '']);
  expect(await custom()).toEqual(before);
  await player.press('Done');
  await player.sees('Give the number of rows.');
  await player.pick('Duel');
  await page.goBack();
  await player.press('Computer', 'Details');
  await page.goBack();
  await player.press('Details', 'Done', 'Resign');
  await page.goBack();
  await player.press('Random');
  await page.goBack();
  await player.sees('Your matches');
});

test('on the small board, two names that begin alike can be told apart', async () => {
  const player = await visit('', { ...PHONE, viewport: { width: 360, height: 640 } });
  await player.open(
    battle({ names: { p1: 'Alexandra Hamilton', p2: 'Alexander Hamilton' } }).save(),
  );
  const name = player.page.locator('.small h3 .name').filter({ visible: true });
  expect(await name.evaluate((each) => each.clientWidth / each.scrollWidth)).toBeGreaterThan(0.7);
});
