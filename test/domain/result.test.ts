import { expect, test } from '@jest/globals';
import { known } from '../../src/domain/result.js';

test('only a value that is missing is a mistake', () => {
  expect([known(0), known('')]).toEqual([0, '']);
  for (const missing of [null, undefined])
    expect(() => known(missing)).toThrow('before it was set');
});
