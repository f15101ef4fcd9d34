import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { createActor, fromCallback, fromPromise } from 'xstate';
import { deliveryMachine } from '../../src/connection/delivery.chart.js';
import { requestMachine } from '../../src/connection/request.chart.js';
import { Game } from '../../src/index.js';
import { MemoryStore } from '../../src/storage/memoryStore.js';
import { tableOn } from '../../src/table/effects.js';
import { parentThat } from '../support/table.js';

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

const view = new Game().view('p1');
/** A state in which the viewer has fired at these columns. */
const stateAt = (version, ...columns) => ({
  version,
  view,
  shots: columns.map((column) => ({ by: 'p1', at: { row: 0, column } })),
  score: { p1: 0, p2: 0 },
});
const RESIGN = { type: 'REQUEST', request: { type: 'MOVE', move: { type: 'resign' } } };

/** A connection that has heard its first state. Each move waits for the test to settle it, and a reading gets the last state. */
function connect(delays = {}, entry = {}, first = stateAt(1)) {
  const seen = {
    streams: [],
    posts: [],
    said: [],
    unsettled: [],
    seconds: [],
    routes: [],
  };
  let latest = first;
  const ask = fromPromise(async ({ input }) => {
    if (!input.route) return { ok: true, value: latest };
    seen.routes.push(input.route);
    seen.posts.push([Date.now(), input.key]);
    return new Promise((resolve, reject) => seen.unsettled.push({ resolve, reject }));
  });
  const store = new MemoryStore();
  const address = { seat: { player: 'p1' } };
  store.put({ kind: 'remote', series: 'a', summary: {}, ...address, ...entry });
  const request = requestMachine.provide({ actors: { ask } });
  const machine = tableOn(store).implementations.actors.connection.provide({
    actors: {
      stream: fromCallback(({ input }) => {
        seen.streams.push(Date.now());
        seen.seconds.push(input.seconds);
      }),
      delivery: deliveryMachine.provide({ actors: { request }, delays }),
    },
    delays,
  });
  const hear = ({ type, contact, reason, report }) =>
    type !== 'SENDING' &&
    seen.said.push(
      reason?.message ??
        contact ??
        (type === 'ACCEPTED' ? type : undefined) ??
        (report?.isSetBack ? `back to ${report.version}` : report?.version) ??
        type,
    );
  const parent = parentThat(hear);
  const actor = createActor(machine, { parent, input: { series: 'a', address, key: 'key' } });
  const send = (event) => {
    latest = event.state ?? latest;
    actor.send(event);
  };
  actor.start();
  send({ type: 'HEARD', state: first });
  send({ type: 'HEARD' });
  /** Answers the move with a version or a refusal's code, or else loses it. */
  const settle = async (answer) => {
    await jest.advanceTimersByTimeAsync(0);
    const request = seen.unsettled.pop();
    const error = { code: answer, message: answer };
    if (typeof answer === 'string') request.resolve({ ok: false, error });
    else if (answer) request?.resolve({ ok: true, value: stateAt(answer) });
    else request?.reject(new Error('lost'));
    await jest.advanceTimersByTimeAsync(0);
  };
  return { ...seen, send, settle, kept: () => store.get() };
}

test('a stream that falls silent is opened again, at once after a sleep, and never once it is gone', () => {
  const { send, streams, said } = connect();
  jest.advanceTimersByTime(20_000);
  send({ type: 'HEARD' });
  jest.advanceTimersByTime(26_000);
  send({ type: 'WAKE' });
  send({ type: 'GONE' });
  send({ type: 'WAKE' });
  jest.advanceTimersByTime(60_000);
  expect([streams, said.join()]).toEqual([[0, 45_250, 46_000], '1,lost,gone']);
});

test('a move is repeated under one key, ever more slowly, and is reported before it is accepted', async () => {
  const { send, settle, posts, said } = connect();
  send(RESIGN);
  for (const wait of [250, 500, 1000]) {
    await settle();
    await jest.advanceTimersByTimeAsync(wait);
  }
  await settle(2);
  send(RESIGN);
  expect(posts).toEqual([...[0, 250, 750, 1750].map((time) => [time, 'key-0']), [1750, 'key-1']]);
  expect(said.join()).toBe('1,lost,live,2,ACCEPTED');
});

test('an answer that the stream has overtaken, or a state older than an answer, is not reported', async () => {
  const { send, settle, said } = connect();
  send(RESIGN);
  send({ type: 'HEARD', state: stateAt(3) });
  await settle(2);
  send({ type: 'HEARD', state: stateAt(2) });
  expect(said.join()).toBe('1,3,ACCEPTED');
});

test('a stream that runs out is renewed in silence, and a tab that yields only polls', () => {
  const { send, streams, seconds, said } = connect();
  for (const [type, wait] of [
    ['ENDED', 1000],
    ['YIELD', 3000],
    ['ENDED', 3000],
    ['WAKE', 0],
  ]) {
    send({ type });
    jest.advanceTimersByTime(wait);
  }
  expect([streams, seconds, said]).toEqual([[0, 125, 1000, 6000, 7000], [20, 20, 0, 0, 20], [1]]);
});

test('a stream that brings no heartbeat gives way to quick polls, and is tried again after a minute', () => {
  const { send, streams, seconds, said } = connect();
  send({ type: 'WAKE' });
  send({ type: 'HEARD', state: stateAt(2) });
  jest.advanceTimersByTime(2000);
  while (seconds.at(-1) === 0) {
    send({ type: 'ENDED' });
    jest.advanceTimersByTime(400);
  }
  expect([streams.slice(1, 4), streams.at(-1), said]).toEqual([[0, 2000, 2400], 62_000, [1, 2]]);
});

test("the server's reason for refusing a stream is told, once, and the stream is tried again", () => {
  const { send, said } = connect();
  for (const message of [undefined, 'Damaged.', 'Damaged.']) {
    send({ type: 'DROPPED', reason: message && { code: 'damaged', message } });
    jest.advanceTimersByTime(3000);
  }
  send({ type: 'HEARD' });
  expect(said.join()).toBe('1,lost,Damaged.,live');
});

test.each(['closed', 'not-saved', 'too-many'])(
  'after %s a move stays kept, and the reason is told until the move has counted',
  async (code) => {
    const { send, settle, said, kept } = connect();
    send(RESIGN);
    await settle(code);
    expect(kept().pending.key).toBe('key-0');
    await jest.advanceTimersByTimeAsync(250);
    await settle();
    await jest.advanceTimersByTimeAsync(500);
    await settle(2);
    expect(said.join()).toBe(`1,${code},lost,live,2,ACCEPTED`);
  },
);

test.each([
  ['is still due', stateAt(2), 3, 'moves?version=2', 'ACCEPTED'],
  ['has counted already', stateAt(2, 0), 2, 'moves?version=0', 'ACCEPTED'],
  ['is too late', stateAt(2, 0), 'stale', 'moves?version=0', 'REFUSED'],
])('a move from before a reload that %s ends so', async (_, state, answer, route, end) => {
  const before = connect();
  before.send(RESIGN);
  const { settle, routes, posts, said, kept } = connect({}, before.kept(), state);
  await settle(answer);
  expect([routes, posts, said.at(-1), kept().pending]).toEqual([
    [route],
    [[0, 'key-0']],
    end,
    undefined,
  ]);
  expect(kept().notice !== undefined).toBe(end === 'REFUSED');
});

test("a volley's marks are kept until a shot is fired", () => {
  const inTurn = (...args) => ({ ...stateAt(...args), view: { ...view, turn: 'p1' } });
  const marked = [{ row: 1, column: 1 }];
  const { send, kept } = connect({}, {}, inTurn(1));
  send({ type: 'REQUEST', request: { type: 'KEEP_MARKS', marked } });
  const reloads = [inTurn(2), inTurn(3, 0)].map((state) => connect({}, kept(), state));
  expect(reloads.map((each) => each.kept().marked)).toEqual([marked, undefined]);
});

test('a move says which version it is for', () => {
  const { send, routes } = connect({}, {}, stateAt(7));
  send(RESIGN);
  expect(routes).toEqual(['moves?version=7']);
});

test('a move that is stale is sent again only while its own player has not moved', async () => {
  const { send, settle, routes, said } = connect();
  send(RESIGN);
  for (const state of [stateAt(2), stateAt(3, 0), stateAt(3, 0)]) {
    send({ type: 'HEARD', state });
    await settle('stale');
  }
  expect([routes.map((route) => route.at(-1)).join(), said.at(-1)]).toEqual(['1,2,0', 'REFUSED']);
});

test.each([
  ['an older state', stateAt(4, 0), 'back to 4'],
  ['a newer one with other shots', stateAt(6, 0, 7, 8), 'back to 6'],
  ['a newer one with the same shots', stateAt(6, 0, 1, 2), 6],
])('a server that comes back with %s is followed', (_, state, told) => {
  const { send, said, kept } = connect({}, {}, stateAt(5, 0, 1));
  send({ type: 'WAKE' });
  send({ type: 'HEARD', state });
  expect([said, kept().version]).toEqual([[5, told], state.version]);
});

test('a server that went back while the page was closed is noticed too', () => {
  expect(connect({}, { version: 5 }).said).toEqual(['back to 1']);
});

/** What the table should have heard after each step, stated apart from the chart. */
const STEPS = {
  hear: (is) => (is.down = false),
  drop: (is) => (is.down = true),
  move: (is) => (is.gone ? is.answers++ : (is.moving = true)),
  lose: (is) => (is.repeating = is.moving),
  answer: (is) =>
    Object.assign(is, { answers: is.answers + is.moving, moving: false, repeating: false }),
  gone: (is) => Object.assign(STEPS.answer(is), { gone: true }),
};

test('contact is live only while both regions are well, gone is for good, and no move hangs', async () => {
  const contacts = new Set();
  const walks = fc.array(fc.constantFrom(...Object.keys(STEPS)), { maxLength: 10, size: 'max' });
  const property = fc.asyncProperty(walks, async (walk) => {
    const { send, settle, said } = connect({ backOff: 0 });
    const is = { answers: 0, moving: false };
    const events = {
      hear: { type: 'HEARD' },
      drop: { type: 'DROPPED' },
      gone: { type: 'GONE' },
      move: RESIGN,
    };
    for (const step of walk) {
      if (events[step]) send(events[step]);
      else await settle(step === 'answer' ? 1 : undefined);
      await jest.advanceTimersByTimeAsync(2);
      STEPS[step](is);

      const contact = said.findLast((word) => /^[a-z]/.test(word)) ?? 'live';
      expect([contact, said.filter((word) => /ACCEPTED|REFUSED/.test(word)).length]).toEqual([
        is.gone ? 'gone' : is.down || is.repeating ? 'lost' : 'live',
        is.answers,
      ]);
      contacts.add(contact);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(contacts).toEqual(new Set(['live', 'lost', 'gone']));
});
