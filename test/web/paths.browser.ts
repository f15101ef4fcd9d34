import { expect, test } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { hotSeatPaths, kindOf } from '../support/hotSeatPaths.js';

const visit = useBrowser();
const NAMES = { p1: 'Player 1', p2: 'Player 2' };
const FLEETS = { p1: 'A1 A2', p2: 'C2 C3' };

// One path for each way of arriving in a state: the chart has far more than a browser can walk.
const paths = new Map();
for (const { commands, state } of hotSeatPaths(undefined)) {
  const { player, peeker, rematches } = state.context;
  const who = ['curtain', 'peeking'].includes(kindOf(state)) ? peeker : player;
  const name = `${kindOf(state)} for ${who}, by ${commands.at(-1)?.type ?? 'starting'}${rematches ? ', in a rematch' : ''}`;
  if (!paths.has(name)) paths.set(name, [name, commands, kindOf(state), who]);
}

async function perform(player, { type, placement, player: who, target }) {
  if (type === 'PLACE') return player.page.locator(`[data-cell=${placement.from}]`).click();
  if (type === 'FIRE') return player.choose(NAMES[who === 'p1' ? 'p2' : 'p1'], target);
  if (type === 'PEEK') return player.press(`View fleet of ${NAMES[who]}`);
  return player.press(
    { READY: 'Ready', CONTINUE: 'Continue', BACK: 'Back', REMATCH: 'Rematch' }[type],
  );
}

test.each([...paths.values()])(
  'the page follows the chart to %s',
  async (_, commands, kind, who) => {
    const player = await visit();
    const { page } = player;
    await page.getByLabel('Custom').check();
    await page.getByLabel('Again on a hit').check();
    for (const [label, text] of [
      ['Rows', '3'],
      ['Columns', '3'],
      ['Ship lengths', '2'],
    ]) {
      await page.getByLabel(label).fill(text);
    }
    await player.press('Start');
    for (const command of commands) await perform(player, command);

    const name = NAMES[who];
    const [heading, grids, ships] = {
      placing: [
        `${name}, place your fleet`,
        1,
        commands.at(-1)?.type === 'PLACE' ? FLEETS[who] : '',
      ],
      handOver: [`Pass the device to ${name}`, 0, ''],
      aiming: [`${name}'s turn`, 2, ''],
      curtain: [`For ${name}'s eyes only`, 0, ''],
      peeking: [`${name}'s fleet`, 1, FLEETS[who]],
      result: [`${name} wins!`, 2, FLEETS[who]],
    }[kind];
    expect(await page.getByRole('heading', { level: 2 }).innerText()).toBe(heading);
    expect([await page.getByRole('grid').count(), await player.ships()]).toEqual([grids, ships]);
  },
);
