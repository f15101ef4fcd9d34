import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { formatLink } from '../../src/connection/link.js';
import { createRandom, shuffled } from '../../src/domain/random.js';
import { Game } from '../../src/index.js';
import { chooseShot } from '../../src/index.opponent.js';
import { valueOf } from '../support/moves.js';
import { startServer } from '../support/server.js';
import { openSession } from '../support/session.js';
import '../support/clock.cjs';

const FAULTS = ['lose the request', 'lose the answer', 'repeat', 'delay'];

/** A proxy on loopback that mistreats one request in two, and cuts every stream before long. */
async function startProxy(target, random, seen) {
  const deck = [];
  const proxy = createServer(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray());
    const { method, headers, url } = incoming;
    const send = (hear) =>
      request(new URL(url, target), { method, headers, agent: false }, hear)
        .on('error', () => outgoing.destroy())
        .end(body);
    if (deck.length === 0) deck.push(...shuffled([...FAULTS, ...FAULTS.map(() => 'none')], random));
    const fault = deck.pop();
    seen.add(fault);
    if (fault === 'lose the request') return outgoing.destroy();
    if (fault === 'delay') await pause(random(200));
    if (fault === 'repeat' && method === 'POST')
      setTimeout(() => send((echo) => echo.resume().on('error', () => {})), random(300));
    const upstream = send((answer) => {
      answer.on('error', () => outgoing.destroy());
      if (fault === 'lose the answer') return outgoing.destroy();
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      if (url.includes('/events')) setTimeout(() => outgoing.destroy(), random(1500)).unref();
    });
    outgoing.on('close', () => upstream.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  return proxy;
}

test.each([1, 2, 3])(
  'over a bad network and a server that is killed, both players end on its record (seed %i)',
  async (seed) => {
    const [random, seen] = [createRandom(seed), new Set()];
    const server = await startServer();
    const proxy = await startProxy(server.url, random, seen);
    const players = [];
    /** Opens a match as a person would, trying again if the page says that it could not. */
    const seat = async (source) => {
      const player = await openSession(source);
      players.push(player);
      for (let tries = 0; tries < 5 && !player.sessionScreen().table; tries++) {
        player.session.send({ type: 'OPEN', source });
        await player.opened();
      }
      return player.sessionScreen().remote;
    };
    try {
      const options = { rules: { rows: 4, columns: 4, fleet: [3, 2], turn: 'salvo' } };
      const match = await seat({
        from: 'new',
        options,
        server: `http://127.0.0.1:${proxy.address().port}/`,
      });
      await seat({ from: 'link', link: formatLink(match), guest: { name: 'Bo' } });

      const killAt = [1 + random(3), 5 + random(4)];
      let [fired, refusals] = [0, 0];
      const isOver = () => players.every(({ screen }) => screen().kind === 'result');
      for (let ticks = 0; ticks < 20_000 && !isOver(); ticks++) {
        for (const { screen, sessionScreen } of players) {
          const { kind, isBusy, view, refusal } = screen();
          const { table } = sessionScreen();
          if (refusal) refusals++;
          if (kind === 'placing' && !isBusy)
            ['RANDOM', 'READY'].forEach((step) => table.send({ type: `PLACING.${step}` }));
          if (kind !== 'aiming' || isBusy) continue;
          table.send({ type: 'FIRE', target: chooseShot(view, { level: 'medium', seed }) });
          if (!killAt.includes(++fired)) continue;
          await pause(random(12));
          await server.kill();
          await server.start();
          seen.add('kill');
        }
        await pause(5);
      }

      const { text } = await server.call(`/${match.id}/record`);
      const { shots } = valueOf(Game.load(text));
      expect(players.map(({ entries }) => entries()[0].record)).toEqual([text, text]);
      expect([shots.length, refusals]).toEqual([fired, 0]);
      expect([...seen]).toEqual(expect.arrayContaining([...FAULTS, 'kill']));
    } finally {
      for (const { session } of players) session.stop();
      proxy.close().closeAllConnections();
      await server.stop();
    }
  },
  150_000,
);
