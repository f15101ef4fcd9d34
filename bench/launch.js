import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What is to be undone when a part ends, in order. */
export const cleanUps = [];

export const newFolder = () => mkdtempSync(join(tmpdir(), 'battleship-bench-'));
export const battleshipIn = (folder, main = 'dist/cli/main.js') => [
  main,
  ...'web --port 0 --no-open --trust-proxy --data'.split(' '),
  folder,
];

export async function launch(argsFor, folder = newFolder()) {
  const child = spawn(process.execPath, argsFor(folder), { stdio: ['ignore', 'pipe', 'inherit'] });
  cleanUps.push(async () => {
    if (child.kill()) await once(child, 'exit');
    rmSync(folder, { recursive: true });
  });
  const [url] = /http\S+/.exec(String(await once(child.stdout, 'data')));
  const megabytes = () =>
    Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1000;
  return { url, folder, megabytes };
}

/** Each match has a connection of its own, as it would have from a device. */
export function poster(url, headers) {
  const agent = new Agent({ keepAlive: true });
  return async function post(route, body, more) {
    const sent = request(url + route, { method: 'POST', agent, headers: { ...headers, ...more } });
    const [response] = await once(sent.end(JSON.stringify(body)), 'response').catch((error) => {
      // The server may close an idle connection just as it is used again.
      if (sent.reusedSocket && error.code === 'ECONNRESET') return [];
      throw error;
    });
    if (!response) return post(route, body, more);
    const text = Buffer.concat(await response.toArray());
    assert.ok(response.statusCode < 300, `${response.statusCode} ${route}`);
    return text;
  };
}

export async function cleanUp() {
  for (const step of cleanUps.splice(0)) await step();
}
