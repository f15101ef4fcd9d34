import { expect, test } from '@jest/globals';
import { until } from '../support/command.js';
import { BOAT, Room } from '../support/room.js';
import { ACTIONS, tour } from '../support/table.js';
import { useTerminal } from '../support/terminal.js';

const { tmux, everything, shows, answer, launch, expectRestored } = useTerminal();

test('a whole match by the cursor alone, on 80×24', async () => {
  await launch('--fleet 2 --first Bo');
  await answer('Ada, place', 'Down', 'Right');
  await shows(' B · >□< □  · ');
  await answer('Ada, place', 'Space');
  await shows(' C ·  □  · ');
  await answer('Ada, place', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer('Bo, press Enter', 'Enter');
  await shows(' A>□< □  · ');
  await answer('Bo, place', 'Up', 'Left', 'Enter');
  await answer('Bo, keep', 'Enter');
  await answer("Bo's turn", 'Down', 'Right', 'Enter');
  await answer("Ada's turn", 'Down', 'Enter');
  await shows('Ada fired at B1: miss.');
  await answer("Bo's turn", 'Down', 'Enter');
  await answer('rematch or quit', 'q', 'Enter');
  await expectRestored(0);
  expect(everything()).toContain('Bo wins!');
});

test('a second Enter neither keeps a fleet, nor lifts a curtain, nor fires for the other player', async () => {
  await launch('--rules duel');
  await answer('Ada, place', 'Enter', 'Enter');
  await answer('Ada, keep', 'Enter', 'Enter');
  await answer('Bo, press Enter', 'Enter', 'Enter');
  await answer('Bo, place', 'Enter');
  await answer('Bo, keep', 'Enter', 'Enter');
  await answer("Ada's turn", 'Enter', 'Enter');
  await shows("Bo's turn");
  expect(everything()).not.toContain('Bo fired');
});

test('ships that touch have outlines of their own, without colour', async () => {
  await launch('--fleet 2,2,2,2', { env: 'NO_COLOR=1' });
  await answer(
    'Ada, place',
    ...['A1 h', 'A3 h', 'B1 v', 'D1 v'].flatMap((line) => [line, 'Enter']),
  );
  await shows('Ada, keep');
  expect(everything()).toMatch(/A\(■══■\)\(■══■\) ·.*\n B╭■╮.*\n C╰■╯.*\n D╭■╮.*\n E╰■╯/);
});

test('ruled-out water takes a shot from the cursor only after a warning', async () => {
  await launch('--fleet 1,1 --touching never --turn again-on-hit');
  for (const name of ['Ada', 'Bo']) {
    await answer(`${name}, place`, 'A1', 'Enter', 'J10', 'Enter');
    await answer(`${name}, keep`, 'Enter');
    if (name === 'Ada') await answer('Bo, press Enter', 'Enter');
  }
  await answer("Ada's turn", 'Enter');
  await answer('Ada fired at A1', 'Right', 'Enter');
  await shows('No ship can be at A2');
  await answer("Ada's turn", 'Enter');
  await shows('Ada fired at A2: miss.');
});

test.each([
  ['', 15],
  ['--rules salvo', 10],
  [`--size 20 --fleet ${Array(60).fill(2)}`, 24],
  [`--size 12 --fleet ${Array(60).fill(1)}`, 15],
])(
  'with %j in %i rows, the grid, the last result and the prompt are all in sight',
  async (flags, rows) => {
    await launch(`${flags} --vs easy`, { rows });
    await answer('Ada, place', 'random', 'Enter');
    await answer('Ada, keep', 'Enter');
    await answer("Ada's turn", 'J10', 'Enter');
    const last = /Bo's waters \(target\).* J .*Ada fired at J10.*Ada's turn.*Fire at:\s*$/s;
    await until(() => last.test(everything()), everything);
    await answer("Ada's turn", 'resign', 'Enter');
    await answer('give this match up', 'y', 'Enter');
    await shows('rematch or quit');
    expect(everything()).toContain('Bo wins!');
  },
);

test("the computer's whole salvo is told, by its hits", async () => {
  await launch('--rules salvo --vs hard --seed 1');
  await answer('Ada, place', 'random', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer(
    '5 shots left',
    ...['A1', 'B2', 'C3', 'D4', 'E5'].flatMap((cell) => [cell, 'Enter']),
  );
  await until(
    () => /Ada fired 5 shots.*\nBo fired 5 shots: (all missed|\w+ hit at)/.test(everything()),
    everything,
  );
});

test('a volley is marked, unmarked and fired by the cursor, and its marks outlast a wrong one', async () => {
  await launch('--fleet 2,1 --turn volley --vs easy');
  await answer('Ada, place', 'random', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer('2 of 2 to mark', 'Space', 'Right', 'Space');
  await answer('ready to fire', 'Space', 'Right');
  await answer('1 of 2 to mark', 'J1 J2 J3', 'Enter');
  await shows('This volley takes 2 shots, not 3.');
  expect(everything()).toContain(' A +  · >·<');
  await answer('1 of 2 to mark', 'Enter', 'Enter');
  await answer('ready to fire', 'Enter');
  await shows('Ada fired 2 shots');
  await shows('Bo fired');
});

test('typed cells complete the marked ones', async () => {
  await launch('--fleet 2,1 --turn volley --vs easy');
  await answer('Ada, place', 'random', 'Enter');
  await answer('Ada, keep', 'Enter');
  await answer('2 of 2 to mark', 'Space', 'J1', 'Enter');
  await shows('Ada fired 2 shots');
});

test('a terminal that cannot be cleared warns two players', async () => {
  await launch('', { env: 'TERM=dumb' });
  await shows('Ada, place');
  expect(everything()).toContain('a fleet stays visible');
});

test('every step of the table shows in the terminal what the room allows', async () => {
  await launch('--size 1x3 --fleet 1');
  const room = new Room();
  const prompts = {
    placing: '(place your|keep this fleet)',
    handOver: 'press Enter when only',
    curtain: 'press Enter to see',
    resigning: 'give this match up',
  };
  const expectRoom = async () => {
    const name = room.player === 'p1' ? 'Ada' : 'Bo';
    const own = {
      aiming: `${name}'s turn`,
      peeking: 'to hide your fleet',
      result: 'rematch or quit',
    };
    const prompt = new RegExp(`${own[room.screen] ?? `${name}, ${prompts[room.screen]}`}.*\\s*$`);
    const boats = (text) =>
      [
        ...(/^ A.*/m
          .exec(text)?.[0]
          .replace(/A/g, '')
          .match(/[·■□×oX#]/g) ?? []),
      ]
        .flatMap((symbol, place) => ('■#'.includes(symbol) ? `A${(place % 3) + 1}` : []))
        .join(' ');
    await until(
      (text = everything()) => prompt.test(text) && boats(text) === room.boats,
      () => `${prompt} and boats on "${room.boats}" in\n${everything()}`,
    );
  };

  // A terminal shows only the fleet of the player to move.
  for (const action of tour(ACTIONS.filter((each) => each !== 'peekOther'))) {
    await expectRoom();
    const { player, screen } = room;
    const words = {
      place: BOAT[player],
      miss: 'A2',
      hit: BOAT[player === 'p1' ? 'p2' : 'p1'],
      peek: 'fleet',
    };
    const isBare = action === 'ready' || (action === 'continue' && screen !== 'resigning');
    tmux(
      'send-keys',
      ...(isBare ? [] : [action === 'continue' ? 'y' : (words[action] ?? action)]),
      'Enter',
    );
    room.act(action);
  }
  await expectRoom();
}, 240_000);

test('at 20×6 the last result stays, and the hint goes', async () => {
  await launch('--rules duel', { columns: 20, rows: 6 });
  for (const name of ['Ada', 'Bo']) {
    if (name === 'Bo') await answer('Bo, press', 'Enter');
    await answer(`${name}, place`, 'A1 h', 'Enter');
    await answer(`${name}, keep`, 'Enter');
  }
  await answer("Ada's turn", 'A1', 'Enter');
  await shows("Bo's turn");
  expect(everything()).toMatch(/Ada fired at A1:\s+hit/);
  expect(everything()).not.toContain('Arrows');
});
