import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { useCommand } from '../support/command.js';
import { clientOf, freePort, startServer } from '../support/server.js';

const { path } = useCommand();
const env = { PATH: `${process.env.PATH}:/usr/sbin` };
const withNginx = spawnSync('nginx', ['-v'], { env }).status === 0 ? test : test.skip;

/** Runs the manual's own recipe, with its ports changed. */
async function startNginx(servers) {
  const port = await freePort();
  const recipe = /```nginx\n(.*?)```/s
    .exec(readFileSync('docs/server.md', 'utf8'))[1]
    .replace(/listen .*/, `listen 127.0.0.1:${port};`)
    .replace(/(?<=:)417[34]\b/g, (given) => new URL(servers[given - 4173].url).port);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${name};`)
    .join(' ');
  writeFileSync(
    path('nginx.conf'),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders} ${recipe} }`,
  );
  const nginx = spawn('nginx', ['-p', path(), '-e', 'log', '-c', 'nginx.conf'], { env });
  const url = `http://127.0.0.1:${port}/`;
  for (let tries = 0; tries < 200 && !(await fetch(url).catch(() => false)); tries++)
    await pause(25);
  return { url, stop: () => nginx.kill() && once(nginx, 'exit') };
}

withNginx(
  'behind nginx each match reaches its own server, and waits while that is down',
  async () => {
    const servers = [];
    for (const label of 'ab') servers.push(await startServer('--trust-proxy', '--label', label));
    const nginx = await startNginx(servers);
    const client = clientOf(nginx);
    try {
      const matches = {};
      for (let tries = 0; tries < 40 && !(matches.a && matches.b); tries++) {
        const match = await client.duel();
        matches[match.id[0]] = match;
      }
      for (const match of [matches.a, matches.b]) {
        const stream = await client.follow(match.id);
        expect((await match.fire('p1', 'A1')).status).toBe(200);
        await stream.reaches(({ view }) => view.turn === 'p2');
      }
      const headers = { origin: nginx.url.slice(0, -1) };
      expect((await client.call('', { body: {}, headers })).status).toBe(201);

      await servers[1].kill();
      expect((await fetch(`${nginx.url}api/matches/${matches.b.id}`)).status).toBe(502);
      expect((await matches.a.fire('p2', 'A1')).status).toBe(200);
      for (let made = 0; made < 6; made++) expect((await client.match()).id).toMatch(/^a-/);
      await servers[1].start();
      expect((await matches.b.fire('p2', 'A1')).body.shots).toHaveLength(2);
    } finally {
      client.hangUp();
      await Promise.all([nginx, ...servers].map((each) => each.stop()));
    }
  },
);
