import { expect, jest, test } from '@jest/globals';
import { beginSeries } from '../../src/referee/opening.js';
import { Matches } from '../../src/server/matches.js';

// The worker exists only in a build, and two people need none.
jest.mock('../../src/server/thinker.js', () => ({}));

test('a match leaves memory when it is idle, but not while it is watched', async () => {
  const files = new Map();
  const matches = new Matches({
    read: async (id) => files.get(id),
    written: async () => {},
    add: async (id, text) => files.set(id, text),
  });
  const id = 'a'.repeat(24);
  const ledger = { version: 1, tokens: { p1: 'hash' }, keys: '' };
  const match = await matches.find(id, async () =>
    beginSeries({ rules: 'duel' }, { id, seed: 1, ledger }),
  );
  const afterIdling = () => {
    matches.sweep();
    matches.sweep();
    return matches.find(id);
  };
  match.watchers.add({});
  expect(await afterIdling()).toBe(match);
  match.watchers.clear();
  const reloaded = await afterIdling();
  expect([reloaded === match, reloaded.saved.series]).toEqual([false, match.saved.series]);
});
