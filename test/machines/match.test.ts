import { expect, test } from '@jest/globals';
import { createActor } from 'xstate';
import { firstFailure } from '../../machines/matchChecks.js';
import { targetsOf } from '../../machines/matchContext.js';
import { matchMachine, presets } from '../../src/index.js';
import { across, JUNK } from '../support/moves.js';

const placement = across('Cruiser', 'A1');

function startedDuel(rules = 'duel') {
  const actor = createActor(matchMachine, { input: { rules } }).start();
  actor.send({ type: 'PLACE', player: 'p1', placement });
  actor.send({ type: 'PLACE', player: 'p2', placement });
  return actor;
}

test('with no input the machine plays classic, with an actor for each ship', () => {
  const { context, children, value } = createActor(matchMachine).start().getSnapshot();
  expect([value, context.rules, context.first]).toEqual(['setup', presets.classic, 'p1']);
  expect(Object.keys(children)).toHaveLength(10);
});

test('a malformed event changes nothing, in setup or in battle', () => {
  const again = startedDuel({ fleet: [3], turn: 'againOnHit' });
  for (const actor of [createActor(matchMachine).start(), startedDuel(), again]) {
    const before = actor.getSnapshot();
    for (const junk of [...JUNK, undefined]) {
      for (const type of ['PLACE', 'PLACE_FLEET', 'REMOVE', 'FIRE', 'FIRE_VOLLEY', 'HIT', 'SUNK']) {
        actor.send({
          type,
          player: 'p1',
          placement: junk,
          placements: junk,
          ship: junk,
          target: junk,
          targets: junk,
        });
        actor.send({ type, player: junk, placement, ship: 'Cruiser', target: 'A1' });
      }
    }
    expect(actor.getSnapshot()).toBe(before);
  }
});

test('a subscriber hears a sinking once', () => {
  const actor = startedDuel();
  const outcomes = [];
  actor.subscribe(({ context }) => outcomes.push(context.lastShot.outcome));
  for (const [index, target] of ['A1', 'B1', 'A2', 'B2', 'A3'].entries()) {
    actor.send({ type: 'FIRE', player: index % 2 ? 'p2' : 'p1', target });
  }
  expect(outcomes).toEqual(['hit', 'miss', 'hit', 'miss', 'sunk']);
});

test('word of a sinking from outside wins nothing', () => {
  const actor = startedDuel();
  actor.send({ type: 'xstate.done.actor.p2-ship-0' });
  expect(actor.getSnapshot().value).toEqual({ inProgress: 'p1' });
});

test('the loser cannot slip a shot in after the winning one', () => {
  const actor = startedDuel();
  for (const [player, target] of [
    ['p1', 'A1'],
    ['p2', 'A1'],
    ['p1', 'A2'],
    ['p2', 'A2'],
  ]) {
    actor.send({ type: 'FIRE', player, target });
  }
  const subscription = actor.subscribe(() => {
    subscription.unsubscribe();
    actor.send({ type: 'FIRE', player: 'p2', target: 'A3' });
  });
  actor.send({ type: 'FIRE', player: 'p1', target: 'A3' });

  const { value, context } = actor.getSnapshot();
  expect([value, context.lastShot.by, context.boards.p1.fleet.afloat]).toEqual(['won', 'p1', 1]);
});

test("a match survives XState's persistence through JSON, ship actors included", () => {
  const actor = startedDuel();
  actor.send({ type: 'FIRE', player: 'p1', target: 'A1' });
  const snapshot = JSON.parse(JSON.stringify(actor.getPersistedSnapshot()));

  const restored = createActor(matchMachine, { snapshot }).start();
  for (const [player, target] of [
    ['p2', 'B1'],
    ['p1', 'A2'],
    ['p2', 'B2'],
    ['p1', 'A3'],
  ]) {
    restored.send({ type: 'FIRE', player, target });
  }
  expect(restored.getSnapshot().value).toBe('won');
  expect(restored.getSnapshot().children['p2-ship-0'].getSnapshot().value).toBe('sunk');
});

test('a move that the match ignores has failed a check, which is named', () => {
  const event = { type: 'FIRE', player: 'p2', target: 'A1' };
  expect(firstFailure(startedDuel().getSnapshot(), { p1: 'Ada', p2: 'Bo' }, event)).toMatchObject({
    check: 'turnAllowsIt',
    error: { message: "It is Ada's turn." },
  });
});

test('a shot is a volley of one, and any other move fires at nothing', () => {
  const moves = [
    { type: 'FIRE', player: 'p1', target: 'A1' },
    { type: 'FIRE_VOLLEY', player: 'p1', targets: ['A1', 'B2'] },
    { type: 'RESIGN', player: 'p1' },
  ];
  expect(moves.map(targetsOf)).toEqual([['A1'], ['A1', 'B2'], []]);
});
