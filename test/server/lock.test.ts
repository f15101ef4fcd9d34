import fs from 'node:fs';
import { afterEach, expect, jest, test } from '@jest/globals';
import { lock } from '../../src/server/lock.js';
import { useCommand } from '../support/command.js';

const { path } = useCommand();
afterEach(() => jest.restoreAllMocks());

test('a lock is held even where stat and fstat name different devices', () => {
  const { statSync } = fs;
  const stat = jest
    .spyOn(fs, 'statSync')
    .mockImplementation((...args) => Object.assign(statSync(...args), { dev: 0 }));
  const held = lock(path());
  expect([held.isHeld(), stat.mock.calls.length > 0]).toEqual([true, true]);
  held.release();
});
