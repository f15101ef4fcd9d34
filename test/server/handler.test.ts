import { expect, test } from '@jest/globals';
import { runModule, useCommand } from '../support/command.js';
import { startServer } from '../support/server.js';

const { path, run } = useCommand();

/** A program of a user's. It must end by itself, which it cannot if a timer, a socket or a worker is left. */
const program = (mount, body) =>
  runModule(`
    import { once } from 'node:events';
    import { createServer } from 'node:http';
    import { createHandler } from 'battleship-engine/server';
    import { openTable } from 'battleship-engine/table';
    import express from 'express';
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
    `console.log(await (await fetch(root + '/hello')).text());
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
  expect(output).toBe('hello\n201 413\ntrue\ncut no-server\n');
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
