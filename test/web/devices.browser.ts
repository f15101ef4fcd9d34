import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { LAN_HOST, PHONE, useBrowser } from '../support/browser.js';
import { lines, useCommand } from '../support/command.js';

const visit = useBrowser();
const { start, path } = useCommand();

const seatLink = (match, player) => `#match=${match.id}&seat=${match.tokens[player]}`;

async function host(address, device) {
  const player = await visit(`${address}?rules=duel`, device);
  await player.press('Invite');
  await player.page.getByLabel('Your name').fill('Ada');
  await player.press('Make the link', 'Copy link');
  await player.sees('Copied.');
  return { ...player, link: await player.page.getByLabel('Invitation link').inputValue() };
}

test('two browsers play over plain HTTP, through a reload and a restart, while a third watches', async () => {
  const ada = await host(visit.server.url.replace('127.0.0.1', LAN_HOST));
  expect(await ada.page.evaluate(() => [isSecureContext, typeof crypto.randomUUID])).toEqual([
    false,
    'undefined',
  ]);
  const bo = await visit(ada.link, PHONE);
  await bo.sees('Duel: one ship of 3. Board 10×10, ships may touch, turns alternate.');
  await bo.page.getByLabel('Your name').fill('ADA');
  await bo.press('Join');
  await bo.sees('Both players are called Ada');
  await bo.page.getByLabel('Your name').fill('<b>Bo');
  await bo.press('Join');
  await ada.sees('<b>Bo is connected.');

  await Promise.all([ada.choose('Ada', 'A1'), bo.choose('Bo', 'C2')]);
  await bo.page.reload();
  await Promise.all([ada.press('Ready'), bo.press('Ready')]);
  await ada.fire('C2');
  await bo.sees('Ada fired at C2: hit.');
  await ada.seesTitle("<b>Bo's turn · Battleship");
  await bo.seesTitle('Your turn · against Ada · Battleship');
  const watcher = await visit(ada.link);
  await watcher.sees('You are watching.');
  expect([await ada.ships(), await bo.ships(), await watcher.ships(), bo.page.url()]).toEqual([
    'A1 A2 A3',
    'C3 C4',
    '',
    expect.not.stringContaining('#'),
  ]);

  await visit.server.kill();
  await ada.sees('Reconnecting');
  await bo.fire('J10');
  await bo.sees('will be sent when the connection is back');
  expect(await bo.page.locator('.in-flight .aim').count()).toBe(1);
  await bo.page.goto('about:blank');
  await visit.server.start();
  await bo.page.goto(ada.link.replace(/#.*/, ''));
  await ada.sees('Bo fired at J10');
  await ada.fire('C3');
  await bo.fire('A1');
  await ada.fire('C4');
  await ada.sees('You win!');
  for (const player of [bo, watcher]) await player.sees('Ada wins!');

  expect(await watcher.page.getByRole('button', { name: /Resign|Rematch/ }).count()).toBe(0);
  await bo.press('Rematch');
  await ada.sees('Bo asks for a rematch.');
  await ada.seesTitle('<b>Bo asks for a rematch · Battleship');
  await bo.press('Matches');
  await ada.sees('Bo asked for a rematch.');
  await ada.press('Accept rematch');
  await bo.page.evaluate(() => dispatchEvent(new Event('online')));
  await bo.press('Continue');
  await bo.sees('Place your fleet');
  await bo.press('Matches');
  await ada.sees('Bo is not connected.');
  expect(await bo.page.locator('.label p').allTextContents()).toEqual([
    'Place your fleet',
    'Ada won',
  ]);
  await bo.page.getByText('1 earlier match').click();
  await bo.press('Replay');
  await bo.sees('Ada wins!');
  expect(await bo.button('Rematch').count()).toBe(0);
  await bo.press('Latest match', 'Resign', 'Give up');
  for (const line of ['Bo resigned.', 'Score: You 2, <b>Bo 0.']) await ada.sees(line);
}, 120_000);

test('the list follows a slow match, sends a move that was made offline, and says when it cannot', async () => {
  const match = await visit.server.duel();
  const ada = await visit(seatLink(match, 'p1'), PHONE);
  await ada.press('Matches', 'Computer', 'Matches');
  const rows = () => ada.page.locator('.label p').allTextContents();
  expect(await rows()).toEqual(['Your turn', 'Place your fleet']);

  await ada.press(/^Continue: Your turn/);
  await ada.page.locator('.target').waitFor();
  await ada.page.context().setOffline(true);
  await ada.fire('A1');
  await ada.press('Matches');
  for (const text of ['Your shot is yet to be sent', 'cannot be reached']) await ada.sees(text);
  await ada.page.context().setOffline(false);
  await ada.sees("Bo's turn");
  expect(await rows()).toEqual(['Place your fleet', "Bo's turn"]);

  await match.fire('p2', 'A1');
  await ada.page.reload();
  await ada.sees('2 shots');
  await ada.seesTitle('(1) Your move · Battleship');
  expect(await rows()).toEqual(['Your turn', 'Place your fleet']);
});

test('any screen counts the other matches that wait, and one press leads to the next', async () => {
  const badge = () => (navigator.setAppBadge = async (count) => (window.badge = count));
  const matches = [await visit.server.duel(), await visit.server.duel(), await visit.server.duel()];
  const ada = await visit('', { ...PHONE, before: (page) => page.addInitScript(badge) });
  for (const match of matches) {
    await ada.page.goto(visit.server.url + seatLink(match, 'p1'));
    await ada.page.waitForFunction(() => location.hash === '');
  }
  const counts = () =>
    ada.page.evaluate(() => [
      document.querySelector('.toolbar .count')?.textContent,
      /<text.*>(\d)</.exec(decodeURIComponent(document.querySelector('[rel=icon]').href))?.[1],
      window.badge,
    ]);
  await ada.seesTitle('(2) Your turn · against Bo · Battleship');
  expect(await counts()).toEqual(['2', '2', 2]);
  for (let left = 2; left > 0; left--) {
    await ada.fire('B1');
    await ada.press('Next match');
  }
  await ada.seesTitle('Your turn · against Bo · Battleship');
  expect(await counts()).toEqual([undefined, undefined, 0]);

  await ada.press('Matches', 'Computer');
  await matches[2].fire('p2', 'B1');
  await ada.page.evaluate(() => dispatchEvent(new Event('online')));
  await ada.seesTitle('(2) Place your fleet · against Computer · Battleship');
});

test('an invitation is withdrawn from its match or from the list, and its link then says so', async () => {
  const [first, second] = [await host(''), await host('')];
  await first.press('Done', 'Withdraw', 'Withdraw it');
  await first.sees('nobody has lost');
  await first.press('Done');
  await first.sees('The invitation was withdrawn');
  expect(await first.page.getByRole('button', { name: /^Continue/ }).count()).toBe(0);
  await second.press('Done', 'Matches', 'Delete', 'Withdraw and delete');
  await second.page.locator('.matches').waitFor({ state: 'detached' });
  for (const { link } of [first, second])
    await (await visit(link)).sees('Ada called this match off');
});

test('a link to no match offers no other game, and is tried again by a reload', async () => {
  const player = await visit(`#match=${'a'.repeat(24)}`);
  await player.sees('Ask whoever sent the link');
  await player.page.reload();
  await player.sees('Ask whoever sent the link');
  expect(await player.page.locator('main button').allInnerTexts()).toEqual(['Leave']);
  await player.press('Leave');
  await player.button('Computer').waitFor();
  expect(player.page.url()).toBe(visit.server.url);
});

test('a link that is opened without a connection says so in plain words, and can be tried again', async () => {
  const match = await visit.server.duel();
  const before = (page) => page.route('**/api/**', (route) => route.abort());
  const ada = await visit(seatLink(match, 'p1'), { before });
  await ada.sees('Check your connection');
  await ada.page.unrouteAll();
  await ada.press('Try again');
  await ada.sees('Your turn');
});

test("a link can be handed to the phone's own sheet for sending", async () => {
  const sheet = () => (navigator.share = async ({ url }) => (window.sent = url));
  const ada = await host('', { ...PHONE, before: (page) => page.addInitScript(sheet) });
  await ada.press('Send');
  expect(await ada.page.evaluate('sent')).toBe(ada.link);
});

test('a terminal plays a browser', async () => {
  const ada = await host('');
  const bo = start(`join ${ada.link} --name Bo`);
  bo.child.stdin.end(lines('C2 h; J10; A1'));
  await ada.choose('Ada', 'A1');
  await ada.press('Ready');
  await ada.fire('C2');
  for (const [heard, next] of [
    ['J10', 'C3'],
    ['A1', 'C4'],
  ]) {
    await ada.sees(`Bo fired at ${heard}`);
    await ada.fire(next);
  }
  await ada.sees('You win!');
  expect([await bo.exit, bo.output.stdout]).toEqual([0, expect.stringContaining('Ada wins!')]);
});

test('a tab that watches goes on watching, and leaves alone the seat that another tab takes', async () => {
  const ada = await host('');
  const watching = await visit(ada.link.replace(/&.*/, ''));
  await watching.sees('You are watching.');
  const seated = await visit(ada.link, { context: watching.page.context() });
  await seated.press('Join');
  await seated.sees('place your fleet');
  await seated.page.close();
  await ada.press('Random', 'Ready');
  await watching.page.getByText('Waiting for Player 2', { exact: true }).waitFor();
  await watching.page.reload();
  await watching.sees('You are watching.');
  await watching.page.goto(ada.link);
  await watching.sees('Place your fleet');
});

test.each([
  ["the watchers' link", (match) => `#match=${match.id}`],
  ['the seat', (match) => seatLink(match, 'p1')],
])('with %s in a second window, each match of a series is listed once', async (_, linkTo) => {
  const match = await visit.server.duel();
  const ada = await visit(seatLink(match, 'p1'));
  await ada.sees('Your turn');
  const second = await visit(linkTo(match), { context: ada.page.context() });
  for (let played = 0; played < 5; played++) {
    await match.move('p2', { type: 'resign' });
    await second.sees('Bo resigned.');
    await match.move('p2', { type: 'rematch' });
    await ada.press('Accept rematch');
    await ada.sees('Place your fleet');
  }
  const later = await visit('', { context: ada.page.context() });
  await later.sees('Place your fleet');
  await later.press('Matches');
  expect(await later.page.locator('.label p').allTextContents()).toEqual([
    'Place your fleet',
    ...Array(5).fill('You won, Bo resigned'),
  ]);
});

test('a resignation that was made offline does not end the rematch', async () => {
  const match = await visit.server.duel();
  const ada = await visit(seatLink(match, 'p1'));
  await ada.sees('Your turn');
  await ada.page.context().setOffline(true);
  await ada.press('Resign', 'Give up');
  await match.move('p1', { type: 'resign' });
  for (const player of ['p1', 'p2']) await match.move(player, { type: 'rematch' });
  await ada.page.context().setOffline(false);
  await ada.sees('Your resignation did not count. Its match had already ended.');
  await ada.sees('Place your fleet');
  expect((await match.state()).view.phase).toBe('setup');
});

test('a refusal and a place in the replay end with their match', async () => {
  const match = await visit.server.duel();
  const ada = await visit(seatLink(match, 'p1'));
  const rematch = () =>
    Promise.all(['p1', 'p2'].map((player) => match.move(player, { type: 'rematch' })));
  await ada.fire('B5');
  await ada.sees("Bo's turn");
  await match.fire('p2', 'B5');
  await ada.seesTitle('Your turn · against Bo · Battleship');
  await ada.settled();
  await ada.cell('Bo', 'B5').click({ force: true });
  await ada.sees('B5 has already been fired at.');
  await match.move('p2', { type: 'resign' });
  for (const text of ['Bo resigned.', '2 / 2']) await ada.sees(text);

  // The page misses the whole of the next match, and goes from one result straight to another.
  await ada.page.route('**/events*', (route) => route.abort());
  await ada.page.evaluate(() => dispatchEvent(new Event('online')));
  await ada.sees('Reconnecting');
  await rematch();
  await match.move('p1', { type: 'resign' });
  await ada.page.unrouteAll();
  for (const text of ['You resigned.', 'Score: You 1, Bo 1.', '0 / 0']) await ada.sees(text);
});

test('a host continues on a phone by the private link, and can invite from there', async () => {
  const laptop = await host('');
  await laptop.page.getByLabel('Continue on another device', { exact: true }).last().check();
  await laptop.sees('are private');
  const phone = await visit(await laptop.page.getByLabel('Private link').inputValue(), PHONE);
  await phone.sees('Place your fleet');
  await phone.press('Share');
  expect([phone.page.url(), await phone.page.getByLabel('Invitation link').inputValue()]).toEqual([
    visit.server.url,
    laptop.link,
  ]);

  const guest = await visit(laptop.link.replace('#', '%23'));
  await guest.press('Join');
  await phone.press('Share');
  expect(await phone.page.getByLabel('Link for watchers').inputValue()).toBe(
    laptop.link.replace(/\?.*#/, '#').replace(/&.*/, ''),
  );
  await guest.page.goto(laptop.link.slice(0, -5));
  await guest.sees('This link is incomplete');
});

test('with ten matches open, any tab plays, and every other learns that it is its turn', async () => {
  const tabs = [];
  for (let count = 0; count < 10; count++) {
    const match = await visit.server.duel();
    const tab = await visit(seatLink(match, 'p2'), { context: tabs[0]?.page.context() });
    await tab.sees("Ada's turn");
    tabs.push({ ...tab, match });
  }
  for (const { match } of tabs) await match.fire('p1', 'A1');
  for (const tab of tabs) await tab.seesTitle('(9) Your turn · against Ada · Battleship');
  await tabs[0].fire('A1');
  await tabs[0].sees('You fired at A1: hit.');
  expect((await tabs[1].match.state()).presence.p2).toBe('connected');
}, 120_000);

test("a page follows a server that is restored from a backup, and shows a damaged match's reason", async () => {
  const { server } = visit;
  const match = await server.duel();
  const ada = await visit(seatLink(match, 'p1'));
  cpSync(server.data, path('backup'), { recursive: true });
  await ada.fire('A1');
  await ada.sees("Bo's turn");

  await server.kill();
  writeFileSync(join(server.data, `${match.id}.json`), '{');
  await server.start();
  await ada.sees("This match's file on the server cannot be read.");

  await server.kill();
  cpSync(path('backup'), server.data, { recursive: true });
  await server.start();
  await ada.sees('The server has gone back to an earlier moment');
  await ada.fire('A2');
  await ada.sees('You fired at A2: hit.');
});

test('a host with several addresses can put any of them in the link, and read it on a phone', async () => {
  const addresses = 'http://192.168.178.105:4173/ http://192.168.56.1:4173/';
  const before = (page) =>
    page.route(`${visit.server.url}?*`, async (route) => {
      const response = await route.fetch();
      const body = (await response.text()).replace('server" content="', `$&${addresses}`);
      await route.fulfill({ response, body });
    });
  const { page, link } = await host(visit.server.url, { ...PHONE, before });
  expect(link).toMatch('http://192.168.178.105:4173/#match=');

  const choice = page.getByLabel("This computer's address");
  const { width } = await choice.boundingBox();
  await choice.selectOption('192.168.56.1');
  expect(await page.getByLabel('Invitation link').inputValue()).toBe(
    link.replace('178.105', '56.1'),
  );
  await choice.evaluate(({ style }) => (style.minWidth = 'max-content'));
  expect((await choice.boundingBox()).width).toBe(width);
});
