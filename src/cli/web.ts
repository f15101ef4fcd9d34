import { once } from 'node:events';
import { isIPv6, type AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { createAdaptorServer } from '@hono/node-server';
import open from 'open';
import { printable } from '../domain/input.js';
import { createApi } from '../server/api.js';
import { createApp } from '../server/app.js';
import { Folder } from '../server/folder.js';
import { parseOrigin } from '../server/origins.js';
import { createPage } from '../server/page.js';
import { causeOf, exitOn, stateFolder } from '../storage/system.js';
import { WrongCall } from './flags.js';
import { lanAddresses } from './network.js';
import { qrCode } from './qrCode.js';

/** The flags of `battleship web`. */
export type WebFlags = {
  port: number;
  host?: string;
  lan?: boolean;
  data?: string;
  trustProxy?: boolean;
  maxMatches?: number;
  label?: string;
  allowOrigin?: string[];
  open: boolean;
  inspect?: boolean;
};

const LOOPBACK = '127.0.0.1';
const EVERY_ADDRESS = ['0.0.0.0', '::'];

/** Serves the page and the API, until the process is stopped. */
export async function serve(flags: WebFlags): Promise<void> {
  // With many moves waiting for the disk, V8 would take all of XState's scraps for long-lived objects.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // It would also let the heap grow to four times what is in use before it collected.
  setFlagsFromString('--heap-growing-percent=150');
  const host = flags.host ?? (flags.lan ? EVERY_ADDRESS[0] : LOOPBACK);
  const isEverywhere = EVERY_ADDRESS.includes(host);
  const urlOf = (name: string): string =>
    `http://${isIPv6(name) ? `[${name}]` : name}:${(server.address() as AddressInfo).port}/`;
  const others = (): string[] => (isEverywhere ? lanAddresses(networkInterfaces()) : []).map(urlOf);

  const app = createApp(readOrigins(flags.allowOrigin ?? []));
  const folder = await openFolder(flags);
  app.route('/', createPage(new URL('../web/', import.meta.url), folder && others));
  if (folder) {
    app.route(
      '/api',
      createApi(folder, { trustsProxy: flags.trustProxy, label: flags.label }).routes,
    );
  }
  const server = createAdaptorServer({ fetch: app.fetch });
  try {
    await once(server.listen({ port: flags.port, host, backlog: 4096 }), 'listening');
  } catch (error) {
    const where = flags.host ? ` on ${printable(host)}` : '';
    throw new Error(
      `Cannot use port ${flags.port}${where}: ${causeOf(error)}. Choose another with --port, or --port 0 for any free one.`,
      { cause: error },
    );
  }
  exitOn(['SIGINT', 'SIGTERM']);

  const own = urlOf(isEverywhere ? LOOPBACK : host);
  const address = own + (flags.inspect ? '?inspect' : '');
  const shared = flags.lan ? describeLan(isEverywhere ? others() : [own]) : [];
  console.log([`Battleship is at ${address}`, ...shared, 'Press Ctrl-C to stop.'].join('\n'));
  if (!flags.open) return;
  const explain = (): void =>
    console.error('No browser could be started; open that address yourself.');
  await open(address).then((browser) => browser.on('error', explain), explain);
}

function readOrigins(texts: readonly string[]): string[] {
  try {
    return texts.map(parseOrigin);
  } catch (error) {
    throw new WrongCall(causeOf(error));
  }
}

/** A plain `battleship web` needs no folder, so it serves the page alone if it cannot have one. */
async function openFolder(flags: WebFlags): Promise<Folder | undefined> {
  const { data, lan, host, label, allowOrigin } = flags;
  try {
    return await Folder.open(data ?? join(stateFolder(), 'server'), flags.maxMatches);
  } catch (error) {
    const problem = `${causeOf(error)} Name another folder with --data.`;
    if (data !== undefined || lan || host || label || allowOrigin)
      throw new Error(problem, { cause: error });
    console.error(`${problem} Until then, this server offers play on one device only.`);
    return undefined;
  }
}

function describeLan(addresses: readonly string[]): string[] {
  if (addresses.length === 0)
    return ['This machine is on no network, so no other device can reach it.'];
  const [first, ...others] = addresses;
  const rest = others.length > 0 ? [`If they cannot reach that, try ${others.join(' or ')}`] : [];
  return [`Other devices can use ${first}`, qrCode(first), ...rest];
}
