import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAIN, QUICK_CLOCK, until } from './command.js';
import { across } from './moves.js';

/** A port for a program that cannot pick its own. */
export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** The built command as a server on loopback, with a folder of its own. */
export async function startServer(...flags) {
  const data = mkdtempSync(join(tmpdir(), 'battleship-server-'));
  const server = {
    data,
    log: '',

    async start() {
      const port = server.url ? new URL(server.url).port : '0';
      const args = [MAIN, 'web', '--port', port, '--no-open', '--data', data, ...flags];
      server.child = spawn(process.execPath, [...QUICK_CLOCK, ...args]);
      server.child.stderr.on('data', (text) => (server.log += text));
      [server.url] = /http\S+/.exec(String(await once(server.child.stdout, 'data')));
    },
    async kill() {
      if (server.child.kill('SIGKILL')) await once(server.child, 'exit');
    },
    async stop() {
      server.hangUp();
      await server.kill();
      rmSync(data, { recursive: true, force: true });
    },
  };
  Object.assign(server, clientOf(server));
  await server.start();
  return server;
}

/** Calls the API at whatever `url` its argument has at the time. */
export function clientOf(target) {
  const streams = new AbortController();
  const client = {
    hangUp: () => streams.abort(),

    /** A POST if there is a body, and otherwise a GET. */
    async call(route, { token, body, headers } = {}) {
      const response = await fetch(`${target.url}api/matches${route}`, {
        method: body === undefined ? 'GET' : 'POST',
        headers: {
          connection: 'close',
          ...(token && { authorization: `Bearer ${token}` }),
          ...headers,
        },
        body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
      });
      const text = await response.text();
      return { status: response.status, text, body: JSON.parse(text) };
    },

    /** Opens a stream, and gives its states as they come. */
    async follow(id, token, query = '') {
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      const { status, body } = await fetch(`${target.url}api/matches/${id}/events${query}`, {
        headers,
        signal: streams.signal,
      });
      const stream = {
        status,
        text: '',
        states: () =>
          [...stream.text.matchAll(/^data: (.*)\n/gm)].map(([, json]) => JSON.parse(json)),
        reaches: (isMet) =>
          until(
            () => stream.states().some(isMet),
            () => `a state in ${stream.text}`,
          ),
      };
      const write = (text) => void (stream.text += text);
      stream.ended = body
        .pipeThrough(new TextDecoderStream())
        .pipeTo(new WritableStream({ write }))
        .catch(() => {});
      return stream;
    },

    /** A match with both seats taken. */
    async match(rules = 'duel') {
      const { id, token, invitation } = (await client.call('', { body: { rules, name: 'Ada' } }))
        .body;
      const guest = await client.call(`/${id}/join`, { body: { invitation, name: 'Bo' } });
      const tokens = { p1: token, p2: guest.body.token };
      const move = (player, body, key) =>
        client.call(`/${id}/moves`, {
          token: tokens[player],
          body,
          headers: key && { 'idempotency-key': key },
        });
      return {
        id,
        tokens,
        invitation,
        move,
        place: (player, from) =>
          move(player, { type: 'placeFleet', placements: [across('Cruiser', from)] }),
        fire: (player, target, key) => move(player, { type: 'fire', target }, key),
        state: async (player) => (await client.call(`/${id}`, { token: tokens[player] })).body,
      };
    },

    /** A duel in battle, with both Cruisers on A1 to A3. */
    async duel() {
      const match = await client.match();
      for (const player of ['p1', 'p2']) await match.place(player, 'A1');
      return match;
    },
  };
  return client;
}
