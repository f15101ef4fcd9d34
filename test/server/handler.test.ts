import { once } from 'node:events';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { runModule, until, useCommand } from '../support/command.js';
import { startServer } from '../support/server.js';

const { path, run } = useCommand();

const FRAMEWORKS = {
  express: "import express from 'express';",
  Fastify: "import Fastify from 'fastify';",
  Koa: "import Koa from 'koa'; import { bodyParser } from '@koa/bodyparser';",
};
const importsFor = (mount) => FRAMEWORKS[/express|Fastify|Koa/.exec(mount)?.[0]] ?? '';

/** A program of a user's. It must end by itself, which it cannot if a timer, a socket or a worker is left. */
const program = (mount, body, entry = 'battleship-engine/server') =>
  runModule(`
    import { once } from 'node:events';
    import { createServer } from 'node:http';
    import { createHandler } from ${JSON.stringify(entry)};
    import { openTable } from 'battleship-engine/table';
    ${importsFor(mount)}
    const ready = async (app) => (await app.ready()).routing;
    const [data, original] = [${JSON.stringify(path('data'))}, Response];
    const handler = await createHandler({ data });
    const listener = createServer(${mount}).listen(0, '127.0.0.1');
    await once(listener, 'listening');
    const root = 'http://127.0.0.1:' + listener.address().port;
    const server = root + '/games/sea';
    const reaches = (table, kind) => new Promise((resolve) => table.subscribe((screen) => screen.kind === kind && !screen.isBusy && resolve(screen)));
    const place = (table) => ['RANDOM', 'READY'].forEach((step) => table.send({ type: 'PLACING.' + step }));
    ${body}
    await handler.close();
    listener.close();`);

test.each([
  ['Node', 'handler'],
  ['Express', "express().use('/games/sea', handler)"],
  [
    'Express, after its body parser',
    "express().use(express.json()).use('/games', express.Router().use('/sea', handler))",
  ],
  [
    'Fastify',
    "await ready(Fastify().addHook('onRequest', (request, reply, done) => handler(request.raw, reply.raw, done)))",
  ],
  [
    'Koa',
    '(request, response) => handler(request, response, () => new Koa().use(bodyParser()).callback()(request, response))',
  ],
])(
  'below a path under %s, two tables play through its streams, and come back by what they saved',
  (_, mount) => {
    const output = program(
      mount,
      `const ada = await openTable({ server, rules: { fleet: [2] }, name: 'Ada' }, { pauses: false });
    const first = await openTable({ link: ada.getSnapshot().invitation, name: 'Bo' });
    first.stop();
    const bo = await openTable({ saved: first.save() }, { pauses: false });
    console.log([ada, first, bo].map((table) => table.getSnapshot().kind).join());
    [ada, bo].forEach(place);
    await reaches(ada, 'aiming');
    ada.send({ type: 'FIRE', target: 'C3' });
    const { shots, view } = await reaches(bo, 'aiming');
    console.log(shots.length, view.players.p1.name, ada.getSnapshot().invitation, Response === original);
    [ada, bo].forEach((table) => table.stop());`,
    );
    expect(output).toBe('placing,placing,placing\n1 Ada undefined true\n');
  },
);

test('a handler passes other paths on, has a computer and a body limit, and frees its folder when closed', () => {
  const output = program(
    "express().use(handler).get('/hello', (_, response) => response.send('hello'))",
    `console.log(await (await fetch(root + '/hello?next=/api/matches/x')).text());
    const post = async (text) => (await fetch(root + '/api/matches', { method: 'POST', body: new Blob([text]).stream(), duplex: 'half' })).status;
    console.log(await post('{}'), await post('{}'.padEnd(70_000)));
    const table = await openTable({ server, computer: 'hard' });
    place(table);
    await reaches(table, 'aiming');
    table.stop();
    console.log(await createHandler({ data }).catch(({ message }) => message.includes('another server')));
    const stream = await fetch(root + '/api/matches/' + JSON.parse(table.save()).match.id + '/events');
    await handler.close();
    console.log(await stream.text().catch(() => 'cut'), await openTable({ saved: table.save() }).catch(({ code }) => code));
    await (await createHandler({ data })).close();`,
  );
  expect(output).toBe('hello\n201 413\ntrue\ncut closed\n');
});

test('a folder that could not be opened is not left locked', () => {
  const output = program(
    'handler',
    `const { mkdirSync, rmdirSync } = await import('node:fs');
    const other = { data: data + '-2' };
    mkdirSync(other.data + '/secret', { recursive: true });
    console.log(await createHandler(other).catch(({ message }) => message.startsWith('Cannot keep')));
    rmdirSync(other.data + '/secret');
    await (await createHandler(other)).close();`,
  );
  expect(output).toBe('true\n');
});

test('--allow-origin lets one origin in, and no other', async () => {
  const server = await startServer('--allow-origin', 'HTTP://Game.test:8080/play');
  const ask = async (origin, method) => {
    const { status, headers } = await fetch(`${server.url}api/matches`, {
      method,
      headers: { origin, 'sec-fetch-site': 'cross-site' },
    });
    return `${status} ${headers.get('access-control-allow-origin')}`;
  };
  const origins = ['http://game.test:8080', 'http://game.test'];
  const answers = await Promise.all(
    origins.flatMap((origin) => ['OPTIONS', 'POST'].map((method) => ask(origin, method))),
  );
  await server.stop();
  expect(answers).toEqual([`204 ${origins[0]}`, `201 ${origins[0]}`, '403 null', '403 null']);
  expect(run('web --allow-origin *')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('An origin is written as'),
  });
});

test.each([
  [
    'Fastify',
    "await ready(Fastify().all('/*', (request, reply) => handler(request.raw, reply.hijack().raw)))",
  ],
  [
    'Koa',
    'new Koa().use(bodyParser()).use((ctx) => { ctx.respond = false; handler(ctx.req, ctx.res); }).callback()',
  ],
])(
  'behind the body parser of %s, a request fails with the way to mount the handler',
  (name, mount) => {
    const output = program(
      mount,
      `console.error = () => {};
    console.log(await openTable({ server, rules: 'duel' }).catch(({ code, message }) => code + ' ' + message));`,
    );
    expect(output).toMatch(new RegExp(`^server-error .*ahead of any body parser.*under ${name}`));
  },
);

test('a worker that fails takes only its request with it, and the next one starts another', () => {
  cpSync('dist/server', path('server'), { recursive: true });
  cpSync('package.json', path('package.json'));
  symlinkSync(resolve('node_modules'), path('node_modules'));
  rmSync(path('server', 'thinker.js'));
  const output = program(
    'handler',
    `console.error = () => {};
    const create = async () => (await fetch(root + '/api/matches', { method: 'POST', body: '{"computer":"easy"}' })).status;
    console.log(await create());
    (await import('node:fs')).cpSync('dist/server/thinker.js', ${JSON.stringify(path('server', 'thinker.js'))});
    console.log(await create());`,
    path('server', 'index.js'),
  );
  expect(output).toBe('500\n201\n');
});

test.each([
  ['stated', (body) => `content-length: ${body.length}\r\n\r\n${body}`],
  [
    'chunked',
    (body) =>
      `transfer-encoding: chunked\r\n\r\n${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`,
  ],
])('after a %s body that is too large, its connection still serves', async (_, frame) => {
  const server = await startServer();
  const socket = connect(new URL(server.url).port, '127.0.0.1');
  let heard = '';
  socket.on('data', (text) => (heard += text)).on('error', ({ code }) => (heard += code));
  const post = async (body, status) => {
    socket.write(`POST /api/matches HTTP/1.1\r\nhost: here\r\n${frame(body)}`);
    await until(
      () => heard.includes(`HTTP/1.1 ${status}`),
      () => `${status} in ${heard}`,
    );
  };
  try {
    await once(socket, 'connect');
    await post('{}'.padEnd(300_000), 413);
    await post('{}', 201);
    // A body that is left unread starts a timer, which would cut the connection.
    server.child.kill('SIGUSR2');
    await until(
      () => server.log.includes('Pauses skipped'),
      () => server.log,
    );
    await post('[]', 400);
    expect(socket.destroyed).toBe(false);
  } finally {
    socket.destroy();
    await server.stop();
  }
});
