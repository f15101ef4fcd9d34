import { EventEmitter } from 'node:events';
import { afterEach, expect, jest, test } from '@jest/globals';
import { beginSeries } from '../../src/referee/opening.js';
import { LIMITS } from '../../src/server/limits.js';
import { SavedSeries } from '../../src/server/savedSeries.js';
import { Streams } from '../../src/server/streams.js';

afterEach(() => jest.useRealTimers());

test('a player whose brief stream is not renewed is away before long, and one who holds a plain stream is not', () => {
  jest.useFakeTimers();
  const ledger = { version: 1, tokens: { p1: 'a', p2: 'b' }, keys: '' };
  const match = {
    saved: new SavedSeries(beginSeries({}, { ledger })),
    watchers: new Set(),
    awaited: new Map(),
  };
  const streams = new Streams();
  const follow = (viewer, seconds) => {
    const heard = [];
    const write = (text) =>
      text.startsWith('data: ') &&
      heard.push(Object.values(JSON.parse(text.slice(6)).presence).join());
    const response = Object.assign(new EventEmitter(), {
      write,
      writeHead() {},
      end: () => heard.push('end'),
    });
    streams.follow(match, { viewer, address: 'here', seconds }, response);
    return heard;
  };

  const [plain, brief] = [follow('p1'), follow('p2', 0)];
  jest.advanceTimersByTime(14_999);
  expect([plain, brief]).toEqual([
    ['connected,away', 'connected,connected'],
    ['connected,connected', 'end'],
  ]);
  jest.advanceTimersByTime(60_000);
  expect(plain.slice(2)).toEqual(['connected,away']);
});

test('when the streams are all taken, a spectator gives way to a seat, and a seat can always poll', () => {
  jest.useFakeTimers();
  jest.replaceProperty(LIMITS, 'streams', 2);
  const ledger = { version: 1, tokens: { p1: 'a', p2: 'b' }, keys: '' };
  const saved = new SavedSeries(beginSeries({}, { ledger }));
  const streams = new Streams();
  const cut = [];
  const follow = (name, viewer, seconds) => {
    const response = Object.assign(new EventEmitter(), {
      write() {},
      writeHead() {},
      end() {},
      destroy: () => cut.push(name) && response.emit('close'),
    });
    streams.follow(
      { saved, watchers: new Set(), awaited: new Map() },
      { viewer, address: name, seconds },
      response,
    );
  };
  for (const name of ['first', 'second']) follow(name, null);
  expect(() => follow('third', null)).toThrow('2 open streams');

  follow('Ada', 'p1');
  expect(cut).toEqual(['first']);
  follow('Bo', 'p2');
  expect(() => follow('Cy', 'p1')).toThrow('2 open streams');
  follow('Cy', 'p1', 0);
  expect(cut).toEqual(['first', 'second']);
});
