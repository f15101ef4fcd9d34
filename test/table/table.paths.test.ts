import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createMachine } from 'xstate';
import { tableMachine } from '../../src/table/table.chart.js';
import { BOAT, Room, RULES } from '../support/room.js';
import { ACTIONS, boatsIn, openTable, tour } from '../support/table.js';

/** Takes a table and the independent room through the same actions, and lists where they differ. */
function differences(actions, options) {
  const [live, room] = [openTable({ rules: RULES }, options), new Room()];
  return actions.flatMap((action) => {
    while (live.deliver());
    live.act(action);
    room.act(action);
    while (live.deliver());
    const screen = live.screen();
    const got = [screen.kind, screen.player, boatsIn(screen)].join();
    const wanted = [room.screen, room.player, room.boats].join();
    return got === wanted ? [] : `${action}: ${got}, not ${wanted}`;
  });
}

const walk = tour();

test.each([false, true])(
  'every step of the chart shows what the room allows (late referee: %s)',
  (isLate) => {
    expect(new Set(walk)).toEqual(new Set(ACTIONS));
    expect(differences(walk, { isLate })).toEqual([]);
  },
);

test('an action that the screen does not offer does nothing', () => {
  const anyActions = fc.array(fc.constantFrom(...ACTIONS), { minLength: 60, maxLength: 120 });
  fc.assert(
    fc.property(anyActions, (actions) => expect(differences(actions)).toEqual([]) ?? true),
    { seed: 9, numRuns: 60 },
  );
});

test('the check fails for a chart in which Back shows the fleet', () => {
  const { config, implementations } = tableMachine;
  const curtain = { tags: 'curtain', on: { CONTINUE: 'peeking', BACK: 'peeking' } };
  const machine = createMachine(
    { ...config, states: { ...config.states, curtain } },
    implementations,
  );
  expect(differences(walk, { machine })[0]).toMatch(/^back: peeking,p\d,A\d, not aiming/);
});

test('however late its answers come, the table holds no fleet but that of a player left alone', () => {
  const seen = new Set();
  const steps = fc.constantFrom(
    ...ACTIONS.filter((action) => action !== 'resign'),
    ...Array(6).fill('deliver'),
  );
  const property = fc.property(fc.array(steps, { minLength: 300, maxLength: 400 }), (actions) => {
    const live = openTable({ rules: RULES }, { isLate: true });
    live.deliver();
    for (const action of actions) {
      if (action === 'deliver') live.deliver();
      else live.act(action);
      const { kind, player, view } = live.screen();
      if (view.winner || live.table.getSnapshot().context.latest.view.winner) continue;
      const held = boatsIn(live.table.getSnapshot().context);
      expect(['', ...(['placing', 'peeking'].includes(kind) ? [BOAT[player]] : [])]).toContain(
        held,
      );
      seen.add(`${kind} ${held}`);
    }
  });
  fc.assert(property, { seed: 9, numRuns: 40 });
  expect([...seen]).toEqual(expect.arrayContaining(['peeking A1', 'peeking A3', 'peeking ']));
});

test('a late answer for one player is not shown to the other', () => {
  const live = openTable({ rules: RULES }, { isLate: true });
  for (const action of 'place ready continue place ready'.split(' ')) {
    while (live.deliver());
    live.act(action);
  }
  while (live.deliver());
  'peek continue back peekOther continue'.split(' ').forEach(live.act);
  const shown = [1, 2].map(() => live.deliver() && boatsIn(live.screen()));
  expect(shown).toEqual(['', BOAT.p2]);
});
