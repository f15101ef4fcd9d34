import { expect, test } from '@jest/globals';
import axe from 'axe-core';
import fc from 'fast-check';
import { Game, presets } from '../../src/index.js';
import { centreOf, PHONE, useBrowser } from '../support/browser.js';
import { layoutFaults } from '../support/layout.js';
import { battle } from '../support/moves.js';

const visit = useBrowser();

const size = (width, height) => fc.record({ width: fc.integer(width), height: fc.integer(height) });
const SIZES = [
  ...'360x560 640x320 390x664 390x844 844x390 667x331 320x568 560x560 1000x520 1366x657 1920x1080'
    .split(' ')
    .map((text) => ({ width: parseInt(text), height: Number(text.split('x')[1]) })),
  ...fc.sample(size({ min: 360, max: 1200 }, { min: 560, max: 1200 }), {
    seed: 1,
    numRuns: 8,
    unbiased: true,
  }),
  ...fc.sample(size({ min: 640, max: 1600 }, { min: 320, max: 700 }), {
    seed: 1,
    numRuns: 8,
    unbiased: true,
  }),
];
const [ADA, BO] = [
  'Ada Augusta King, Countess of Lovelace',
  'GRANDMA MARGARET-LOUISE WOODWARD-WILLMOW',
];

/** A match against the computer in which each side's last volley has sunk a ship with a long name. */
function longestNews() {
  const game = battle({ rules: 'volley', names: { p1: ADA, p2: BO } });
  for (const cells of ['A1 C1 C2 C3 C4', 'C1 C2 C3 C4'])
    game.fireVolley(game.turn, cells.split(' '));
  return JSON.stringify({
    ...JSON.parse(game.save()),
    meta: { computer: 'easy', wins: { p1: 10, p2: 12 } },
  });
}

/** Every screen, each reached from the one before, with the longest fleet and the longest names. */
function screensOf(player) {
  const { page } = player;
  let guest;
  return {
    start: () => player.button('Computer').waitFor(),
    name: () => player.press('Invite'),
    async custom() {
      await player.press('Cancel');
      await player.pick('Salvo', 'Custom', 'Say nothing', ['Rows', '1']);
      await player.press('Done');
      await player.sees('gives a sinking away');
    },
    options: () => player.pick('German', ['Your name', ADA], ['A friend here', BO]),
    placing: () => player.press('Done', 'Friend', 'Rotate'),
    async refused() {
      for (const cell of ['C5', 'A5']) await player.choose(ADA, cell);
    },
    placed: () => player.press('Random'),
    handOver: () => player.press('Ready'),
    battle: () => player.press('Continue', 'Random', 'Ready').then(() => player.fire('C2')),
    curtain: () => player.press(`View fleet of ${ADA}`),
    peeking: () => player.press('Continue'),
    details: () => player.press('Hide fleet', 'Details'),
    strip: () => player.press('Done', 'How it works'),
    async panel() {
      await page.setViewportSize(PHONE.viewport);
      await page.locator('.strip').click();
    },
    consent: () => player.press('Open in Stately inspector'),
    async resigning() {
      await page.setViewportSize(PHONE.viewport);
      await player.press('Cancel', 'Back to the game', 'How it works', 'Resign');
    },
    result: () => player.press('Give up'),
    scored: () => player.press('Rematch', 'Resign', 'Give up'),
    list: () => player.press('Quit'),
    async forking() {
      await player.button('Replay').last().click();
      await player.press('Rematch');
    },
    async news() {
      await player.press('Cancel', 'Quit');
      await player.open(longestNews());
      await player.sees('4 shots');
    },
    async replay() {
      await player.press('Resign', 'Give up');
      await player.sees('Battleship sunk');
    },
    review: () => player.press('Review').then(() => player.sees('decided it')),
    async deleting() {
      await player.press('Done', 'Quit');
      await player.button('Delete').first().click();
    },
    async invitation() {
      await player.press('Cancel', 'Invite');
      await page.getByRole('dialog').waitFor();
    },
    seat: () => page.getByRole('radio', { name: 'Continue on another device' }).check(),
    waiting: () => player.press('Done', 'Random', 'Ready').then(() => player.sees('Waiting for')),
    async away() {
      await player.press('Share');
      const [, id, invitation] = /match=(\w+)&invitation=(\w+)/.exec(
        await page.getByLabel('Invitation link').inputValue(),
      );
      const { body } = await visit.server.call(`/${id}/join`, { body: { invitation, name: BO } });
      guest = (type) => visit.server.call(`/${id}/moves`, { token: body.token, body: { type } });
      await player.sees('is not connected');
    },
    async asked() {
      for (const type of ['resign', 'rematch']) await guest(type);
      await player.sees('asked for a rematch');
    },
    async offline() {
      await page.context().setOffline(true);
      await player.press('Accept rematch');
      await player.sees('will be sent');
    },
    unsent: () => player.press('Matches').then(() => player.sees('yet to be sent')),
    async invited() {
      await page.context().setOffline(false);
      const body = {
        name: BO,
        rules: { ...presets.german, hits: 'named', turn: 'volley', sinking: 'silent' },
      };
      const { id, invitation } = (await visit.server.call('', { body })).body;
      await page.goto(`${visit.server.url}#match=${id}&invitation=${invitation}`);
      await player.sees('invites you');
    },
    inbox: () => player.press('Not now').then(() => player.sees('You are invited')),
    async giveUp() {
      await player.press('Invite', 'Done', 'Matches');
      await player.button('Delete').first().click();
      await player.sees('Withdraw and delete');
    },
    withdrawing: () => player.press('Cancel', /^Continue: /, 'Withdraw'),
    withdrawn: () => player.press('Withdraw it').then(() => player.sees('nobody has lost')),
    async badLink() {
      await page.goto(`${visit.server.url}#match=${'a'.repeat(24)}`);
      await player.sees('no such match');
    },
  };
}

test('at any window size, every screen fits and nothing is on top of anything else', async () => {
  const player = await visit('', PHONE);
  const faults = [];
  for (const [screen, reach] of Object.entries(screensOf(player))) {
    await reach();
    for (const viewport of SIZES) {
      await player.page.setViewportSize(viewport);
      const found = await player.page.evaluate(layoutFaults);
      faults.push(
        ...found.map((fault) => `${screen} at ${viewport.width}×${viewport.height}: ${fault}`),
      );
    }
  }
  expect(faults).toEqual([]);
}, 480_000);

test.each([
  ['a desktop in light', {}],
  ['a phone in dark', { ...PHONE, colorScheme: 'dark' }],
])(
  'on %s, no screen has an axe violation',
  async (_, device) => {
    const player = await visit('', { ...device, before: (page) => page.addInitScript(axe.source) });
    const faults = [];
    for (const [screen, reach] of Object.entries(screensOf(player))) {
      await reach();
      await player.settled();
      const { violations } = await player.page.evaluate(() => window.axe.run());
      faults.push(...violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0].target}`));
    }
    expect(faults).toEqual([]);
  },
  240_000,
);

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
