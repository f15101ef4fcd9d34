import { expect, test } from '@jest/globals';
import { centreOf, PHONE, useBrowser } from '../support/browser.js';

const visit = useBrowser();
const [ONE, TWO] = ['Player 1', 'Player 2'];
const WIN = 'C2 J10 C3 A1 C4';

async function placing(address = '', options = {}) {
  const player = await visit(address, options);
  await player.press('Friend');
  await player.grid(ONE).waitFor();
  await player.settled();
  return player;
}

async function drag({ page }, from, to) {
  const [start, end] = [await centreOf(from), await centreOf(to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}

async function dragByTouch({ page }, from, to) {
  const [start, end] = [await centreOf(from), await centreOf(to)];
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', start);
  for (const part of [0.25, 0.5, 0.75, 1]) {
    await touch('touchMove', {
      x: start.x + part * (end.x - start.x),
      y: start.y + part * (end.y - start.y),
    });
  }
  await touch('touchEnd');
}

test.each([
  ['mouse', {}],
  ['touch', PHONE],
])(
  'a whole match by %s, its replay, and a rematch with nothing carried over',
  async (_, device) => {
    const player = await visit('?rules=duel', device);
    await player.setUpDuel();
    await player.fire(WIN);

    const dialog = await player.page.getByRole('dialog', { name: 'Player 1 wins!' }).innerText();
    expect(dialog).toMatch(/3 shots, 100% accuracy.*2 shots, 50% accuracy/s);
    expect([await player.ships(), await player.label(TWO, 'C4')]).toEqual([
      'A2 A3',
      'C4, sunk, Cruiser',
    ]);

    await player.page.getByRole('slider').fill('1');
    await player.grid(TWO).getByLabel('C3, ship').waitFor();
    expect(await player.ships()).toBe('A1 A2 A3 C3 C4');
    await player.press('Next shot', 'Next shot', 'Next shot', 'Previous shot');
    await player.page.keyboard.press('ArrowLeft');
    await player.sees('2 / 5 Player 2 fired at J10: miss.');

    await player.press('Rematch');
    expect(await player.page.locator('[data-mark=unfired]').count()).toBe(100);
    await player.press('Random', 'Ready', 'Continue', 'Random', 'Ready');
    await player.sees("Player 2's turn");
    await player.sees('Score: Player 1 1, Player 2 0');
    expect(await player.page.locator('[data-mark=unfired]').count()).toBe(200);
  },
);

test('a newcomer is aiming at the computer after three taps', async () => {
  const player = await visit('', PHONE);
  await player.press('Computer', 'Random', 'Ready');
  expect(await player.page.locator('.target [role=grid]').getAttribute('aria-label')).toBe(
    "Computer's waters",
  );
});

test('a whole match by keyboard alone', async () => {
  const player = await visit('?rules=duel');
  const { page } = player;
  const keys = async (names) => {
    for (const name of names.split(' ')) await page.keyboard.press(name);
  };
  const tabTo = async (target) => {
    await target.waitFor();
    for (
      let tabs = 0;
      !(await target.evaluate((element) => element.contains(document.activeElement)));
      tabs++
    ) {
      expect(tabs).toBeLessThan(30);
      await keys('Tab');
    }
  };
  const press = async (name) => {
    await tabTo(player.button(name));
    await player.settled();
    await keys('Enter');
    await page.locator('h2:focus').waitFor();
    await player.settled();
  };

  await press('Friend');
  await tabTo(player.grid(ONE));
  await keys('ArrowRight r Enter');
  expect(await player.ships()).toBe('A2 B2 C2');
  await press('Ready');
  await press('Continue');
  await tabTo(player.grid(TWO));
  await keys('ArrowUp Space');
  await press('Ready');

  await tabTo(player.grid(TWO));
  for (const turn of [
    'Enter',
    'End Enter',
    'ArrowRight Enter',
    'ArrowDown Enter',
    'ArrowRight Enter',
  ]) {
    await page.locator('.target :focus').waitFor();
    await player.settled();
    await keys(turn);
  }
  await player.sees('Player 1 wins!');
  expect(await player.label(ONE, 'B10')).toBe('B10, miss');
  await press('Quit');
  await player.sees('New match');
});

test('the preview says why a spot is refused, and a click there places nothing', async () => {
  const player = await placing();
  await player.choose(ONE, 'A8');
  await player.cell(ONE, 'A4').hover();
  await player.page.locator('.status .refusal', { hasText: 'Carrier' }).waitFor();
  await player.choose(ONE, 'A4');
  expect(await player.ships()).toBe('A6 A7 A8 A9 A10');
});

test('a placed ship can be picked up, rotated, moved and put back', async () => {
  const player = await placing('?rules=duel');
  await player.choose(ONE, 'E4');
  await player.choose(ONE, 'E5');
  expect(await player.ships()).toBe('E4 E5 E6');
  await player.page.evaluate(() =>
    dispatchEvent(new KeyboardEvent('keydown', { key: 'к', code: 'KeyR' })),
  );
  await player.sees('Cruiser placed at D5');
  expect(await player.ships()).toBe('D5 E5 F5');
  for (const cell of ['E5', 'C8']) await player.choose(ONE, cell);
  expect(await player.ships()).toBe('B8 C8 D8');
  await player.choose(ONE, 'B8');
  await player.page.keyboard.press('Escape');
  expect(await player.ships()).toBe('B8 C8 D8');
});

test.each([
  ['mouse', {}, drag],
  ['touch', PHONE, dragByTouch],
])(
  'ships are dragged by %s, and a drop beside the board leaves them where they were',
  async (_, device, move) => {
    const player = await placing('?rules=duel', device);
    await move(
      player,
      player.page.getByRole('button', { name: 'Cruiser' }),
      player.cell(ONE, 'B2'),
    );
    await player.sees('Cruiser placed at B2');
    await move(player, player.cell(ONE, 'B3'), player.cell(ONE, 'G7'));
    await player.sees('Cruiser placed at G6');
    await move(player, player.cell(ONE, 'G6'), player.page.locator('h2'));
    expect(await player.ships()).toBe('G6 G7 G8');
  },
);

test('Random leaves no ghost cells, no sixth ship, and nothing to rotate', async () => {
  const player = await placing();
  await player.choose(ONE, 'A1');
  await player.choose(ONE, 'C1');
  await player.page.getByRole('button', { name: 'Destroyer' }).click();
  await player.press('Random');
  const fleet = await player.ships();
  expect(fleet.split(' ')).toHaveLength(17);

  await player.page.locator('[data-mark=unfired]').first().click();
  await player.page.keyboard.press('r');
  expect(await player.ships()).toBe(fleet);
  await player.press('Clear');
  expect([await player.ships(), await player.button('Ready').isDisabled()]).toEqual(['', true]);
});

test('a double click neither passes the curtain nor fires twice', async () => {
  const player = await placing('?rules=russian');
  await player.press('Random');
  await player.button('Ready').dblclick();
  await player.button('Continue').dispatchEvent('click');
  expect(await player.page.getByRole('grid').count()).toBe(0);

  await player.press('Continue', 'Random');
  await player.button('Ready').dblclick();
  await player.cell(TWO, 'E5').dblclick();
  expect(await player.page.locator('[role=gridcell][aria-disabled]').count()).toBe(1);
  expect(await player.page.getByRole('status').innerText()).toContain('Player 1 fired at E5');
});

test('a tap only aims, and a fired cell or the wrong grid takes no shot', async () => {
  const player = await visit('?rules=duel', PHONE);
  await player.setUpDuel();
  await player.choose(TWO, 'F6');
  expect(await player.label(TWO, 'F6')).toBe('F6, not fired at');
  await player.fire('C2 B1');
  await player.sees("Player 1's turn");
  await player.settled();
  await player.cell(TWO, 'C2').tap({ force: true });
  await player.sees('C2 has already been fired at');
  await player.choose(ONE, 'H8');
  await player.choose(ONE, 'H8');
  expect(await player.page.locator('[role=gridcell][aria-disabled]').count()).toBe(2);
});

test("custom rules get the engine's message, and water around a sunk ship is shaded", async () => {
  const player = await visit();
  await player.pick('Custom', 'Never', ['Rows', '2']);
  await player.press('Done');
  await player.sees('no legal layout exists');

  await player.pick(['Ship lengths', '1, 1']);
  await player.press('Done', 'Friend');
  for (const [owner, next] of [
    [ONE, ['Ready', 'Continue']],
    [TWO, ['Ready']],
  ]) {
    await player.choose(owner, 'A1');
    await player.choose(owner, 'B10');
    await player.press(...next);
  }
  await player.fire('A1');
  expect([await player.label(TWO, 'B2'), await player.label(TWO, 'A3')]).toEqual([
    'B2, ruled out',
    'A3, not fired at',
  ]);

  await player.fire('B5 B2');
  await player.sees('No ship can be at B2');
  expect(await player.label(TWO, 'B2')).toBe('B2, ruled out');
  await player.press('Fire at B2');
  expect(await player.label(TWO, 'B2')).toBe('B2, miss');
});

test('Esc in mid-drag puts the ship back, and letting go places nothing', async () => {
  const player = await placing();
  const { mouse, keyboard } = player.page;
  await player.choose(ONE, 'A1');
  await player.cell(ONE, 'A2').hover();
  await mouse.down();
  await player.cell(ONE, 'E3').hover();
  await keyboard.press('Escape');
  await mouse.up();
  expect(await player.ships()).toBe('A1 A2 A3 A4 A5');
  await player.press('Undo');
  expect(await player.ships()).toBe('');
});

test('a second Enter lifts no curtain, fires no second shot and starts no rematch', async () => {
  const player = await placing('?rules=duel');
  const twice = async (target) => {
    await player.settled();
    await target.focus();
    // Both within one task, so that a busy machine cannot stretch the gap.
    await player.page.evaluate(async () => {
      for (const again of [false, true]) {
        const next = again && document.querySelector('main .primary:not(.fire)');
        const element = next || document.activeElement;
        if (element.matches('button')) element.click();
        else element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve));
      }
    });
  };
  await player.choose(ONE, 'A1');
  await twice(player.button('Ready'));
  expect(await player.page.getByRole('grid').count()).toBe(0);
  await player.press('Continue');
  await player.choose(TWO, 'C2');
  await player.press('Ready');
  await twice(player.cell(TWO, 'C2'));
  expect(await player.page.locator('[role=gridcell][aria-disabled]').count()).toBe(1);
  await player.fire('J1 C3 J2');
  await player.sees("Player 1's turn");
  await twice(player.cell(TWO, 'C4'));
  await player.sees('wins!');
  await player.settled();
  expect(await player.page.getByRole('dialog').textContent()).toContain('Player 1 wins!');
});

test('a pen aims, and then fires', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.settled();
  const session = await player.page.context().newCDPSession(player.page);
  const pen = {
    ...(await centreOf(player.cell(TWO, 'C2'))),
    button: 'left',
    clickCount: 1,
    pointerType: 'pen',
  };
  for (const label of ['C2, not fired at', 'C2, hit']) {
    for (const type of ['mousePressed', 'mouseReleased'])
      await session.send('Input.dispatchMouseEvent', { type, ...pen });
    await player.grid(TWO).getByLabel(label).waitFor();
  }
});

test('a dialog and a screen have the keyboard before they are first painted', async () => {
  const player = await visit('?rules=duel');
  await player.press('Friend');
  const focusAfter = async (name) => {
    await player.settled();
    return player.button(name).evaluate(async (button) => {
      button.click();
      await new Promise(requestAnimationFrame);
      return document.activeElement.closest('dialog, h2')?.tagName;
    });
  };
  await player.button('Ready').waitFor();
  expect([await focusAfter('Matches'), await focusAfter('Delete')]).toEqual(['H2', 'DIALOG']);
});

test('no button takes the focus away with it', async () => {
  const player = await visit('?rules=duel');
  const names =
    'Friend,Random,Rotate,Undo,Clear,Random,How it works,Close,Ready,Continue,Random,Ready,View fleet of Player 1,Back,Resign,Give up,Quit,Delete,Cancel,Delete,Delete match';
  for (const name of names.split(',')) {
    await player.settled();
    await player.button(name).press('Enter');
    await player.settled();
    expect([name, await player.page.evaluate(() => document.activeElement.tagName)]).not.toEqual([
      name,
      'BODY',
    ]);
  }
});

test('a salvo counts down on screen, and its hits are named on a board lettered in Cyrillic', async () => {
  const player = await visit('?rules=salvo');
  await player.pick('Cyrillic А–К');
  await player.press('Done', 'Friend');
  await player.choose(ONE, 'А1');
  await player.press('Random', 'Ready', 'Continue');
  await player.choose(TWO, 'Б1');
  await player.press('Random', 'Ready');
  await player.sees('5 shots left');
  await player.fire('Е1');
  await player.sees('4 shots left');
  await player.sees('fired at Е1: Carrier hit.');
  expect(await player.label(TWO, 'Е1')).toBe('Е1, hit, Carrier');
});

test('names that look like HTML stay text', async () => {
  const name = '<img src=x onerror=alert(1)><b>Ada';
  const player = await visit('?rules=duel');
  await player.pick(['Your name', name]);
  await player.press('Done');
  await player.setUpDuel();
  await player.press('How it works');
  await player.fire(WIN);
  await player.sees(`${name} wins!`);
  expect(await player.page.locator('main img, aside img, b').count()).toBe(0);
});

test('the computer has no curtains, answers by itself, and is remembered', async () => {
  const player = await visit('?rules=duel');
  await player.page.getByLabel('Hard').check();
  await player.press('Computer');
  await player.choose(ONE, 'A1');
  await player.page.reload();
  await player.press('Ready');
  await player.choose('Computer', 'E5');
  await player.sees('fired at E5');
  await player.page.reload();
  await player.sees('Computer fired at');
  expect(await player.label(ONE, 'A2')).toContain('Cruiser');
  expect(await player.grid('Computer').getByLabel('Cruiser').count()).toBe(0);
});

test('a 100×100 board scrolls, and its far corner can be fired at', async () => {
  const player = await visit();
  const { page } = player;
  await player.pick('Custom', ['Rows', '100'], ['Columns', '100']);
  for (const name of 'Done here Random Ready Continue Random Ready'.split(' ')) {
    await page.locator('main button', { hasText: name }).first().click();
  }
  await player.fire('CV100');
  await player.sees('Player 1 fired at CV100');
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test.each([
  ['touch', PHONE],
  ['mouse', {}],
  ['keyboard', {}],
])('a volley is marked, unmarked and fired by %s', async (hand, device) => {
  const player = await visit('?rules=volley', device);
  const { page } = player;
  await page.getByLabel('Easy').check();
  await player.press('Computer', 'Random', 'Ready');
  await player.settled();
  const mark = async (cells) => {
    for (const name of cells.split(' ')) {
      if (hand === 'keyboard') await player.cell('Computer', name).press('Enter');
      else await player.choose('Computer', name);
    }
  };
  const marked = () =>
    page
      .locator('[aria-selected]')
      .evaluateAll((all) => all.map(({ dataset }) => dataset.cell).join(' '));

  await mark('A1 B2 C3 B2');
  await player.sees('3 of 5 to mark');
  await player.button('Mark 3 more cells').click({ force: true });
  await mark('D4 E5 F6 G7');
  await player.sees('Every shot is aimed');
  expect([await marked(), await page.locator('.aim').count()]).toEqual(['A1 C3 D4 E5 F6', 5]);
  if (hand === 'keyboard') await player.button('Fire 5 shots').press('Enter');
  else await player.press('Fire 5 shots');
  await player.sees('You fired 5 shots');
  await player.sees(/Computer fired \d shots/);
  expect(await marked()).toBe('');
});
