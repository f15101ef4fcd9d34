import { afterEach, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { Game } from '../../src/index.js';
import { chooseShot } from '../../src/index.opponent.js';
import { describeEnd, describeTurn, marksOf, openTable } from '../../src/index.table.js';
import { duel, JUNK, valueOf } from '../support/moves.js';

afterEach(() => {
  jest.useRealTimers();
  jest.restoreAllMocks();
});

const place = (table) =>
  ['RANDOM', 'READY'].forEach((step) => table.send({ type: `PLACING.${step}` }));

test('a listener that answers each screen plays the computer to the end, with no move twice', async () => {
  const table = await openTable({ rules: 'salvo', computer: 'easy', seed: 1 }, { pauses: false });
  const refusals = [];
  const result = await new Promise((resolve) =>
    table.subscribe((screen) => {
      if (screen !== table.getSnapshot()) return;
      if (screen.refusal) refusals.push(screen.refusal);
      if (screen.kind === 'placing' && !screen.isComplete) place(table);
      if (screen.kind === 'aiming')
        table.send({ type: 'FIRE', target: chooseShot(screen.view, { seed: 1 }) });
      if (screen.kind === 'result') resolve(screen);
    }),
  );
  expect([describeEnd(result), refusals]).toEqual([['Player 1 wins!'], []]);
  expect(describeTurn(result)).toBe('Player 1 wins!');
  expect(valueOf(Game.load(table.save())).shots).toEqual(result.shots);
});

test('a draft is drawn from the view, and what save gives opens behind a curtain with that draft', async () => {
  const table = await openTable({ rules: 'duel' });
  table.send({ type: 'PLACING.CHOOSE', at: { row: 0, column: 1 } });
  const again = await openTable({ saved: table.save() });
  const topRow = ({ view }) => marksOf(view.rules, view.players.p1)[0].slice(0, 5).join();
  expect([again.getSnapshot().kind, topRow(again.getSnapshot()).includes('ship')]).toEqual([
    'handOver',
    false,
  ]);
  again.send({ type: 'CONTINUE' });
  expect([table, again].map((each) => topRow(each.getSnapshot()))).toEqual(
    Array(2).fill('unfired,ship,ship,ship,unfired'),
  );
});

test('junk changes nothing, and no input of the right shape can break a table', async () => {
  const cell = fc.record({
    row: fc.integer({ min: -1, max: 3 }),
    column: fc.integer({ min: -1, max: 3 }),
  });
  const types =
    'CHOOSE PLACE TAKE DRAG DROP CANCEL ROTATE RANDOM RANDOM READY READY CLEAR UNDO'.split(' ');
  const input = fc.record({
    type: fc.constantFrom(
      ...types.map((step) => `PLACING.${step}`),
      ...'CONTINUE CONTINUE BACK FIRE FIRE_VOLLEY AIM AIM PEEK REMATCH'.split(' '),
    ),
    at: cell,
    target: cell,
    grasp: fc.record({ ship: fc.nat(2), grip: fc.nat(2) }),
    placement: fc.record({ ship: fc.constantFrom('Destroyer', 'Raft'), from: cell, to: cell }),
    player: fc.constantFrom('p1', 'p2', 'p3'),
  });
  const internal = [
    'REPORT',
    'REFUSED',
    'SHOWN',
    'CONTACT',
    'PLACING.X',
    'xstate.stop',
    'AIM',
    'FIRE',
    'PLACING.TAKE',
  ];
  const junk = [
    ...JUNK,
    ...internal.map((type) => ({ type })),
    { type: 'AIM', target: { row: 9, column: 0 } },
  ];
  const kinds = new Set();

  const walk = fc.asyncProperty(
    fc.array(input, { minLength: 60, maxLength: 120 }),
    fc.constantFrom('alternate', 'volley'),
    async (inputs, turn) => {
      const table = await openTable(
        { rules: { rows: 3, columns: 3, fleet: [2, 1], turn }, seed: 1 },
        { pauses: false },
      );
      for (const each of inputs) {
        table.send(each);
        kinds.add(table.getSnapshot().kind);
      }
      const before = [table.getSnapshot(), table.save()];
      junk.forEach(table.send);
      expect([table.getSnapshot() === before[0], table.save()]).toEqual([true, before[1]]);
      for (const type of ['BACK', 'CONTINUE', 'RESIGN', 'CONTINUE']) table.send({ type });
      expect(table.getSnapshot().kind).toBe('result');
    },
  );
  await fc.assert(walk, { seed: 1, numRuns: 60 });
  expect([...kinds]).toEqual(expect.arrayContaining(['placing', 'handOver', 'aiming', 'curtain']));
});

test('a listener is called at once, harms no other by throwing or by changing its screen, and can leave', async () => {
  const logged = jest.spyOn(console, 'error').mockImplementation(() => {});
  const table = await openTable({ saved: duel().save() }, { pauses: false });
  const heard = [];
  table.subscribe((screen) => {
    screen.view.players = null;
    throw new Error('boom');
  });
  const { unsubscribe } = table.subscribe({ next: ({ shots }) => heard.push(shots.length) });
  table.send({ type: 'FIRE', target: 'A1' });
  unsubscribe();
  table.send({ type: 'FIRE', target: 'A1' });
  expect([heard, table.getSnapshot().shots.length, logged.mock.calls.length]).toEqual([
    [0, 1],
    2,
    3,
  ]);
});

test('a shot lands for a moment, and stop leaves no timer', async () => {
  const table = await openTable({ saved: duel().save() });
  jest.useFakeTimers({ doNotFake: ['queueMicrotask'] });
  table.send({ type: 'FIRE', target: 'A1' });
  expect([table.getSnapshot().kind, jest.getTimerCount()]).toEqual(['landing', 2]);
  table.stop();
  table.send({ type: 'CONTINUE' });
  expect([table.getSnapshot().kind, jest.getTimerCount()]).toEqual(['landing', 0]);
});

test.each([
  [{ rules: { rows: 2, columns: 2 } }, 'no-room', /too long/],
  [{ computer: 'genius' }, 'invalid-rules', /computer/],
  [{ rule: 'duel' }, 'invalid-rules', /unknown field, "rule"/],
  [null, 'invalid-rules', /source/],
  [{ saved: '{' }, 'invalid-record', /cut short/],
  [{ link: 'http://127.0.0.1:1/#match=abc' }, 'bad-link', /incomplete/],
  [{ server: 'ftp://a' }, 'no-server', /not a server/],
  [{ server: '/localhost' }, 'no-server', /not a server's whole address/],
])('%j is rejected with a code and a sentence', async (source, code, message) => {
  await expect(openTable(source)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test('a listener is called at once, even from inside another', async () => {
  const table = await openTable();
  const read = [];
  table.subscribe((screen) => {
    let inner;
    table.subscribe((same) => (inner = same)).unsubscribe();
    read.push(inner === screen);
  });
  table.send({ type: 'PLACING.RANDOM' });
  table.stop();
  expect(read).toEqual([true, true]);
});
