import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { createActor, fromCallback, fromPromise } from 'xstate';
import { connectionMachine } from '../../machines/connection.js';

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

function connect(answer) {
  const seen = { streams: [], posts: [], said: [] };
  const stream = fromCallback(() => void seen.streams.push(Date.now()));
  const post = fromPromise(({ input }) => answer(seen.posts.push([Date.now(), input.key])));
  const connection = createActor(connectionMachine.provide({ actors: { stream, post } }));
  connection.on('*', ({ type, contact }) => seen.said.push(contact ?? type));
  return { ...seen, send: connection.start().send };
}

test('a stream that falls silent is opened again, at once after a sleep, and never once it is gone', () => {
  const { send, streams, said } = connect();
  send({ type: 'HEARD' });
  jest.advanceTimersByTime(20_000);
  send({ type: 'HEARD' });
  jest.advanceTimersByTime(26_000);
  send({ type: 'WAKE' });
  send({ type: 'GONE' });
  jest.advanceTimersByTime(60_000);
  expect([streams, said.join()]).toEqual([[0, 45_250, 46_000], 'live,live,lost,gone']);
});

test('a move is repeated under one key, ever more slowly, and the player is told meanwhile', async () => {
  const { send, posts, said } = connect(async (tries) => {
    if (tries < 4) throw new Error('lost');
    return { type: 'ACCEPTED' };
  });
  send({ type: 'SEND', letter: { move: { type: 'resign' }, key: 'one' } });
  await jest.advanceTimersByTimeAsync(5000);
  expect(posts).toEqual([0, 250, 750, 1750].map((time) => [time, 'one']));
  expect(said.join()).toBe('lost,lost,lost,live,ACCEPTED');
});
