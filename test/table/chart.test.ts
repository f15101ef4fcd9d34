import { expect, test } from '@jest/globals';
import { createActor, fromCallback } from 'xstate';
import { Game } from '../../src/index.js';
import { screenOf } from '../../src/table/screenOf.js';
import { tableMachine } from '../../src/table/table.chart.js';
import { duel, fireAll } from '../support/moves.js';

const REFUSED = { type: 'REFUSED', refusal: { code: 'already-fired', message: 'B5 again.' } };
const FIRE = { type: 'FIRE', target: 'B5' };

const reportOf = (game, wins = 0) => ({
  type: 'REPORT',
  report: {
    view: game.view('p1'),
    shots: game.shots,
    score: { p1: wins, p2: 0 },
    seats: { p1: 'here', p2: 'elsewhere' },
  },
});
const inBattle = () => fireAll(duel(), 'B5 B5');
const resigned = (game = inBattle()) => (game.resign('p2'), game);

/** The screen of a table that has heard these events, from its player and from a server. */
function after(...events) {
  const machine = tableMachine.provide({
    actors: { referee: fromCallback(() => undefined) },
  });
  const table = createActor(machine, { input: { referee: {} } }).start();
  events.forEach(table.send);
  return screenOf(table.getSnapshot());
}

test('a refusal stays while the match stands still, and ends when it moves', () => {
  const refused = [reportOf(inBattle()), FIRE, REFUSED, reportOf(inBattle())];
  expect(after(...refused).refusal).toEqual(REFUSED.refusal);
  for (const report of [
    reportOf(resigned()),
    reportOf(fireAll(inBattle(), 'C1')),
    reportOf(inBattle(), 1),
  ]) {
    expect(after(...refused, report).refusal).toBeNull();
  }
});

test('a player hears that their move was refused, even if the match has moved on meanwhile', () => {
  expect(after(reportOf(inBattle()), FIRE, reportOf(resigned()), REFUSED)).toMatchObject({
    kind: 'result',
    refusal: REFUSED.refusal,
  });
});

test('a turn and its answer land one by one, but a device that missed more catches up at once', () => {
  const later = (cells) => after(reportOf(inBattle()), reportOf(fireAll(inBattle(), cells)));
  expect(later('C1 C1')).toMatchObject({ kind: 'landing', shots: { length: 3 } });
  expect(later('C1 C1 C2 C2')).toMatchObject({ kind: 'aiming', shots: { length: 6 } });
});

test('the question of resigning does not carry into the next match, from battle or from placing', () => {
  const fresh = new Game({ rules: 'duel' });
  const shown = {
    type: 'SHOWN',
    secrets: { view: fresh.view('p1'), draft: { placements: [], deals: 0 }, seed: 1 },
  };
  for (const before of [[reportOf(inBattle())], [reportOf(fresh), shown]]) {
    const asked = [...before, { type: 'RESIGN' }];
    expect(after(...asked).kind).toBe('resigning');
    expect(after(...asked, reportOf(fresh, 1), shown).kind).toBe('placing');
    expect(after(...asked, reportOf(inBattle(), 1)).kind).toBe('aiming');
  }
});
