import { expect, test } from '@jest/globals';
import { PHONE, useBrowser } from '../support/browser.js';
import { battle, duel, fireAll } from '../support/moves.js';

const visit = useBrowser();
const script = (work) => ({ before: (page) => page.addInitScript(work) });

test('with two people, a shot is seen on the large grid before the grids swap, unless a tap cuts that short', async () => {
  const player = await visit('', { ...PHONE, hasOwnClock: true });
  const large = () => player.page.locator('.large [role=grid]').getAttribute('aria-label');
  await player.page.clock.install();
  await player.open(duel().save());
  await player.page.locator('.target').waitFor();
  await player.settled();
  await player.page.clock.pauseAt(Date.now() + 60_000);
  await player.fire('A1');
  await player.page.clock.runFor(500);
  expect([
    await large(),
    await player.page.locator('.large .last-shot').count(),
    await player.page.locator('h2').textContent(),
  ]).toEqual(["Player 2's waters", 1, 'Player 1 hits!']);
  expect(
    await player.page
      .locator('.large .callout')
      .evaluate((callout) => [
        callout.textContent,
        getComputedStyle(callout).opacity,
        document.getAnimations().length,
      ]),
  ).toEqual(['Hit!', '1', 0]);
  await player.cell('Player 2', 'E5').tap();
  expect([await large(), await player.page.locator('.aim').count()]).toEqual([
    "Player 1's waters",
    0,
  ]);
  await player.seesTitle("Player 2's turn · Battleship");
});

test('every shot of the last turn is marked, and Details has the rules and all the shots', async () => {
  const player = await visit('', PHONE);
  await player.open(fireAll(battle({ rules: 'salvo' }), 'J1 J2 J3 J4 J5 A1 B2 I1 I2 J9').save());
  await player.press('Details');
  expect(await player.page.locator('.p1 .last-shot').count()).toBe(5);
  expect(await player.page.getByRole('dialog').innerText()).toMatch(
    /Salvo rules.*named hits.*Carrier \(5\).*J9: miss.*I2: Destroyer sunk.*J1: miss/s,
  );
});

test("on a small phone, each shot of the computer's salvo can be read", async () => {
  const player = await visit('', PHONE);
  const game = fireAll(battle({ rules: 'salvo' }), 'J1 J2 J3 J4 J5 A1 B2 I1 I2 J9');
  await player.open(JSON.stringify({ ...JSON.parse(game.save()), meta: { computer: 'easy' } }));
  await player.sees('Your turn');
  const shots = player.page.locator('.incoming li');
  expect((await shots.allTextContents()).join(', ')).toBe(
    'A1 Carrier hit, B2 miss, I1 Destroyer hit, I2 Destroyer sunk, J9 miss',
  );
  const [last, fire] = [
    await shots.last().boundingBox(),
    await player.page.locator('.fire').boundingBox(),
  ];
  expect(last.y + last.height).toBeLessThanOrEqual(fire.y);
});

test("on 26×26 each player's grid comes back where they left it, even from behind a curtain", async () => {
  const player = await visit('', PHONE);
  await player.open(battle({ rules: { rows: 26, columns: 26 } }).save());
  const frame = player.page.locator('.target .board-scroll');
  const place = () => frame.evaluate(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  await frame.evaluate((element) => element.scrollTo(150, 200));
  await player.fire('P14');
  await player.sees("Player 2's turn");
  expect(await place()).toEqual([0, 0]);
  await player.fire('A1');
  await player.sees("Player 1's turn");
  expect(await place()).toEqual([150, 200]);
  await player.press('View fleet of Player 1', 'Back');
  expect(await place()).toEqual([150, 200]);
});

test('each outcome, the turn and the end have sounds, and the switch is remembered', async () => {
  const player = await visit(
    '',
    script(() => {
      const { start } = OscillatorNode.prototype;
      window.notes = [];
      OscillatorNode.prototype.start = function (time) {
        window.notes.push(this.type);
        start.call(this, time);
      };
    }),
  );
  const notes = () => player.page.evaluate(() => window.notes.splice(0).join(' '));
  await player.open(fireAll(duel(), 'A1 J1').save());
  await player.fire('A2 J2 A3');
  await player.sees('wins!');
  expect(await notes()).toBe(
    'sawtooth triangle triangle sine triangle triangle sawtooth square triangle triangle triangle triangle',
  );

  await player.press('Details');
  await player.page.getByRole('switch').uncheck();
  await player.page.reload();
  await player.press('Rematch', 'Resign', 'Give up', 'Details');
  expect([await notes(), await player.page.getByRole('switch').isChecked()]).toEqual(['', false]);
  await player.press('Done', 'Matches');
  await player.page.getByRole('switch').check();
  expect(await notes()).toBe('sawtooth');
});

/** Does what a browser's translation does: each text node gives way to `<font>` elements. */
function translate() {
  const visit = () => {
    const texts = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (texts.nextNode()) nodes.push(texts.currentNode);
    for (const node of nodes) {
      if (
        !node.parentElement.closest('#root') ||
        !node.parentElement.translate ||
        node.parentElement.closest('font, svg')
      )
        continue;
      const font = document.createElement('font');
      font.textContent = node.data.toUpperCase();
      node.replaceWith(font);
    }
  };
  new MutationObserver(visit).observe(document, {
    childList: true,
    subtree: true,
    characterData: true,
  });
}

test('a translated page says all that an untranslated one does, with names and cells left as they are', async () => {
  const [plain, translated] = [await visit(), await visit('', script(translate))];
  const click = (text) => (page) =>
    page
      .locator('button:visible', { hasText: new RegExp(`^${text}`, 'i') })
      .last()
      .click();
  const cell = (name) => (page) =>
    page.locator(`:is(.slipway, .target) [data-cell=${name}]`).click();
  const choose = (value) => (page) => page.locator(`[value=${value}]`).first().check();
  const steps = [
    choose('easy'),
    click('Rules and names'),
    choose('custom'),
    choose('duel'),
    (page) => page.getByPlaceholder('Player 1').fill('Hope'),
    click('Done'),
    click('Play a friend'),
    click('How it works'),
    cell('A1'),
    cell('A2'),
    click('Rotate'),
    click('Ready'),
    click('Continue'),
    cell('C2'),
    click('Ready'),
    cell('C2'),
    cell('J1'),
    click('Resign'),
    click('Player 2 resigns'),
    click('Play on'),
    cell('C3'),
    cell('J2'),
    cell('C4'),
    click('‹'),
    click('Details'),
    click('Done'),
    click('Rematch'),
    click('Matches'),
    click('Delete'),
    click('Cancel'),
  ];
  const heard = [];
  for (const step of steps) {
    const texts = await Promise.all(
      [plain, translated].map(async ({ page, settled }) => {
        await step(page);
        await page.locator('.landing, .in-flight').waitFor({ state: 'detached' });
        await settled();
        return (await page.locator('#root').textContent()).replace(/\d+:\d\d/g, '');
      }),
    );
    expect(texts[1].toUpperCase()).toBe(texts[0].toUpperCase());
    heard.push(texts[1]);
  }
  expect(heard.join()).toContain('Hope FIRED AT C2: HIT.');
}, 120_000);

test('an error in drawing leaves a way on, and the match with it', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.settled();
  await player.page.evaluate(() => {
    const { findLastIndex } = Array.prototype;
    window.mend = () => Object.assign(Array.prototype, { findLastIndex });
    Array.prototype.findLastIndex = undefined;
  });
  await player.press('Details');
  await player.sees('could not be drawn');
  await player.page.evaluate(() => window.mend());
  await player.press('Try again');
  await player.sees("Player 1's turn");
});

test('Back leads from a match to the list, even after a reload, and Forward returns', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.page.reload();
  await player.sees("Player 1's turn");
  await player.page.goBack();
  await player.sees('Your matches');
  await player.page.goForward();
  await player.press('Matches', 'Continue', 'Matches', 'Continue');
  await player.page.goBack();
  await player.sees('Your matches');
  await player.page.goBack();
  expect(player.page.url()).toBe('about:blank');
});

test('the list tells matches apart, and a rematch leaves the finished one its date', async () => {
  const player = await visit('?rules=house');
  const labels = () =>
    player.page
      .locator('.matches .label')
      .evaluateAll((all) =>
        all.map(({ children }) => [...children].map(({ textContent }) => textContent).join(' | ')),
      );
  const setDate = (date) =>
    player.page.evaluate((text) => (Date.now = () => Date.parse(text)), date);
  await setDate('2030-01-05T10:00');
  await player.page.getByLabel('Expert').check();
  await player.press('Computer', 'Resign', 'Give up');
  await setDate('2030-01-09T10:00');
  await player.press('Rematch', 'Random', 'Ready', 'Matches');
  expect(await labels()).toEqual([
    expect.stringMatching(
      /^You against Computer \(Expert\), score 0–1 \| Your turn \| House · 0 shots · Jan 9/,
    ),
    expect.stringMatching(
      /^Match 1, score 0–1 \| Computer won, you resigned \| House · 0 shots · Jan 5/,
    ),
  ]);
  await player.page.getByText('1 earlier match').click();
  await player.press('Replay', 'Rematch', 'Go to the latest');
  await player.sees('Score: Player 1 0, Computer 1');
  await player.seesTitle('Your turn · against Computer · Battleship');
});

test('a win and a defeat look different, and both lead on to Rematch and Review', async () => {
  const player = await visit('', { ...PHONE, viewport: { width: 390, height: 844 } });
  const seen = [];
  for (const cells of ['A1 J1 A2 J2 A3', 'J1 A1 J2 A2 J3 A3']) {
    const record = JSON.parse(fireAll(duel(), cells).save());
    await player.open(JSON.stringify({ ...record, meta: { computer: 'easy' } }));
    seen.push(
      [
        await player.page.locator('.motto').innerText(),
        await player.page.locator('.confetti').count(),
        ...(await player.page.locator('.banner button').allInnerTexts()),
      ].join(),
    );
    await player.press('Quit');
  }
  expect(seen).toEqual([
    'VICTORY,1,Rematch,Try Medium,Review,Quit',
    'DEFEAT,0,Rematch,Review,Quit',
  ]);
});

test('Esc leaves the question of resigning, which the other player can take up', async () => {
  const player = await visit();
  await player.open(duel().save());
  await player.press('Resign');
  await player.settled();
  await player.page.keyboard.press('Escape');
  await player.sees("Player 1's turn");
  await player.press('Resign', 'Player 2 resigns instead', 'Player 2 gives up');
  await player.sees('Player 2 resigned.');
});

test('typed custom rules outlast a look at a preset, and in high contrast the choice stands out', async () => {
  const { page, pick } = await visit('', { forcedColors: 'active' });
  await pick('Russian', 'Custom', ['Rows', '12'], 'Duel', 'Custom');
  expect([
    await page.getByLabel('Rows').inputValue(),
    await page.getByLabel('Ship lengths').inputValue(),
  ]).toEqual(['12', '4, 3, 3, 2, 2, 2, 1, 1, 1, 1']);

  const fills = await page
    .locator('.preset label')
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
  expect(fills.filter((fill) => fill === fills.at(-1))).toHaveLength(1);
});

test('two long names that begin alike are shortened where they are alike', async () => {
  const names = {
    p1: 'Maximilian Alexander Featherstone Senior',
    p2: 'Maximilian Alexander Featherstone Junior',
  };
  const player = await visit('', PHONE);
  await player.open(duel({ names }).save());
  await player.press('Resign');
  await player.sees('resigns instead');
  const ends = await player.page.locator('.curtain .name > :last-child').evaluateAll((all) =>
    all.map((end) => {
      const isWhole =
        end.getBoundingClientRect().right <= end.parentElement.getBoundingClientRect().right + 1;
      return isWhole && end.scrollWidth <= end.clientWidth + 1 && end.textContent;
    }),
  );
  expect(ends).toEqual(['Senior', 'Junior', 'Senior', 'Junior']);
});
