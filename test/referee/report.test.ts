import { expect, test } from '@jest/globals';
import { isSeatFree } from '../../src/referee/report.js';

test('a seat is free on a server until it is taken or the match is over', () => {
  const reports = [
    ['invited', 'setup'],
    ['away', 'setup'],
    ['invited', 'won'],
    [undefined, 'setup'],
  ];
  expect(
    reports.map(([p2, phase]) => isSeatFree({ presence: p2 && { p2 }, view: { phase } })),
  ).toEqual([true, false, false, false]);
});
