import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { until, useCommand } from '../support/command.js';
import { clientOf, freePort, startServer } from '../support/server.js';

const { path, start } = useCommand();
const MANUAL = readFileSync('docs/server.md', 'utf8');
const env = { PATH: `${process.env.PATH}:/usr/sbin` };
const withNginx = spawnSync('nginx', ['-v'], { env }).status === 0 ? test : test.skip;

const withCaddy = spawnSync('caddy', ['version']).status === 0 ? test : test.skip;

/** Runs the manual's own recipe, with its ports changed. */
async function startNginx(servers) {
  const port = await freePort();
  const recipe = /```nginx\n(.*?)```/s
    .exec(MANUAL)[1]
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

/** Runs the manual's Caddyfile on loopback, with a certificate from an authority of its own. */
async function startCaddy(upstream) {
  const [plain, secure] = [await freePort(), await freePort()];
  const site = /```caddy\n(.*?)```/s
    .exec(MANUAL)[1]
    .replace('127.0.0.1:4173', upstream)
    .replace('game.example', `127.0.0.1:${secure}`);
  const options = [
    'admin off',
    'local_certs',
    'skip_install_trust',
    'default_bind 127.0.0.1',
    `http_port ${plain}`,
  ];
  writeFileSync(path('Caddyfile'), `{\n${options.join('\n')}\n}\n${site}`);
  const home = { HOME: path(), XDG_DATA_HOME: path(), XDG_CONFIG_HOME: path() };
  const caddy = spawn('caddy', ['run'], { cwd: path(), env: { ...env, ...home } });
  let log = '';
  caddy.stderr.on('data', (text) => (log += text));
  const isReady = () => log.includes('certificate obtained') && log.includes('serving initial');
  const ready = until(isReady, () => log);
  return {
    plain,
    secure,
    ready,
    root: path('caddy/pki/authorities/local/root.crt'),
    stop: () => caddy.kill() && once(caddy, 'exit'),
  };
}

withCaddy(
  "behind Caddy, the unit's server is found by its bare name, and the match goes on over https",
  async () => {
    const [, command] = /^ExecStart=node \S+ (.*)/m.exec(MANUAL);
    const server = start(`${command.replace('/var/lib/battleship', 'data')} --port 0`);
    await server.shows('Ctrl-C');
    const caddy = await startCaddy(new URL(/http\S+/.exec(server.output.stdout)[0]).host);
    const input = `
    import { openTable } from 'battleship-engine/table';
    const reaches = (table, kind) => new Promise((resolve) => table.subscribe((screen) => screen.kind === kind && !screen.isBusy && resolve(screen)));
    const ada = await openTable({ server: '127.0.0.1:${caddy.plain}', rules: 'duel' }, { pauses: false });
    const { invitation } = ada.getSnapshot();
    const bo = await openTable({ link: invitation.replace(/^[^#]*/, 'http://127.0.0.1:${caddy.plain}/') }, { pauses: false });
    for (const table of [ada, bo]) for (const step of ['RANDOM', 'READY']) table.send({ type: 'PLACING.' + step });
    await reaches(ada, 'aiming');
    ada.send({ type: 'FIRE', target: 'C3' });
    const { shots, view } = await reaches(bo, 'aiming');
    console.log(invitation.split('#')[0], JSON.parse(bo.save()).match.server, view.viewer, shots.length);
    [ada, bo].forEach((table) => table.stop());`;
    try {
      await caddy.ready;
      const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], {
        input,
        encoding: 'utf8',
        timeout: 20_000,
        env: { NODE_EXTRA_CA_CERTS: caddy.root },
      });
      const address = `https://127.0.0.1:${caddy.secure}/`;
      expect(stdout + stderr).toBe(`${address} ${address} p2 1\n`);
    } finally {
      await caddy.stop();
    }
  },
);
