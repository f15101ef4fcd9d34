import { expect, test } from '@jest/globals';
import { useCommand } from '../support/command.js';

const { run, start } = useCommand();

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

test('--lan prints the address for other devices, and a QR code', async () => {
  const server = start('web --port 0 --no-open --lan --host 127.0.0.1');
  await server.shows('Ctrl-C');
  expect(server.output.stdout).toMatch(
    /Other devices can use http:\/\/127.0.0.1:\d+\/\n(.*[█▀▄].*\n){14}/,
  );
});
