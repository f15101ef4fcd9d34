import { expect, jest, test } from '@jest/globals';
import { presets } from '../../src/index.js';
import { HostedMatch } from '../../src/server/hostedMatch.js';
import { Matches } from '../../src/server/matches.js';

// The worker exists only in a build, and two people need none.
jest.mock('../../src/server/thinker.js', () => ({}));

test('a match leaves memory when it is idle, but not while it is watched', async () => {
  const files = new Map();
  const matches = new Matches({
    read: async (id) => files.get(id),
    write: async (id, text) => files.set(id, text),
  });
  const id = 'a'.repeat(24);
  const match = await matches.find(id, () =>
    HostedMatch.open({ rules: presets.duel, token: 'token' }),
  );
  const afterIdling = async () => {
    await match.state(null);
    matches.sweep();
    matches.sweep();
    return matches.find(id);
  };
  const watcher = { viewer: null, hasRoom: () => false };
  match.setWatching(watcher, true);
  expect(await afterIdling()).toBe(match);
  match.setWatching(watcher, false);
  const reloaded = await afterIdling();
  expect([reloaded === match, reloaded.seatOf('token')]).toEqual([false, 'p1']);
});
