import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { chooseFleet, chooseVolley } from '../dist/src/index.opponent.js';
import { battleshipIn, cleanUp, cleanUps, launch, newFolder, poster } from './launch.js';
import { generateMatches, LARGE } from './matches.js';
import { median, RELEASE, report } from './report.js';

const MATCHES = 1000;
const ROUNDS = 5;
/** Shots in each match in each round; no match of random shots is over before the last round. */
const SHOTS = 16;
const AT_ONCE_IN_SET_UP = 50;

/** Rules that fit, but only after the longest search for room that a server allows. */
const CROWDED = {
  rows: 26,
  columns: 26,
  touching: 'corners',
  fleet: [
    15, 14, 6, 11, 8, 11, 11, 8, 15, 14, 14, 14, 11, 12, 11, 15, 13, 14, 13, 10, 16, 14, 12, 7, 12,
    8, 16,
  ],
};
const CROWDED_MATCHES = 20;

const LARGE_MATCHES = 4;

const scripts = generateMatches('classic', 50);
/** Sets every match up; each becomes a function that makes its shot of a given number. */
async function setUp(open) {
  const matches = [];
  while (matches.length < MATCHES) {
    const indexes = Array.from({ length: AT_ONCE_IN_SET_UP }, (_, index) => matches.length + index);
    matches.push(
      ...(await Promise.all(indexes.map((index) => open(index, scripts[index % scripts.length])))),
    );
  }
  return matches;
}

async function ours(main) {
  const server = await launch((folder) => battleshipIn(folder, main));
  let lastId;
  const matches = await setUp(async (index, { fleets, shots }) => {
    // The server's limits are on, so each match must seem to come from an address of its own.
    const post = poster(`${server.url}api/matches`, {
      'x-forwarded-for': `127.1.${index >> 8}.${index & 255}`,
    });
    const { id, token, invitation } = JSON.parse(await post('', {}));
    const tokens = { p1: token, p2: JSON.parse(await post(`/${id}/join`, { invitation })).token };
    const as = (player) => ({ authorization: `Bearer ${tokens[player]}` });
    for (const player of ['p1', 'p2']) {
      const [stream] = await once(
        request(`${server.url}api/matches/${id}/events`, {
          agent: false,
          headers: as(player),
        }).end(),
        'response',
      );
      assert.equal(stream.resume().statusCode, 200);
      cleanUps.unshift(() => stream.destroy());
      await post(`/${id}/moves`, { type: 'placeFleet', placements: fleets[player] }, as(player));
    }
    lastId = id;
    return (number) => {
      const { by, at } = shots[number];
      return post(
        `/${id}/moves`,
        { type: 'fire', target: at },
        { ...as(by), 'idempotency-key': String(number) },
      );
    };
  });
  return {
    ...server,
    matches,
    fileSize: () => statSync(join(server.folder, `${lastId}.json`)).size,
  };
}

async function bare(fileSize) {
  const server = await launch((folder) => ['bench/rivalServers.js', 'bare', folder]);
  const matches = await setUp(async (index) => {
    const post = poster(server.url);
    await post(index, { bytes: fileSize.bytes });
    return () => post(index, { bytes: fileSize.bytes });
  });
  return { ...server, matches };
}

async function boardgameIo() {
  const server = await launch((folder) => ['bench/rivalServers.js', 'boardgame.io', folder]);
  const matches = await setUp(async (index, { rules, fleets, shots }) => {
    const matchId = `match-${index}`;
    const seats = {};
    for (const [seat, player] of ['p1', 'p2'].entries()) {
      const socket = io(`${server.url}default`, { transports: ['websocket'], forceNew: true });
      cleanUps.unshift(() => socket.close());
      socket.emit('sync', matchId, String(seat), undefined, 2);
      await once(socket, 'sync');
      seats[player] = { socket, playerID: String(seat) };
    }
    let stateId = 0;
    const move = async (player, type, args) => {
      const { socket, playerID } = seats[player];
      socket.emit(
        'update',
        { type: 'MAKE_MOVE', payload: { type, args, playerID } },
        stateId++,
        matchId,
        playerID,
      );
      while (
        (await once(socket, 'update', { signal: AbortSignal.timeout(120_000) }))[1]._stateID <
        stateId
      );
    };
    const lengths = rules.fleet.map(({ length }) => length);
    for (const player of ['p1', 'p2']) await move(player, 'placeFleet', [fleets[player], lengths]);
    return (number) => move(shots[number].by, 'fire', [shots[number].at]);
  });
  return { ...server, matches };
}

/** Every match makes its next shots, each as soon as the last is answered. */
async function race({ matches, megabytes }, round, shots = SHOTS) {
  const waits = [];
  const start = performance.now();
  await Promise.all(
    matches.map(async (fire) => {
      for (let shot = 0; shot < shots; shot++) {
        const sent = performance.now();
        await fire(round * shots + shot);
        waits.push(performance.now() - sent);
      }
    }),
  );
  return {
    rate: (1000 * waits.length) / (performance.now() - start),
    waits,
    megabytes: megabytes(),
  };
}

/** The longest wait for a move in a new match during some work, after the same work on easy rules as a warm-up. */
async function longestWaitDuring({ url }, work) {
  const post = poster(`${url}api/matches`);
  const { id, token } = JSON.parse(await post('', {}));
  const move = { type: 'placeFleet', placements: scripts[0].fleets.p1 };
  let longest;
  for (const rules of [{ rows: 9 }, CROWDED]) {
    let isDone = false;
    const working = work(post, rules).finally(() => (isDone = true));
    for (longest = 0; !isDone;) {
      const sent = performance.now();
      await post(`/${id}/moves`, move, { authorization: `Bearer ${token}` });
      longest = Math.max(longest, performance.now() - sent);
    }
    await working;
  }
  return longest;
}

async function searchForRoom() {
  const made = new Map();
  const first = await launch(battleshipIn);
  const creating = await longestWaitDuring(first, async (post, rules) => {
    const requests = Array.from({ length: CROWDED_MATCHES }, () => post('', { rules }));
    made.set(rules.rows, (await Promise.all(requests)).map(JSON.parse));
  });
  const copy = newFolder();
  cpSync(first.folder, copy, { recursive: true });
  const second = await launch(battleshipIn, copy);
  const load = async ({ id }) => {
    const [response] = await once(request(`${second.url}api/matches/${id}`).end(), 'response');
    assert.equal(response.resume().statusCode, 200);
  };
  const loading = await longestWaitDuring(second, (_, { rows }) =>
    Promise.all(made.get(rows).map(load)),
  );
  report(`ms for a move, at worst, beside ${CROWDED_MATCHES} creations`, creating, { atMost: 50 });
  report(`ms for a move, at worst, beside ${CROWDED_MATCHES} loads`, loading, { atMost: 50 });
}

/** Plays the computer's match to its end, and gives the longest wait for a turn to come back. */
async function playComputer({ url }, rules, computer, isOver = () => false) {
  const post = poster(`${url}api/matches`);
  const { id, token } = JSON.parse(await post('', { rules, computer }));
  const headers = { authorization: `Bearer ${token}` };
  const move = async (body) => JSON.parse(await post(`/${id}/moves`, body, headers));
  let { view } = await move({ type: 'placeFleet', placements: chooseFleet(rules) });
  let longest = 0;
  while (view.turn && !isOver()) {
    const targets = chooseVolley(view, { level: 'easy' });
    const sent = performance.now();
    ({ view } = await move({ type: 'fireVolley', targets }));
    while (view.turn === 'p2') {
      await sleep(5);
      ({ view } = await (await fetch(`${url}api/matches/${id}`, { headers })).json());
    }
    longest = Math.max(longest, performance.now() - sent);
  }
  return longest;
}

async function besideLargeMatches() {
  const server = await launch(battleshipIn);
  let isOver = false;
  const large = Array.from({ length: LARGE_MATCHES }, () => playComputer(server, LARGE, 'expert'));
  const ended = Promise.all(large).finally(() => (isOver = true));
  let longest = 0;
  while (!isOver)
    longest = Math.max(longest, await playComputer(server, 'classic', 'easy', () => isOver));
  await ended;
  report(`ms for easy's turn, at worst, beside ${LARGE_MATCHES} large`, longest, { atMost: 500 });
}

function summarise(name, rounds) {
  const waits = rounds.flatMap((round) => round.waits).sort((a, b) => a - b);
  const [p50, p99] = [0.5, 0.99].map((share) => waits[Math.floor(share * waits.length)].toFixed(0));
  const rate = median(rounds.map((round) => round.rate)).toFixed(0);
  const megabytes = Math.max(...rounds.map((round) => round.megabytes));
  console.log(
    `  ${name.padEnd(14)}${rate.padStart(6)} moves a second, ${p50} ms median, ${p99} ms at 99%, ${megabytes.toFixed(0)} MB`,
  );
  return megabytes;
}

/** The two take turns at going first, since whoever is second pays for the other's writes. */
async function againstRelease() {
  const servers = [await ours(), await ours(RELEASE)];
  const ratios = [];
  for (let round = 0; round < 2 * ROUNDS; round++) {
    const rates = [];
    for (const index of round % 2 ? [1, 0] : [0, 1])
      rates[index] = (await race(servers[index], round, SHOTS / 2)).rate;
    ratios.push(rates[0] / rates[1]);
  }
  report('battleship ÷ the last release', median(ratios), { atLeast: 1 });
}

export async function run() {
  console.log(`${MATCHES} matches at once, each seat with its stream open`);
  try {
    const battleship = await ours();
    const file = { bytes: battleship.fileSize() };
    const limit = await bare(file);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const played = await race(battleship, round);
      file.bytes = battleship.fileSize();
      rounds.push({ played, written: await race(limit, round) });
    }
    const alone = await race({ ...battleship, matches: battleship.matches.slice(0, 1) }, ROUNDS);
    const megabytes = summarise(
      'battleship',
      rounds.map(({ played }) => played),
    );
    summarise(
      'bare route',
      rounds.map(({ written }) => written),
    );
    await cleanUp();
    const rival = await race(await boardgameIo(), 0);
    summarise('boardgame.io', [rival]);

    report(
      'battleship ÷ bare route',
      median(rounds.map(({ played, written }) => played.rate / written.rate)),
      {},
    );
    const rate = median(rounds.map(({ played }) => played.rate));
    report('battleship ÷ boardgame.io', rate / rival.rate, { atLeast: 1.5 });
    report('MB for the server', megabytes, { atMost: 500 });
    report('ms for a move when the others are idle', median(alone.waits), {});
    await cleanUp();
    await searchForRoom();
    await cleanUp();
    await besideLargeMatches();
    await cleanUp();
    if (RELEASE) await againstRelease();
  } finally {
    await cleanUp();
  }
}
