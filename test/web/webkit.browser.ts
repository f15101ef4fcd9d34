import { spawn } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { find } from '../support/browser.js';
import { layoutFaults } from '../support/layout.js';
import { freePort, startServer } from '../support/server.js';

async function patiently(attempt) {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 200) throw error;
      await pause(100);
    }
  }
}

// Playwright drives only its own build of WebKit, so this test speaks WebDriver to WebKitGTK.
test('a whole match in WebKit, across a reload', async () => {
  const [server, port] = [await startServer(), await freePort()];
  const program = find('WEBKIT_DRIVER', ['WebKitWebDriver']);
  const driver = spawn('xvfb-run', ['-a', program, `--port=${port}`, '--host=127.0.0.1'], {
    detached: true,
    stdio: 'ignore',
  });
  let base = `http://127.0.0.1:${port}/session`;
  const call = async (route, body = {}) => {
    const response = await fetch(base + route, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${JSON.stringify([body, value])}`);
    return value;
  };
  const run = (work) => call('/execute/sync', { script: `return (${work})()`, args: [] });
  const element = async (value) =>
    Object.values(await call('/element', { using: 'xpath', value }))[0];
  const play = async (steps) => {
    for (const step of steps.split(' ')) {
      const part = /\d/.test(step)
        ? `*[contains(@class,"slipway") or contains(@class,"target")]//*[@data-cell="${step}"]`
        : `button[contains(., "${step}")]`;
      const path = `//*[@class="app"][not(@aria-disabled)]//${part}`;
      await patiently(async () => call(`/element/${await element(path)}/click`));
      expect([step, await run(layoutFaults)]).toEqual([step, []]);
    }
  };

  try {
    base += `/${(await patiently(() => call('', { capabilities: {} }))).sessionId}`;
    await call('/url', { url: `${server.url}?rules=duel` });
    await play('here A1 Ready Continue C2 Ready C2 J10');
    await call('/refresh');
    await play('C3 A1 C4');
    await patiently(() => element('//dialog'));
    expect(await run(() => document.querySelector('dialog').textContent)).toMatch(
      /Player 1 wins!.*3 shots/s,
    );
  } finally {
    process.kill(-driver.pid);
    await server.stop();
  }
}, 180_000);
