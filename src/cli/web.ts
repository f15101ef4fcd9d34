import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import open from 'open';
import sirv from 'sirv';
import { causeOf, Failure } from './failure.js';

/** The flags of `battleship web`. */
export type WebFlags = { port: number; open: boolean; inspect?: boolean };

const HOST = '127.0.0.1';

/** Serves the built page to this machine alone, until the process is stopped. */
export async function serve(flags: WebFlags): Promise<void> {
  const files = sirv(fileURLToPath(new URL('../web', import.meta.url)), { etag: true });
  const server = createServer(files).listen(flags.port, HOST);
  try {
    await once(server, 'listening');
  } catch (error) {
    throw new Failure(
      `Cannot use port ${flags.port}: ${causeOf(error)}. Choose another with --port, or --port 0 for any free one.`,
    );
  }

  const { port } = server.address() as AddressInfo;
  const address = `http://${HOST}:${port}/${flags.inspect ? '?inspect' : ''}`;
  console.log(`Battleship is at ${address}\nPress Ctrl-C to stop.`);
  if (!flags.open) return;
  const explain = (): void =>
    console.error('No browser could be started; open that address yourself.');
  await open(address).then((browser) => browser.on('error', explain), explain);
}
