import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { fileOf, formatEntry, openEntry } from '../../src/storage/entryText.js';
import { battle, valueOf } from '../support/moves.js';
import { openSession } from '../support/session.js';
import { Browser } from '../support/store.js';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const DUEL = { from: 'new', options: { rules: 'duel' } };
const OLD_ENTRIES = readFileSync('test/fixtures/entries-1.jsonl', 'utf8').trim().split('\n');
const settle = () => jest.advanceTimersByTime(400);
const play = ({ session }, ...types) =>
  types.forEach((type) => session.send({ type: 'PLAY', input: { type } }));
const press = ({ session }, input) => session.send({ type: 'PRESS', input });
const file = (text) => ({ from: 'file', name: 'notes.txt', bytes: [...Buffer.from(text)] });

test('a press meant for one screen does not act on the next, in the table or outside it', async () => {
  const live = await openSession(DUEL);
  settle();
  play(live, 'PLACING.RANDOM', 'PLACING.READY', 'CONTINUE');
  expect(live.screen().kind).toBe('handOver');
  settle();
  play(live, 'CONTINUE');
  settle();
  play(live, 'RESIGN', 'CONTINUE');
  expect(live.screen().kind).toBe('resigning');
  settle();
  play(live, 'CONTINUE', 'REMATCH');
  press(live, { type: 'LEAVE' });
  expect(live.screen().kind).toBe('result');
  settle();
  press(live, { type: 'LEAVE' });
  press(live, { type: 'DELETE', id: live.store.list()[0].id });
  expect(live.sessionScreen()).toMatchObject({ kind: 'lobby', toDelete: null });
});

test('a double tap on the other resigner does not switch back', async () => {
  const live = await openSession(DUEL);
  settle();
  play(live, 'RESIGN');
  settle();
  for (const player of ['p2', 'p1'])
    live.session.send({ type: 'PLAY', input: { type: 'RESIGN', player } });
  expect(live.screen()).toMatchObject({ kind: 'resigning', player: 'p2' });
});

test('leaving, opening another and a rematch all keep the match; only Delete removes it', async () => {
  const live = await openSession(DUEL);
  for (const type of ['RESIGN', 'CONTINUE', 'REMATCH']) live.sessionScreen().table.send({ type });
  live.session.send({ type: 'OPEN', source: DUEL });
  await live.opened();
  live.session.send({ type: 'LEAVE' });
  const phases = () =>
    live
      .entries()
      .map(({ summary }) => summary.phase)
      .join();
  expect(phases()).toBe('won,setup,setup');

  for (const answer of ['CANCEL', 'CONFIRM']) {
    expect(phases()).toBe('won,setup,setup');
    live.session.send({ type: 'DELETE', id: [...live.browser.texts.keys()][0] });
    live.session.send({ type: answer });
  }
  expect(phases()).toBe('setup,setup');
});

test('a file that is no match is named with the cause, and one that is kept already is not kept twice', async () => {
  const live = await openSession(file('shopping'));
  expect(live.sessionScreen().problem).toBe(
    'notes.txt is not a saved match. Choose a file that this game has saved.',
  );
  expect(live.entries().length).toBe(0);
  for (let twice = 0; twice < 2; twice++) {
    live.session.send({ type: 'OPEN', source: file(readFileSync('test/fixtures/format-1.json')) });
    await live.opened();
  }
  expect([live.sessionScreen().problem, live.entries().length, live.screen().kind]).toEqual([
    null,
    1,
    'aiming',
  ]);
});

test.each([
  ['{ "format": 9 }', /^notes.txt cannot be opened. The record has format 9, which is newer/],
  [battle().save().slice(0, 90), /^notes.txt cannot be opened. The record is cut short/],
  [
    JSON.stringify({ ...JSON.parse(battle().save()), meta: { computer: 'brutal' } }),
    /opened. The computer has no level "brutal". Its levels are easy, medium, hard, expert.$/,
  ],
  ['{ "name": "package" }', /^notes.txt is not a saved match. Choose/],
])('a file that seems to be a match is not called anything else (%#)', async (text, problem) => {
  expect((await openSession(file(text))).sessionScreen().problem).toMatch(problem);
});

/** The open match as the file that Download gives. */
const downloaded = (live) => file(fileOf(live.store.get(live.id())));
const fire = (live, cells) =>
  cells.split(' ').forEach((target) => live.sessionScreen().table.send({ type: 'FIRE', target }));

test.each([
  ['that this game has saved', downloaded],
  ['that names no series', (live) => file(valueOf(Game.load(live.entries()[0].record)).save())],
])('a file %s is recognised, wherever it has been played on', async (_, copyOf) => {
  const here = await openSession({ from: 'new', options: {} });
  for (const type of Array(2).fill(['PLACING.RANDOM', 'PLACING.READY', 'CONTINUE']).flat()) {
    here.sessionScreen().table.send({ type });
  }
  fire(here, 'A1 A1');
  const first = copyOf(here);
  const playedOn = async (cells) => {
    const elsewhere = await openSession(first);
    fire(elsewhere, cells);
    return downloaded(elsewhere);
  };
  const [further, other] = [await playedOn('B1 B1'), await playedOn('C1')];

  const seen = [];
  for (const copy of [further, first, further]) {
    await here.open(copy);
    seen.push([
      here.screen().shots.length,
      here.entries().length,
      here.sessionScreen().open.remark,
    ]);
  }
  expect(seen).toEqual([
    [4, 1, undefined],
    [4, 1, expect.stringContaining('is an older copy')],
    [4, 1, undefined],
  ]);
  for (let twice = 0; twice < 2; twice++) await here.open(other);
  expect(here.entries().map(({ summary }) => summary.shots)).toEqual([4, 3]);
});

test('an opened file is dated by its text, or else by its name, or else by its own date', async () => {
  const record = battle().save();
  const entry = (time) => formatEntry(valueOf(openEntry(record)), time);
  const dateOf = async (text, name) => {
    const live = await openSession({ ...file(text), name, modified: 3000 });
    return live.sessionScreen().matches[0].time;
  };
  expect([
    await dateOf(entry(1000), 'a-2020-03-04.json'),
    await dateOf(record, 'a-2020-03-04 (1).json'),
    await dateOf(entry(1e20), 'a-2020-13-45.json'),
  ]).toEqual([1000, new Date(2020, 2, 4).getTime(), 3000]);
});

/** Resigns the open match and asks for a rematch, past the gate. */
async function rematch(live) {
  for (const type of ['CONTINUE', 'RESIGN', 'CONTINUE']) live.sessionScreen().table.send({ type });
  settle();
  play(live, 'REMATCH');
  await live.opened();
}

async function reopen(live, id) {
  await live.open(id ? { from: 'store', id } : DUEL);
  settle();
}

test('a rematch from an earlier match of a series is asked about, and then begins a series of its own', async () => {
  const live = await openSession(DUEL);
  const first = live.id();
  await rematch(live);
  await rematch(live);
  const latest = live.id();
  await reopen(live, first);
  for (const answer of ['CANCEL', 'CONFIRM']) {
    settle();
    play(live, 'REMATCH');
    expect(live.sessionScreen()).toMatchObject({ isForking: true, sequel: { id: latest } });
    live.session.send({ type: answer });
  }
  await live.opened();
  expect(live.screen()).toMatchObject({ kind: 'placing', score: { p1: 0, p2: 1 } });
  await rematch(live);
  expect(live.screen()).toMatchObject({ kind: 'placing', score: { p1: 0, p2: 2 } });
  await reopen(live, first);
  expect(live.sessionScreen().sequel.id).toBe(latest);
});

test("a rematch starts from the series' true score, whatever another tab has written", async () => {
  const live = await openSession(DUEL);
  for (let lost = 0; lost < 2; lost++) await rematch(live);
  for (const type of ['RESIGN', 'CONTINUE']) live.sessionScreen().table.send({ type });
  await openSession(DUEL, { browser: live.browser });
  settle();
  play(live, 'REMATCH');
  expect([live.sessionScreen().isForking, live.screen().score]).toEqual([false, { p1: 0, p2: 3 }]);
});

test('a deleted match that is opened again from its file is back in its series', async () => {
  const live = await openSession(DUEL);
  const first = live.id();
  await rematch(live);
  const [copy, second] = [file(fileOf(live.store.get(first))), live.id()];
  live.store.remove(first);
  await live.open(copy);
  expect([live.id(), live.sessionScreen().sequel.id]).toEqual([first, second]);
});

test('a separate match with the same settings is no part of a series', async () => {
  const live = await openSession(DUEL);
  for (const type of ['RESIGN', 'CONTINUE']) live.sessionScreen().table.send({ type });
  const first = live.id();
  await reopen(live);
  await rematch(live);
  await reopen(live, first);
  play(live, 'REMATCH');
  expect(live.screen()).toMatchObject({ kind: 'placing', score: { p1: 0, p2: 1 } });
});

test('an entry that was stored without a series keeps its score, in a file too, and gets one with its rematch', async () => {
  const browser = new Browser({ [`match:${'a'.repeat(32)}`]: OLD_ENTRIES[0] });
  const [id] = browser.tab().migrate().values();
  const live = await openSession({ from: 'store', id }, { browser });
  const copy = await openSession(downloaded(live));
  expect([live.screen().score, copy.screen().score]).toEqual(Array(2).fill({ p1: 2, p2: 1 }));
  await rematch(live);
  await reopen(live, id);
  expect(live.sessionScreen().sequel.entry.score).toEqual({ p1: 3, p2: 1 });
});

test('one inspector hears the session, the table, the referee, the match and its ships as parent and child', async () => {
  const links = new Set();
  const chartOf = (actor) => actor?.logic.id;
  const inspect = ({ type, actorRef }) =>
    type === '@xstate.actor' &&
    chartOf(actorRef) &&
    links.add(`${chartOf(actorRef._parent)} > ${chartOf(actorRef)}`);
  const live = await openSession(DUEL, { inspect });
  await live.open({ from: 'text', text: OLD_ENTRIES[2] });
  live.session.stop();
  expect([...links].sort()).toEqual([
    'connection > delivery',
    'delivery > request',
    'match > ship',
    'referee > match',
    'session > table',
    'table > connection',
    'table > placing',
    'table > referee',
    'undefined > session',
  ]);
});

test('a failed save travels up to the session, which tries again until it works', async () => {
  const live = await openSession(DUEL);
  live.browser.room = 0;
  live.sessionScreen().table.send({ type: 'PLACING.RANDOM' });
  jest.advanceTimersByTime(3000);
  expect([live.sessionScreen().cause, live.screen().isComplete]).toEqual([
    expect.stringContaining('full'),
    true,
  ]);
  live.browser.room = Infinity;
  jest.advanceTimersByTime(1000);
  expect(live.sessionScreen().cause).toBeNull();
});

test('a match that is too large to write is not called saved a second later', async () => {
  const meta = `"meta":{"deep":${'['.repeat(100_000)}${']'.repeat(100_000)}},"shots"`;
  const live = await openSession({ from: 'text', text: battle().save().replace('"shots"', meta) });
  live.sessionScreen().table.send({ type: 'FIRE', target: 'A1' });
  jest.advanceTimersByTime(5000);
  expect(live.sessionScreen().cause).toContain('too large');
});

test('leaving while a link is being opened takes no seat, and keeps nothing', async () => {
  const asked = [];
  const state = { view: new Game().view(), shots: [], presence: { p2: 'invited' } };
  const slow = jest.spyOn(globalThis, 'fetch').mockImplementation(async (url) => {
    asked.push(url);
    await new Promise((resolve) => setTimeout(resolve, 100));
    return Response.json(state);
  });
  const live = await openSession(null);
  const id = 'a'.repeat(24);
  const link = `http://127.0.0.1:1/#match=${id}&invitation=${'b'.repeat(32)}`;
  live.session.send({ type: 'OPEN', source: { from: 'link', link, guest: {} } });
  await jest.advanceTimersByTimeAsync(50);
  live.session.send({ type: 'LEAVE' });
  await jest.advanceTimersByTimeAsync(20_000);
  slow.mockRestore();
  expect([asked, live.entries().length]).toEqual([[`http://127.0.0.1:1/api/matches/${id}`], 0]);
});

test('a second press of Start, while the server is asked, asks for no second match', async () => {
  const silent = jest.spyOn(globalThis, 'fetch').mockReturnValue(new Promise(() => {}));
  const live = await openSession(null);
  for (let twice = 0; twice < 2; twice++) {
    press(live, { type: 'OPEN', source: { ...DUEL, server: 'http://127.0.0.1:1/' } });
    await jest.advanceTimersByTimeAsync(500);
  }
  expect(silent).toHaveBeenCalledTimes(1);
  silent.mockRestore();
});

test('an entry in its first format opens, with its score or its seat', () => {
  const [local, ...others] = OLD_ENTRIES;
  expect(valueOf(openEntry(local))).toMatchObject({
    score: { p1: 2, p2: 1 },
    summary: { shots: 5 },
  });
  expect(others.map((text) => valueOf(openEntry(text)))).toMatchObject(
    others.map((text) => JSON.parse(text.replace('moment', 'progress')).match),
  );
});

test('a saved match is replayed once to prove it, and once by its referee', async () => {
  const replays = jest.spyOn(Game, 'fromRecord');
  const text = battle().save();
  const { browser, id } = await openSession(file(text));
  await openSession({ from: 'store', id: id() }, { browser });
  await openSession({ from: 'text', text });
  expect(replays).toHaveBeenCalledTimes(3);
  replays.mockRestore();
});

test('against the computer no turn begins with a closed gate', async () => {
  const options = { rules: { fleet: [5, 5] }, computer: 'easy', seed: 1 };
  const live = await openSession({ from: 'new', options }, { pauses: true });
  settle();
  play(live, 'PLACING.RANDOM', 'PLACING.READY');
  settle();
  const closed = [];
  live.session.subscribe(() => live.sessionScreen().isSettling && closed.push(live.screen().kind));
  for (const target of ['A1', 'A2']) {
    live.session.send({ type: 'PLAY', input: { type: 'FIRE', target } });
    await jest.advanceTimersByTimeAsync(1810);
  }
  expect([live.screen().kind, live.screen().shots.length, closed]).toEqual(['aiming', 4, []]);
});
