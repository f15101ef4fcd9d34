import { createHash } from 'node:crypto';
import { PassThrough, Readable } from 'node:stream';
import { createApi } from '../../src/server/api.js';
import { createApp } from '../../src/server/app.js';

/**
 * The real API in this process, over files in a Map, and a `fetch` that reaches it without a socket.
 * Each host name has a line of its own, which is `up`, `down`, `slow` for moves, or `deaf` to their answers.
 */
export function createNetwork(onMove) {
  const files = new Map();
  const write = async (name, text) => void files.set(name, text);
  const api = createApi(
    {
      write,
      add: write,
      read: async (name) => files.get(name),
      derive: (length, ...keys) =>
        createHash('sha256').update(keys.join()).digest('hex').slice(0, length),
      checkHeld() {},
      close() {},
    },
    {},
  );
  const app = createApp([]).route('/api', api.routes);
  const [lines, streams, held] = [new Map(), new Set(), []];
  let lastMove = Promise.resolve();

  async function serve(url, { body = '', signal, ...init }) {
    const incoming = Object.assign(Readable.from([Buffer.from(body)]), { headers: {}, socket: {} });
    const outgoing = Object.assign(new PassThrough(), { setHeader() {}, host: new URL(url).host });
    outgoing.writeHead = () => streams.add(outgoing);
    const response = await app.fetch(new Request(url, init), { incoming, outgoing });
    if (!streams.has(outgoing)) return response;
    signal.addEventListener('abort', () => outgoing.destroy());
    outgoing.on('close', () => streams.delete(outgoing));
    const headers = { 'content-type': 'text/event-stream' };
    return new Response(ReadableStream.from(outgoing), { headers });
  }

  /** Moves are served one at a time, so that each can be told with the file before it and after it. */
  const serveMove = (url, init) =>
    (lastMove = lastMove.then(async () => {
      const file = () => files.get(/matches\/(\w+)/.exec(url)[1]);
      const before = file();
      const response = await serve(url, init);
      if (file() !== before) onMove(init.headers['idempotency-key'], JSON.parse(file()));
      return response;
    }));

  return {
    close: api.close,
    setLine(host, line) {
      lines.set(host, line);
      if (line === 'down') for (const each of streams) if (each.host === host) each.destroy();
    },
    /** Lets the slow moves arrive, even those whose tab has closed. */
    release: () => held.splice(0).forEach((arrive) => arrive()),

    async fetch(url, init) {
      const line = lines.get(new URL(url).host);
      if (line === 'down') throw new Error('offline');
      if (!url.includes('/moves')) return serve(url, init);
      if (line === 'slow') await new Promise((resolve) => held.push(resolve));
      const response = await serveMove(url, init);
      if (line === 'deaf') throw new Error('lost');
      return response;
    },
  };
}
