import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { useBrowser } from '../support/browser.js';
import { across, down, fireAll, valueOf } from '../support/moves.js';

const visit = useBrowser();

const open = ({ page }, text) =>
  page
    .locator('[type=file]')
    .setInputFiles({ name: 'match.json', mimeType: 'application/json', buffer: Buffer.from(text) });

test('the page is the same wherever the hidden ships lie, and whichever one was hit', async () => {
  const pages = [];
  for (const fleet of [
    [across('Cruiser', 'E5'), down('Destroyer', 'A1')],
    [down('Cruiser', 'H9'), down('Destroyer', 'D5')],
  ]) {
    const game = new Game({ rules: { fleet: [3, 2] } });
    for (const owner of ['p1', 'p2']) valueOf(game.placeFleet(owner, fleet));
    const player = await visit();
    await open(player, fireAll(game, 'J1 J1').save());
    await player.press('Statechart');
    await player.fire('E5');
    await player.sees('fired at E5: hit');
    pages.push(await player.page.content());
  }
  expect(pages[0]).toBe(pages[1]);
});

test('a reload while placing or peeking loses nothing and shows nothing', async () => {
  const player = await visit();
  await player.press('Start');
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

test('a tab pauses when another plays on, and can take the match back', async () => {
  const first = await visit('?rules=duel');
  await first.setUpDuel();
  const second = await visit('', { context: first.page.context() });
  await second.fire('C2');
  await first.sees('moved to another tab');
  await first.press('Continue here');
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
  await deaf.page.waitForFunction(
    () => JSON.parse(Object.values(localStorage)[0]).shots.length === 1,
  );
  await deaf.fire('J9');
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
    player.press('Download'),
  ]);
  const text = readFileSync(await download.path(), 'utf8');
  expect(valueOf(Game.load(text)).save()).toBe(text);

  const other = await visit();
  await open(other, text.replace('"format": 1', '"format": 9'));
  await other.sees('format 9');
  await open(other, text);
  await other.sees("Player 2's turn");
});
