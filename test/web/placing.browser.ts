import { expect, test } from '@jest/globals';
import { createRandom } from '../../src/domain/random.js';
import { Game } from '../../src/index.js';
import { centreOf, PHONE, useBrowser } from '../support/browser.js';
import { valueOf } from '../support/moves.js';

const visit = useBrowser();

/** Runs in the page: the cells under each picture of a ship, read from where it is on the screen. */
function drawnShips() {
  const cells = [...document.querySelectorAll('[role=gridcell]')];
  // Only a pointer or the keyboard's cursor on the grid excuses a preview.
  const isPointedAt =
    document.querySelector('[role=grid] :focus-visible') ||
    (matchMedia('(hover)').matches && document.querySelector('[role=grid]:hover'));
  return [...document.querySelectorAll(`.overlay${isPointedAt ? '.ship' : ''} > .ship-art`)].map(
    (art) => {
      const { left, right, top, bottom } = art.getBoundingClientRect();
      const isUnder = (cell) => {
        const { x, y, width } = cell.getBoundingClientRect();
        return (
          x + width / 2 > left &&
          x + width / 2 < right &&
          y + width / 2 > top &&
          y + width / 2 < bottom
        );
      };
      return cells
        .filter(isUnder)
        .map(({ dataset }) => dataset.at)
        .join();
    },
  );
}

test.each([
  ['touch', PHONE],
  ['mouse', {}],
])(
  'after any taps, drags and keys by %s, the ships that were drawn are those in the record',
  async (hand, device) => {
    const random = createRandom(17);
    const player = await visit('', device);
    const { page } = player;
    const touch = await page.context().newCDPSession(page);
    const pick = async (selector) => {
      const all = page.locator(selector);
      const count = await all.count();
      return count > 0 ? centreOf(all.nth(random(count))) : { x: 1, y: 1 };
    };
    const tap = ({ x, y }) =>
      hand === 'touch' ? page.touchscreen.tap(x, y) : page.mouse.click(x, y);
    const drag = async (from, to) => {
      if (hand === 'touch') {
        for (const [type, ...touchPoints] of [
          ['touchStart', from],
          ['touchMove', to],
          ['touchMove', to],
          ['touchEnd'],
        ]) {
          await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
        }
      } else {
        await page.mouse.move(from.x, from.y);
        await page.mouse.down();
        await page.mouse.move(to.x, to.y, { steps: 2 });
        await page.mouse.up();
      }
    };
    const button = async (name) => tap(await centreOf(player.button(name)));
    const KEYS = ['r', 'r', 'Escape', 'ArrowRight', 'ArrowDown'];
    const steps = [
      async () => tap(await pick('[role=gridcell]')),
      async () => tap(await pick('[data-mark=ship]')),
      async () => tap(await pick('.dock button')),
      async () =>
        drag(await pick('[data-mark=ship], .dock button'), await pick('[role=gridcell], h2')),
      async () => page.locator('[role=gridcell]').nth(random(100)).press('Enter'),
      () => page.keyboard.press(KEYS[random(KEYS.length)]),
      () => button('Rotate'),
      () => button('Rotate'),
      () => button(['Undo', 'Random', 'Random', 'Random', 'Clear'][random(5)]),
    ];

    for (let match = 0; match < 8; match++) {
      await player.press('Computer', 'Random');
      let drawn;
      do {
        for (let count = 2 + random(8); count > 0; count--) await steps[random(steps.length)]();
        drawn = await page.evaluate(drawnShips);
        await button('Ready');
      } while (await player.button('Ready').count());

      const record = await page.evaluate(() => {
        const id = sessionStorage.getItem('battleship:/:open');
        return JSON.parse(localStorage.getItem(`battleship:/:${id}`)).match.record;
      });
      const { ships } = valueOf(Game.load(record)).view('p1').players.p1;
      expect(drawn).toEqual(
        ships.map(({ cells }) => cells.map(({ row, column }) => `${row} ${column}`).join()),
      );
      await player.press('Matches');
    }
  },
  180_000,
);

test('a mouse that rests where the grid appears raises no error, and a finger leaves no ghost', async () => {
  const player = await visit();
  await player.press('Friend');
  const { x, y } = await centreOf(player.cell('Player 1', 'E9'));
  await player.press('Matches');
  await player.page.mouse.move(x, y);
  await player.settled();
  await player.button('Friend').press('Enter');
  await player.sees('Choose a cell');
  await player.settled();
  expect(await player.page.locator('.refusal, .preview').count()).toBe(0);

  const phone = await visit('', PHONE);
  await phone.press('Friend');
  await phone.choose('Player 1', 'C2');
  await phone.press('Clear');
  expect(await phone.page.evaluate(drawnShips)).toEqual([]);
});

test('on a tall phone the dock reaches down to the tools, and its ship turns with Rotate', async () => {
  const player = await visit('', { ...PHONE, viewport: { width: 390, height: 844 } });
  const boxOf = (selector) => player.page.locator(selector).last().boundingBox();
  await player.press('Computer');
  const [ship, tools] = [await boxOf('.dock button'), await boxOf('.tools')];
  expect(tools.y - ship.y - ship.height).toBeLessThan(12);

  const isUpright = async () => {
    const { width, height } = await boxOf('[aria-pressed=true] .hull');
    return height > width;
  };
  const before = await isUpright();
  await player.press('Rotate');
  expect([before, await isUpright()]).toEqual([false, true]);
});

test('a double tap on water puts a ship down, and leaves it there', async () => {
  const player = await visit('', PHONE);
  await player.press('Computer');
  await player.settled();
  const cell = player.cell('Player 1', 'C2');
  await cell.evaluate((target) => {
    target.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true, pointerType: 'touch' }));
    target.click();
    // The page is drawn again between the two.
    return Promise.resolve()
      .then(() => new Promise(requestAnimationFrame))
      .then(() => target.click());
  });
  await player.choose('Player 1', 'E1');
  expect(await player.ships()).toBe('C2 C3 C4 C5 C6 E1 E2 E3 E4');
});
