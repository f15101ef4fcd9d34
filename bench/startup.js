import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { median, RELEASE, report } from './report.js';

const ROUNDS = 41;

async function millisecondsUntil(args, isReached) {
  const start = performance.now();
  // An empty environment, since settings such as extra certificates slow both sides and flatter the ratio.
  const child = spawn(process.execPath, args, { env: {} });
  const closed = once(child, 'close');
  await isReached(child);
  const elapsed = performance.now() - start;
  child.kill();
  await closed;
  return elapsed;
}

async function firstPrompt(child) {
  for await (const text of child.stdout) if (String(text).includes('place your')) return;
  throw new Error('The command ended without a prompt.');
}

export async function run() {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const node = await millisecondsUntil(['-e', '0'], (child) => once(child, 'exit'));
    const game = await millisecondsUntil(['dist/cli/main.js'], firstPrompt);
    rounds.push({
      node,
      game,
      release: RELEASE && (await millisecondsUntil([RELEASE], firstPrompt)),
    });
  }
  const times = ['game', 'node'].map((name) =>
    median(rounds.map((round) => round[name])).toFixed(0),
  );
  console.log(`Start-up, median of ${ROUNDS} interleaved rounds`);
  const ratio = median(rounds.map(({ node, game }) => game / node));
  report('first prompt ÷ node -e 0', ratio, {}, `(${times.join(' ms and ')} ms)`);
  if (!RELEASE) return;
  report(
    'first prompt ÷ the last release',
    median(rounds.map(({ game, release }) => game / release)),
    { atMost: 1 },
  );
}
