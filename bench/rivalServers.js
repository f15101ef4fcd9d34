// The servers that ours is compared with: node bench/rivalServers.js bare|boardgame.io FOLDER
import { writeFile } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

const [kind, folder] = process.argv.slice(2);
const announce = ({ port }) => console.log(`http://127.0.0.1:${port}/`);

if (kind === 'bare') {
  const app = new Hono().post('/:id', async (c) => {
    const { bytes } = await c.req.json();
    await promisify(writeFile)(join(folder, c.req.param('id')), Buffer.alloc(bytes, 'x'), {
      flush: true,
    });
    return c.json({});
  });
  serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, announce);
} else {
  const { battleship } = await import('./contenders.js');
  const { Server, FlatFile } = createRequire(import.meta.url)('boardgame.io/server');
  const { app, db } = Server({
    games: [battleship],
    db: new FlatFile({ dir: folder }),
    origins: [],
  });
  await db.connect();
  const listener = app.listen(0, '127.0.0.1', () => announce(listener.address()));
}
