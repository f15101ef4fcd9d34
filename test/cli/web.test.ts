import { writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { lanAddresses } from '../../src/cli/network.js';
import { parsePort } from '../../src/cli/flags.js';
import { runModule, useCommand } from '../support/command.js';

const { run, start, path } = useCommand();

async function serve(flags) {
  const server = start(`web --port 0 --no-open ${flags}`);
  await server.shows('Ctrl-C');
  return new URL(/http\S+/.exec(server.output.stdout)[0]);
}

test('the page is served on loopback, and nothing beside it is', async () => {
  const address = await serve('');
  expect(address.hostname).toBe('127.0.0.1');
  expect(await (await fetch(address)).text()).toContain('<title>Battleship</title>');
  expect((await fetch(new URL('/..%2fcli/main.js', address))).status).toBe(404);
});

test('--inspect asks the page for the inspector', async () => {
  expect((await serve('--inspect')).search).toBe('?inspect');
});

test('a busy port gets a clear message', async () => {
  const { port } = await serve('');
  expect(run(`web --port ${port} --no-open`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`port ${port}: address already in use`),
  });
});

test('a second server with no folder of its own serves the page alone, and says so', async () => {
  const pageAt = async (address) => (await fetch(address)).text();
  const mark = '<meta name="battleship-server"';
  expect(await pageAt(await serve(''))).toContain(mark);
  const second = await serve('');
  expect(await pageAt(second)).not.toContain(mark);
  expect((await fetch(new URL('api/matches', second), { method: 'POST' })).status).toBe(404);
});

test('--lan prints the address for other devices and, without colour, a QR code for each background', async () => {
  const server = start('web --port 0 --no-open --lan --host 127.0.0.1');
  await server.shows('Ctrl-C');
  const [, dark, light] =
    /Other devices can use http:\/\/127.0.0.1:\d+\/\nOn a dark background:\n(.*)\nOn a light background:\n(.*)\nPress/s.exec(
      server.output.stdout,
    );
  // The second line starts with the margin, and then the top of a corner's square.
  expect([dark, light].map((code) => code.split('\n')[1].slice(0, 9))).toEqual([
    '██ ▄▄▄▄▄ ',
    '  █▀▀▀▀▀█',
  ]);
});

test('virtual adapters come last among the addresses for other devices', () => {
  const adapter = (address, mac = '3c:22:fb:00:00:01') => [{ address, mac, family: 'IPv4' }];
  const adapters = {
    'Ethernet 2': adapter('192.168.56.1'),
    'Ethernet 3': adapter('192.168.99.1', '0a:00:27:00:00:05'),
    'vEthernet (WSL)': adapter('192.168.208.1'),
    docker0: adapter('172.17.0.1'),
    lo: [{ address: '127.0.0.1', family: 'IPv4', internal: true }],
    eth0: adapter('172.20.10.2'),
    'Wi-Fi': adapter('10.0.0.7'),
  };
  expect(lanAddresses(adapters).join(' ')).toBe(
    '10.0.0.7 172.20.10.2 192.168.56.1 192.168.99.1 192.168.208.1 172.17.0.1',
  );
});

test('--data that names a file, and a label that no path could hold, are told so', () => {
  writeFileSync(path('notes'), '');
  expect(run('web --data notes').stderr).toContain('notes: that is a file, not a folder.');
  expect(run('web --label a/b')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('A label is 1 to 20 letters'),
  });
});

test('a port that fetch blocks is refused', () => {
  // The dispatcher stands in for the network, so no port is called.
  const blocked = runModule(`
    const dispatcher = { dispatch() { throw new Error('allowed'); } };
    for (let port = 1; port <= 10_100; port++)
      if (await fetch('http://127.0.0.1:' + port, { dispatcher }).catch(({ cause }) => cause.message === 'bad port')) console.log(port);`)
    .trim()
    .split('\n');
  expect(blocked).toContain('6666');
  for (const port of blocked) expect(() => parsePort(port)).toThrow(`refuse to use port ${port}`);
});
