import { expect, test } from '@jest/globals';
import { LAN_HOST, PHONE, useBrowser } from '../support/browser.js';
import { lines, useCommand } from '../support/command.js';

const visit = useBrowser();
const { start } = useCommand();

async function host(address, device) {
  const player = await visit(`${address}?rules=duel`, device);
  await player.page.getByLabel('Invite a friend').check();
  await player.page.getByLabel('Your name').fill('Ada');
  await player.press('Start', 'Copy link');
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
  expect([await ada.page.title(), await bo.page.title()]).toEqual([
    "<b>Bo's turn · Battleship",
    'Your turn · Battleship',
  ]);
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
  await visit.server.start();
  await ada.fire('C3');
  await bo.fire('A1');
  await ada.fire('C4');
  for (const player of [ada, bo, watcher]) await player.sees('Ada wins!');

  await bo.press('Rematch');
  await ada.sees('Bo asks for a rematch.');
  await ada.press('Rematch');
  await bo.sees('place your fleet');
  await bo.press('Matches');
  await ada.sees('Bo is not connected.');
  expect(
    (await bo.page.locator('.matches small').allInnerTexts())
      .map((text) => text.split(' · ')[0])
      .sort(),
  ).toEqual(['Ada won', 'Placing, on two devices']);
  await bo.press('Continue', 'Resign', 'Give up');
  for (const line of ['Bo resigned.', 'Score: Ada 2, <b>Bo 0.']) await ada.sees(line);
}, 120_000);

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
  await ada.sees('Ada wins!');
  expect([await bo.exit, bo.output.stdout]).toEqual([0, expect.stringContaining('Ada wins!')]);
});

test('a tab that only watches does not erase the seat that another tab has taken', async () => {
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
  await watching.sees('Player 2, place your fleet');
});
