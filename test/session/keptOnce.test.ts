import { setImmediate as tick } from 'node:timers/promises';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { formatLink } from '../../src/connection/link.js';
import { BrowserStore } from '../../src/storage/browserStore.js';
import { fileOf } from '../../src/storage/entryText.js';
import { Logbook } from '../support/logbook.js';
import { across } from '../support/moves.js';
import { createNetwork } from '../support/network.js';
import { openSession } from '../support/session.js';
import { Browser } from '../support/store.js';

// The worker exists only in a build, and two people need none.
jest.mock('../../src/server/thinker.js', () => ({}));

beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] }));
afterEach(() => {
  jest.useRealTimers();
  jest.restoreAllMocks();
});

const CRUISER = across('Cruiser', 'A1');
const CELLS = 'A1 A2 A3 B1 B2 B3'.split(' ');
const TABS = ['laptop', 'laptop', 'phone'];

async function pass(ms) {
  for (let left = ms; left >= 0; left -= 500) {
    jest.advanceTimersByTime(Math.min(left, 500));
    for (let turns = 0; turns < 8; turns++) await tick();
  }
}

/** A match on this device, in the logbook's terms. Its first player's name is its own. */
function matchIn({ record, summary: { names, score } }) {
  const { fleets, shots, resigned } = JSON.parse(record);
  const placed = Object.keys(fleets).filter((player) => fleets[player].length > 0);
  const steps = [...placed, ...shots, ...(resigned ? [`${resigned}-resigned`] : [])];
  return { match: `${names.p1}:${score.p1}-${score.p2}`, steps };
}

/** Ada has two tabs on a laptop and one on a phone. She plays Bo on a server, and friends on each device. */
async function live(steps, bend = (url) => url) {
  const book = new Logbook();
  const network = createNetwork((key, file) => book.count(key, file));
  jest.spyOn(globalThis, 'fetch').mockImplementation((url, init) => network.fetch(bend(url), init));
  const call = async (route, token, body) => {
    const init = { method: body && 'POST', body: JSON.stringify(body) };
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    return (await network.fetch(`http://bo/api/matches${route}`, { ...init, headers })).json();
  };
  const { id, token, invitation } = await call('', null, { rules: 'duel', name: 'Ada' });
  const bo = (await call(`/${id}/join`, null, { invitation, name: 'Bo' })).token;
  const linkOn = (device, seat) => ({
    from: 'link',
    link: formatLink({ server: `http://${device}/`, id, token: seat }),
  });

  const browsers = { laptop: new Browser(), phone: new Browser() };
  const tabs = [];
  for (const device of TABS) {
    tabs.push(await openSession(linkOn(device, token), { browser: browsers[device] }));
  }
  const [files, unanswered] = [[], new Map()];
  const rowsIn = (tab) => tab.store.list();
  const pendingIn = (tab) => rowsIn(tab).find(({ entry }) => entry.pending)?.entry.pending;
  const open = (tab, source) => tab.session.send({ type: 'OPEN', source });

  function send(tab, device, ...inputs) {
    const { score, shots } = tab.screen();
    for (const input of inputs) tab.sessionScreen().table.send(input);
    const pending = pendingIn(tab);
    if (!pending || unanswered.has(pending.key)) return;
    const fired = shots.filter(({ by }) => by === 'p1').length;
    book.choose(pending.key, pending.move.type, score.p1 + score.p2 + 1, fired);
    unanswered.set(pending.key, device);
  }

  const actions = {
    play(tab, device, pick) {
      if (tab.sessionScreen().kind === 'elsewhere') return tab.session.send({ type: 'TAKE_BACK' });
      if (!tab.sessionScreen().table) return open(tab, linkOn(device, token));
      const { kind, view, presence } = tab.screen();
      const mayRematch =
        presence ?? !(tab.sessionScreen().sequel || book.hasForked(`${view?.players.p1.name}:`));
      const inputs = {
        placing: [{ type: 'PLACING.PLACE', placement: CRUISER }, { type: 'PLACING.READY' }],
        handOver: [{ type: 'CONTINUE' }],
        aiming: [{ type: 'FIRE', target: CELLS[pick % CELLS.length] }],
        result: mayRematch ? [{ type: 'REMATCH' }] : [],
      };
      if (inputs[kind]) send(tab, device, ...inputs[kind]);
    },
    resign(tab, device) {
      if (!tab.sessionScreen().table || !tab.screen().may?.resign) return;
      send(tab, device, { type: 'RESIGN' }, { type: 'CONTINUE' });
    },
    async answer(_, __, pick) {
      const { view } = await call(`/${id}`, bo);
      const moves = {
        setup: { type: 'placeFleet', placements: [CRUISER] },
        inProgress: pick % 4 ? { type: 'fire', target: CELLS[pick % 6] } : { type: 'resign' },
        won: { type: 'rematch' },
      };
      await call(`/${id}/moves`, bo, moves[view.phase]);
    },
    async reload(tab, device) {
      const { open: match, kind } = tab.sessionScreen();
      const source = kind === 'playing' && { from: 'store', id: tab.id(), ...match };
      tab.session.stop();
      tabs[tabs.indexOf(tab)] = await openSession(source || null, { browser: browsers[device] });
    },
    watch: (tab, device) => open(tab, linkOn(device)),
    sit: (tab, device) => open(tab, linkOn(device, token)),
    leave: (tab) => tab.session.send({ type: 'LEAVE' }),
    begin: (tab, _, __, step) =>
      open(tab, { from: 'new', options: { rules: 'duel', names: { p1: `Guest${step}` } } }),
    choose: (tab, _, pick) =>
      open(tab, { from: 'store', id: rowsIn(tab)[pick % rowsIn(tab).length].id }),
    download: (tab) =>
      files.push(
        ...rowsIn(tab)
          .filter(({ entry }) => entry.record)
          .map(({ entry }) => entry),
      ),
    upload(tab, device, pick) {
      const file = files.at(-1 - (pick % files.length));
      if (!file) return;
      open(tab, { from: 'file', name: 'match.json', bytes: [...Buffer.from(fileOf(file))] });
      const { match, steps: seen } = matchIn(file);
      if (match.startsWith('Guest')) book.see(device, match, seen);
    },
    line: (_, device, pick) =>
      network.setLine(device, ['up', 'up', 'down', 'slow', 'deaf'][pick % 5]),
    release: () => network.release(),
    wait: () => pass(3000),
  };

  function look(isQuiet) {
    for (const [index, tab] of tabs.entries()) {
      const { view, shots, score, presence } = tab.sessionScreen().table ? tab.screen() : {};
      if (presence || !view?.players.p1.name.startsWith('Guest')) continue;
      book.see(TABS[index], `${view.players.p1.name}:${score.p1}-${score.p2}`, [
        ...['p1', 'p2'].filter((player) => view.players[player].ready),
        ...shots.map(({ at }) => 'AB'[at.row] + (at.column + 1)),
        ...(view.resigned ? [`${view.resigned}-resigned`] : []),
      ]);
    }
    for (const [key, device] of unanswered) {
      const own = tabs.filter((_, index) => TABS[index] === device);
      if (pendingIn(own[0])?.key === key) continue;
      const tells = (tab) => tab.sessionScreen().matches.some(({ entry }) => entry.notice);
      book.end(key, own.every(tells));
      unanswered.delete(key);
      for (const { entry } of rowsIn(own[0])) {
        if (entry.notice) own[0].session.send({ type: 'DISMISS', series: entry.series });
      }
    }
    for (const [index, tab] of tabs.entries()) {
      const rows = rowsIn(tab).map(({ entry }) =>
        entry.summary.names.p1 === 'Ada' ? entry.summary : matchIn(entry),
      );
      book.checkList(TABS[index], rows, isQuiet);
    }
  }

  try {
    await pass(100);
    for (const [step, [index, action, pick]] of steps.entries()) {
      await actions[action](tabs[index], TABS[index], pick, step);
      await pass(300);
      look(false);
    }
    for (const device of TABS) network.setLine(device, 'up');
    network.release();
    await pass(20_000);
    look(false);
    for (const tab of tabs) actions.leave(tab);
    await pass(500);
    look(true);
    book.checkMoves();
    return book;
  } finally {
    for (const { session } of tabs) session.stop();
    await network.close();
    jest.clearAllTimers();
  }
}

/** Steps by any tab, with each action as often as it is named. */
function walkOf(actions) {
  const step = fc.tuple(fc.nat(2), fc.constantFrom(...actions.split(' ')), fc.nat(59));
  return fc.array(fc.noBias(step), { minLength: 70, maxLength: 70 });
}

const ONLINE = 'play play play play answer answer answer resign line line release wait reload';
const FILES = 'play play play play play play play resign download download upload upload choose';
const WALKS = [
  ...fc.sample(walkOf(ONLINE), { seed: 1, numRuns: 25 }),
  ...fc.sample(walkOf(`${ONLINE} ${ONLINE} watch sit leave choose download upload`), {
    seed: 2,
    numRuns: 25,
  }),
  ...fc
    .sample(walkOf(`${FILES} ${FILES} reload answer`), { seed: 3, numRuns: 15 })
    .map((walk) => [[0, 'begin'], ...walk]),
];

test('each match is listed once and at its true score, and each move counts where it was meant or is reported', async () => {
  const met = new Set();
  for (const walk of WALKS) {
    const book = await live(walk);
    if (book.faults.length > 0) expect([book.faults[0], walk.join(' ')]).toEqual([]);
    for (const each of book.met) met.add(each);
  }
  const ends = ['placeFleet', 'fire', 'resign', 'rematch'].flatMap((type) => [
    `${type} counted`,
    `${type} dropped`,
  ]);
  expect([...met].sort()).toEqual([...ends, 'fork', 'series'].sort());
});

async function firstFault(bend) {
  for (const walk of WALKS) {
    const { faults } = await live(walk, bend);
    if (faults.length > 0) return faults[0];
  }
}

test('those walks find a fault if the server is not told which version a move is for', async () => {
  expect(await firstFault((url) => url.replace('?version', '?ignored'))).toMatch(
    'counted in match',
  );
});

test('those walks find a fault if a rematch takes the place of the match before it', async () => {
  jest.spyOn(BrowserStore.prototype, 'follow').mockImplementation(function (entry) {
    for (const { id, entry: kept } of this.list())
      if (kept.series === entry.series) this.remove(id);
    this.put(entry);
  });
  expect(await firstFault()).toMatch('are listed as');
});
