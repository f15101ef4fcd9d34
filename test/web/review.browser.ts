import { expect, test } from '@jest/globals';
import { centreOf, PHONE, useBrowser } from '../support/browser.js';
import { battle, duel, fireAll } from '../support/moves.js';

const visit = useBrowser();
const names = { p1: 'Ada', p2: 'Bo' };

test('a finished match is reviewed, with its odds as figures, and a way to its worst shots', async () => {
  const player = await visit('', PHONE);
  await player.open(fireAll(duel({ names }), 'A1 A2 J1 J1 A2 J2').save());
  await player.sees("Ada's turn");
  expect(await player.button('Review').count()).toBe(0);

  await player.fire('A3');
  await player.press('Review');
  await player.sees('Aim decided it.');
  await player.sees('Ada: 3 hits in 4 shots, aim 74%. Advice: After a hit');
  await player.press('Lapse: J1, shot 3');
  await player.sees('Ada fired at J1: miss. Its chance was 0%, and A2 had 50%.');
  expect([await player.page.locator('.heat text').allTextContents(), await player.ships()]).toEqual(
    [['50', '50', '50', '50'], ''],
  );
  await player.press('Next shot');
  await player.sees('At shot 4');
  await player.press('Best find: A1, shot 1');
  await player.sees('At shot 1,');
  await player.press('Done', 'Rematch');
  await player.sees('place your fleet');
});

test('a review starts where the replay stood, its graph leads to any shot, and Back returns to the result', async () => {
  const player = await visit('', PHONE);
  await player.open(fireAll(duel({ names }), 'A1 A2 J1 J1 A2 J2 A3').save());
  await player.press('Previous shot', 'Previous shot', 'Review');
  await player.sees('At shot 5');
  await player.page.getByRole('img', { name: 'of the 3 that win' }).waitFor();
  const { x, y, width } = await player.page.locator('.plot').boundingBox();
  await player.page.touchscreen.tap(x + width / 3, y + 10);
  await player.sees('At shot 3');

  await player.page.goBack();
  await player.sees('Ada wins!');
  await player.page.goForward();
  await player.page.reload();
  await player.sees('Aim decided it.');
  await player.sees('At shot 3');
  await player.press('Matches');
  await player.button('Delete').waitFor();
  await player.page.waitForFunction(() => navigation.currentEntry.index === 0);
});

test('a double tap opens the review once, and on Done starts no rematch', async () => {
  const player = await visit('', { ...PHONE, hasOwnClock: true });
  await player.open(fireAll(duel({ names }), 'A1 A2 J1 J1 A2 J2 A3').save());
  for (const [name, text] of [
    ['Review', 'decided it'],
    ['Done', 'Ada wins!'],
  ]) {
    await player.button(name).waitFor();
    await player.settled();
    const { x, y } = await centreOf(player.button(name));
    for (let taps = 0; taps < 2; taps++) await player.page.touchscreen.tap(x, y);
    await player.settled();
    await player.sees(text);
  }
});

test("a forfeit's cause, line and standard error are shown as text, and end with the match", async () => {
  const game = duel({ names });
  game.resign('p2');
  const fault = {
    cause: '<b>Z9</b> is off the board.',
    line: '<img src=x>',
    errors: 'one\n\u001b[2Jtwo',
  };
  const player = await visit('', PHONE);
  await player.open(
    JSON.stringify({ ...JSON.parse(game.save()), meta: { forfeit: 'illegal', fault } }),
  );
  const notice = player.page.getByRole('region', { name: 'The cause' });
  expect((await notice.innerText()).split(/\n+/)).toEqual([
    fault.cause,
    'It wrote:',
    fault.line,
    'Its standard error ended:',
    'one',
    '\\u001b[2Jtwo',
  ]);
  await player.press('Rematch', 'Resign', 'Give up');
  await player.sees('Ada resigned.');
  expect(await notice.count()).toBe(0);
});

test('every cell of a volley is ringed', async () => {
  const game = battle({ rules: 'volley', names });
  game.fireVolley('p1', ['A1', 'C3', 'E5', 'G7', 'J10']);
  game.resign('p2');
  const player = await visit();
  await player.open(game.save());
  await player.press('Review');
  await player.sees('Ada fired 5 shots');
  expect(await player.page.locator('.called').count()).toBe(5);
});

test('a long review shows its progress, and the page answers meanwhile; a forfeit is shown as one', async () => {
  const game = battle({ rules: { rows: 40, columns: 40 }, names });
  for (const at of game.targets().slice(-600)) for (const id of ['p1', 'p2']) game.fire(id, at);
  game.resign('p2');
  const player = await visit();
  await player.open(JSON.stringify({ ...JSON.parse(game.save()), meta: { forfeit: 'timeout' } }));
  await player.sees('Bo forfeited (timeout).');
  await player.press('Review');
  await player.sees(/Working out the odds: [1-9]/);
  await player.press('Previous shot');
  await player.sees('At shot 1199');
  expect(await player.page.getByRole('progressbar').count()).toBe(1);
  await player.press('Done', 'Rematch', 'Resign', 'Give up');
  await player.sees('Ada resigned.');
});

test('the replay, the review and the panel move by the same steps: each volley, and a resignation', async () => {
  const game = battle({ rules: 'volley', names });
  for (const player of ['p1', 'p2']) game.fireVolley(player, ['A1', 'A2', 'J8', 'J9', 'J10']);
  game.resign('p1');
  const player = await visit();
  const tells = (place, text) => player.page.locator(place).getByText(text).first().waitFor();
  await player.open(game.save());
  await player.press('How it works');
  await tells('.replay', 'Ada resigned.');
  await tells('.lesson', 'Ada resigned.');
  await player.press('Step back');
  await tells('.replay', 'Bo fired 5 shots: 2 hits');
  await tells('.lesson', 'Bo fired at J10');
  await player.press('Previous shot');
  await tells('.lesson', 'Ada fired at J10');
  await player.press('Review');
  await tells('.caption', 'At shots 1 to 5');
  await player.press('Lapse: 6–10, shots 6 to 10');
  await tells('.steps', 'Step 2 of 3');
});
