import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { useBrowser } from '../support/browser.js';
import { across, battle, down, fireAll, valueOf } from '../support/moves.js';

const visit = useBrowser();

const stored = ({ page }) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':match:')).length);
const listed = ({ page }) => page.locator('.matches .label p').allInnerTexts();

test('the page is the same wherever the hidden ships lie, and whichever one was hit', async () => {
  const pages = [];
  for (const fleet of [
    [across('Cruiser', 'E5'), down('Destroyer', 'A1')],
    [down('Cruiser', 'H9'), down('Destroyer', 'D5')],
  ]) {
    const game = new Game({ rules: { fleet: [3, 2] } });
    for (const owner of ['p1', 'p2']) valueOf(game.placeFleet(owner, fleet));
    const player = await visit();
    await player.open(fireAll(game, 'J1 J1').save());
    await player.press('How it works');
    await player.fire('E5');
    await player.sees("Player 2's turn");
    await player.settled();
    pages.push(await player.page.locator('#root').innerHTML());
  }
  expect(pages[0]).toBe(pages[1]);
});

test('under silent sinking the page and its panel are the same, whether or not a hit has sunk a ship', async () => {
  const pages = [];
  for (const boat of ['E5', 'J9']) {
    const game = new Game({ rules: { fleet: [3, 1], sinking: 'silent' } });
    const fleet = [across('Cruiser', boat === 'E5' ? 'A1' : 'E5'), across('Patrol Boat', boat)];
    for (const owner of ['p1', 'p2']) valueOf(game.placeFleet(owner, fleet));
    const player = await visit();
    await player.open(game.save());
    await player.press('How it works');
    await player.fire('E5');
    await player.sees("Player 2's turn");
    await player.settled();
    pages.push(await player.page.locator('#root').innerHTML());
  }
  expect([pages[0] === pages[1], pages[0].includes('E5, hit')]).toEqual([true, true]);
});

test('a reload while placing or peeking loses nothing and shows nothing', async () => {
  const player = await visit();
  await player.press('Friend');
  await player.choose('Player 1', 'B2');
  await player.page.reload();
  await player.sees('Pass the device to Player 1');
  expect(await player.ships()).toBe('');
  await player.press('Continue');
  expect(await player.ships()).toBe('B2 B3 B4 B5 B6');

  await player.press('Random', 'Ready', 'Continue', 'Random', 'Ready');
  await player.fire('B2');
  await player.press('View fleet of Player 1', 'Continue');
  await player.page.reload();
  await player.sees("Player 2's turn");
  expect(await player.ships()).toBe('');
  expect(await player.label('Player 2', 'B2')).toMatch(/hit|miss/);
});

test('a reload keeps the cells that are marked for a volley', async () => {
  const player = await visit();
  await player.open(battle({ rules: 'volley' }).save());
  for (const cell of ['B2', 'C3']) await player.choose('Player 2', cell);
  await player.page.reload();
  await player.button('Mark 3 more cells').waitFor();
  expect(await player.page.locator('.aim').count()).toBe(2);
});

test('a tab pauses when another plays on, and can take the match back', async () => {
  const first = await visit('?rules=duel');
  await first.setUpDuel();
  const second = await visit('', { context: first.page.context() });
  await second.fire('C2');
  await first.sees('moved to another tab');
  await first.press('Continue here');
  await first.sees("Player 2's turn");
  expect(await first.label('Player 2', 'C2')).toBe('C2, hit');
});

test("a tab that missed the news still does not overwrite the other's match", async () => {
  const before = (page) =>
    page.addInitScript(() =>
      addEventListener('storage', (event) => event.stopImmediatePropagation()),
    );
  const deaf = await visit('?rules=duel', { before });
  await deaf.setUpDuel();
  const other = await visit('', { context: deaf.page.context() });
  await other.fire('C2');
  await deaf.page.waitForFunction(() =>
    Object.values(localStorage).some((text) => text.includes('"shots":1')),
  );
  await deaf.fire('J9');
  await deaf.sees('Both tabs moved at once');
  expect(await stored(deaf)).toBe(2);
  await deaf.press('Continue here');
  expect([await deaf.label('Player 2', 'C2'), await deaf.label('Player 2', 'J9')]).toEqual([
    'C2, hit',
    'J9, not fired at',
  ]);
});

test('damaged storage is reported and kept, and a new match works', async () => {
  const player = await visit('?rules=duel');
  await player.page.evaluate(() => localStorage.setItem('battleship:/', '{"format": 1, "rul'));
  await player.page.reload();
  await player.sees('cut short');
  await player.setUpDuel();
  await player.sees("Player 1's turn");
  expect(await player.page.evaluate(() => localStorage.getItem('battleship:/:damaged'))).toContain(
    '"rul',
  );
});

test('without storage there is a message, and the game works', async () => {
  const block = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new Error('denied');
      },
    });
  const player = await visit('?rules=duel', { before: (page) => page.addInitScript(block) });
  await player.setUpDuel();
  await player.fire('C2');
  expect(await player.page.getByRole('alert').innerText()).toContain('not storing the match');
});

test('a download is a record, which opens again; a damaged one is refused with the cause', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.fire('C2');
  const [download] = await Promise.all([
    player.page.waitForEvent('download'),
    player.press('Details', 'Download'),
  ]);
  expect(download.suggestedFilename()).toMatch(
    /^battleship-Player-1-vs-Player-2-\d{4}-\d\d-\d\d-[\da-f]{6}-1\.json$/,
  );
  const text = readFileSync(await download.path(), 'utf8');
  expect(JSON.parse(text)).toEqual({
    ...JSON.parse(valueOf(Game.load(text)).save()),
    meta: { series: expect.any(String) },
  });

  const other = await visit();
  await other.open(text.replace('"format": 3', '"format": 9'));
  await other.sees('match.json cannot be opened. The record has format 9');
  expect(await stored(other)).toBe(0);
  await other.open(text);
  await other.sees("Player 2's turn");
});

test.each(['format-1.json', 'format-1-sitting.json'])(
  'what the first release stored opens straight into its match: %s',
  async (name) => {
    const record = readFileSync(`test/fixtures/${name}`, 'utf8');
    const player = await visit();
    await player.page.evaluate((text) => localStorage.setItem('battleship:/', text), record);
    for (let twice = 0; twice < 2; twice++) {
      await player.page.reload();
      await player.sees(/Bo's turn|Place your fleet/);
    }
    const [download] = await Promise.all([
      player.page.waitForEvent('download'),
      player.press('Details', 'Download'),
    ]);
    expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({
      ...JSON.parse(record),
      format: 3,
    });
    expect(await stored(player)).toBe(1);
  },
);

test('a rematch and a new match leave the others in the list, to replay, continue or delete', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.fire('C2 J10 C3 A1 C4');
  await player.press('Rematch', 'Matches');
  await player.page.reload();
  await player.press('Friend', 'Random', 'Matches');
  await player.page.getByText('1 earlier match').click();
  await player.press('Replay');
  await player.sees('Player 1 wins!');
  await player.press('Quit');
  await player.page.getByText('1 earlier match').click();
  expect(await listed(player)).toEqual(['Placing', 'Placing', 'Player 1 won']);

  await player.button('Delete').first().click();
  await player.page.keyboard.press('Escape');
  await player.button('Delete').first().click();
  await player.press('Delete match');
  expect([(await listed(player)).length, await stored(player)]).toEqual([2, 2]);
});

test('what 2.0.0 stored opens at the seat, with each match listed once', async () => {
  const texts = readFileSync('test/fixtures/storage-2.0.0.json', 'utf8');
  const player = await visit();
  await player.page.evaluate(
    (all) => Object.assign(localStorage, all, sessionStorage.clear()),
    JSON.parse(texts.replaceAll('http://127.0.0.1:4173/', visit.server.url)),
  );
  await player.page.reload();
  await player.sees('Your shot did not count. The server no longer has this match');
  await player.press('Matches');
  expect([(await listed(player)).length, await stored(player)]).toEqual([9, 9]);
});

test("a series' score stays true, whatever another tab writes", async () => {
  const player = await visit('?rules=duel');
  await player.press('Computer', 'Resign', 'Give up');
  for (let more = 0; more < 2; more++) await player.press('Rematch', 'Resign', 'Give up');
  const other = await visit('', { context: player.page.context() });
  await other.press('Matches', 'Friend', 'Random');
  await player.press('Rematch', 'Resign', 'Give up');
  await player.sees('Score: You 0, Computer 4.');
});

test('two series whose first matches are alike in every move are both kept', async () => {
  const player = await visit('?rules=duel');
  for (let twice = 0; twice < 2; twice++)
    await player.press('Friend', 'Resign', 'Give up', 'Rematch', 'Matches');
  expect(await stored(player)).toBe(4);
});

test("another tab's deletion closes the same question, and is told to the tab that was playing", async () => {
  const playing = await visit('?rules=duel');
  await playing.setUpDuel();
  const context = playing.page.context();
  const tabs = [await visit('', { context }), await visit('', { context })];
  for (const tab of tabs) await tab.press('Matches', 'Delete');
  await tabs[0].press('Delete match');
  await tabs[1].page.getByRole('dialog').waitFor({ state: 'detached' });

  await playing.sees('deleted in another tab');
  await playing.press('Continue here');
  await playing.sees("Player 1's turn");
  await tabs[1].button('Continue').waitFor();
});

test('full storage is reported for as long as it lasts, and the match is kept meanwhile', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.page.evaluate(() => {
    // Leaving the match would otherwise free these few bytes.
    localStorage.setItem('battleship:/:open', '');
    for (let size = 2 ** 23, key = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler${key++}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await player.fire('C2 J10 C3');
  await player.button('Download a copy').waitFor();
  await player.press('Matches');
  await player.sees('not storing the match');
  await player.press('Continue');
  await player.sees('fired at C3');

  await player.page.evaluate(() =>
    Object.keys(localStorage).forEach((key) => /^filler/.test(key) && localStorage.removeItem(key)),
  );
  await player.page.getByRole('alert').waitFor({ state: 'detached' });
  await player.page.reload();
  await player.sees('fired at C3');
});

test('the level, the rules and the names are remembered, and rules in the address do not replace them', async () => {
  const { page, pick, press } = await visit();
  const chosen = async () => {
    await pick();
    return [
      await page.getByLabel('Your name').inputValue(),
      ...(await page.locator(':checked').evaluateAll((all) => all.map(({ value }) => value))),
    ].join();
  };
  await page.getByLabel('Expert').check();
  await pick('Salvo');
  await page.goto(`${visit.server.url}?rules=duel`);
  await pick(['Your name', 'Ada']);
  expect(await chosen()).toBe('Ada,expert,duel,rowLetters');
  await press('Done', 'Computer', 'Matches');
  await page.goto(visit.server.url);
  expect(await chosen()).toBe('Ada,expert,salvo,rowLetters');
});

test('a name from one tab and a level from another are both remembered', async () => {
  const first = await visit();
  const second = await visit('', { context: first.page.context() });
  await first.pick(['Your name', 'Ada']);
  await second.page.waitForFunction(() => localStorage.getItem('battleship:/:choices'));
  await second.page.getByLabel('Expert').check();
  await second.press('Computer', 'Resign');
  await second.sees('Ada, resign?');
  await second.press('Matches');
  await second.sees('You against Computer (Expert)');
});

test('choices that were stored with a friend as the opponent keep their names and rules', async () => {
  const { page, press, sees } = await visit();
  const choices = readFileSync('test/fixtures/choices.json', 'utf8');
  await page.evaluate((text) => localStorage.setItem('battleship:/:choices', text), choices);
  await page.reload();
  await press('Friend', 'Matches');
  for (const text of ['Ada against Bo', 'Russian ·']) await sees(text);
});

test('a match too large to store does not keep a small one from being saved', async () => {
  const player = await visit('?rules=duel');
  await player.setUpDuel();
  await player.press('Matches');
  await player.page.evaluate(() => localStorage.setItem('filler', 'x'.repeat(4_700_000)));
  await player.open(
    JSON.stringify({ ...JSON.parse(new Game().save()), meta: { note: 'x'.repeat(900_000) } }),
  );
  await player.sees('not storing the match');
  await player.press('Matches');
  await player.button('Continue').last().click();
  await player.fire('C2');
  await player.page.reload();
  await player.sees('fired at C2: hit');
});

test('the browser is asked only once to keep the storage', async () => {
  const count = () => {
    navigator.storage.persist = async () =>
      (sessionStorage.asked = `${sessionStorage.asked ?? ''}+`);
  };
  const player = await visit('', { before: (page) => page.addInitScript(count) });
  for (let twice = 0; twice < 2; twice++) {
    await player.press('Friend', 'Matches');
    await player.page.reload();
  }
  expect([await stored(player), await player.page.evaluate('sessionStorage.asked')]).toEqual([
    2,
    '+',
  ]);
});
