import axe from 'axe-core';
import fc from 'fast-check';
import { presets } from '../../src/index.js';
import { PHONE } from './browser.js';
import { across, battle, fireAll } from './moves.js';

const size = (width, height) => fc.record({ width: fc.integer(width), height: fc.integer(height) });

export const SIZES = [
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
export function screensOf(player, server) {
  const { page } = player;
  let guest;
  return {
    start: () => player.button('Computer').waitFor(),
    link: () => player.press('Paste a link', 'Open it'),
    name: () => player.press('Cancel', 'Invite'),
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
    list: () => player.press('Quit').then(() => page.getByText('1 earlier match').click()),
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
      await player.press('Resign', 'Give up', 'Previous shot');
      await player.sees('Battleship sunk');
    },
    review: () => player.press('Review').then(() => player.sees('decided it')),
    async won() {
      await player.press('Done', 'Quit');
      for (const [series, cells] of ['B1 J1 A1 J2 A2 J3 A3', 'A1 J1 A2 J2 A3'].entries()) {
        const game = fireAll(battle({ rules: 'duel' }, [across('Cruiser', 'A1')]), cells);
        const meta = {
          computer: 'easy',
          series: String(series).repeat(32),
          wins: { p1: 10, p2: 12 },
        };
        if (series > 0) await player.press('Quit');
        await player.open(JSON.stringify({ ...JSON.parse(game.save()), meta }));
        await player.sees('You win!');
      }
    },
    async deleting() {
      await player.press('Quit');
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
      const { body } = await server.call(`/${id}/join`, { body: { invitation, name: BO } });
      guest = (type) => server.call(`/${id}/moves`, { token: body.token, body: { type } });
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
      const { id, invitation } = (await server.call('', { body })).body;
      await page.goto(`${server.url}#match=${id}&invitation=${invitation}`);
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
      await page.goto(`${server.url}#match=${'a'.repeat(24)}`);
      await player.sees('no such match');
    },
  };
}

export const addAxe = (page) => page.addInitScript(axe.source);

/** What axe-core finds wrong with the screen that is shown. */
export async function violationsOn(screen, player) {
  await player.settled();
  const violations = await player.page.evaluate(async () => {
    const found = await window.axe.run({ resultTypes: ['violations'] });
    return found.violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
  });
  return violations.map((violation) => `${screen}: ${violation}`);
}
