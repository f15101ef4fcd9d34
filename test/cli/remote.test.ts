import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { lines, QUICK_CLOCK, until, useCommand } from '../support/command.js';
import { startServer } from '../support/server.js';

const { run, start, path } = useCommand(QUICK_CLOCK);
let server;
beforeEach(async () => (server = await startServer()));
afterEach(() => server.stop());

test('two terminals play through a link, one of them across a resume, and a third watches', async () => {
  const first = run(`--server ${server.url} --rules duel --names Ada`, lines('quit'));
  const [link] = /http\S+#match=\S+/.exec(first.stdout);
  expect(run(`join ${link} --name ada --save seat.json`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Both players'),
  });
  const [host, guest] = [start('resume'), start(`join ${link} --name Bo --save seat.json`)];
  host.child.stdin.end(lines('A1 h; B2; B2; C2; D2'));
  guest.child.stdin.end(lines('B2 v; J10; A1'));

  expect([await host.exit, await guest.exit]).toEqual([0, 0]);
  for (const { output } of [host, guest])
    expect(output.stdout).toContain('Ada wins!\nAda: 3 shots');
  expect(host.output.stdout).toContain('B2 has already been fired at.');
  expect(run('replay seat.json').stdout).toContain('2. Bo fired at J10: miss.');
  expect(run(`join ${link}`).stdout).toMatch(/Ada wins!.*Type review or quit: /s);
  expect(JSON.parse(readFileSync(path('seat.json'), 'utf8')).match.seat.player).toBe('p2');
});

test("the server's computer can be played, and resigned to", () => {
  const { status, stdout } = run(`--server ${server.url} --vs easy`, lines('random; A1; resign'));
  expect([status, stdout.includes('Send this link')]).toEqual([0, false]);
  expect(stdout).toMatch(/Computer fired at.*Computer wins! Player 1 resigned\./s);
});

test('a seat moves to another terminal by the link that the first prints', () => {
  run(`--server ${server.url} --vs easy --rules duel --names Ada`, lines('A1 h; quit'));
  const { stdout } = run('link');
  expect(stdout).toMatch(/█.*are private/s);
  const [link] = /http\S+#match=\w+&seat=\w+$/m.exec(stdout);
  expect(run(`join ${link}`, lines('J10; quit')).stdout).toContain('Ada fired at J10');
});

test('a move made while the server is down is sent by the next run', async () => {
  const first = start(`--server ${server.url} --vs easy --rules duel --save seat.json`);
  first.child.stdin.write(lines('A1 h'));
  await first.shows('Fire at');
  await server.kill();
  first.child.stdin.write(lines('J10'));
  const isKept = () => readFileSync(path('seat.json'), 'utf8').includes('J10');
  await until(isKept, () => 'the pending move');
  first.child.kill('SIGKILL');
  await server.start();
  expect(run('resume seat.json', lines('quit')).stdout).toContain('Player 1 fired at J10');
});

test('a seat whose server is down says so, and a script does not wait for good', async () => {
  run(`--server ${server.url}`, lines('quit'));
  await server.kill();
  const env = { XDG_STATE_HOME: path(), LONGEST_PAUSE: '10000' };
  expect(run('resume', lines('quit'), { env })).toMatchObject({
    status: 1,
    stderr:
      'The connection is lost. Reconnecting…\nThe server does not answer. Try again once it is running.\n',
  });
});

test('a wrong link, a board too large and a server that is down are each told in a sentence', async () => {
  const told = (args) => {
    const { status, stderr } = run(args);
    return `${status} ${stderr.trim()}`;
  };
  expect(told('join soon')).toBe('2 "soon" is not a link to a match.');
  expect(told(`join ${server.url}#match=abc`)).toMatch(/^1 This link is incomplete/);
  expect(told(`join ${server.url}#match=${'a'.repeat(24)}`)).toMatch(
    /^1 This server has no such match. Ask whoever/,
  );
  expect(told(`--server ${server.url} --size 27`)).toBe(
    '1 A board on a server has 1 to 26 rows, not 27.',
  );
  await server.kill();
  expect(told(`--server ${server.url}`)).toMatch(
    `1 No Battleship server answers at "${server.url}". The connection to ${server.url.slice(0, -1)} failed: connect ECONNREFUSED`,
  );
});

test('to resign before anyone has joined withdraws the invitation, and nobody wins', () => {
  const host = run(`--server ${server.url} --names Ada`, lines('resign'));
  const guest = run(`join ${/http\S+#match=\S+/.exec(host.stdout)[0]}`);
  for (const { stdout } of [host, guest]) {
    expect([stdout.includes('Ada withdrew the invitation.'), /wins/.test(stdout)]).toEqual([
      true,
      false,
    ]);
  }
});
