import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);
// Just enough of a browser for the inspector's example; the browser tests cover the real thing.
const WINDOW =
  'globalThis.window = { open() {}, addEventListener() {}, requestIdleCallback: setImmediate };';
const find = (pattern) =>
  PAGES.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(pattern)].map((match) => [page, match[1]]),
  );
const node = (args, input = '') =>
  execFileSync(process.execPath, args, { input, encoding: 'utf8' });

test.each(find(/^```js\n(\/\/ examples.*?)^```/gms))(
  'a file that %s shows is shown as it is',
  (_, code) => {
    const [, path, text] = /^\/\/ (.*?)\n(.*)/s.exec(code);
    expect(text).toBe(readFileSync(path, 'utf8'));
  },
);

test.each(find(/^```js\n(?!\/\/ examples)(.*?)^```/gms))(
  'an example in %s prints what its comments say',
  (_, code) => {
    const promised = [...code.matchAll(/\/\/ → (.*)/g)].map((match) => `${match[1]}\n`);
    expect(promised).not.toEqual([]);
    const prelude = code.includes('createBrowserInspector') ? WINDOW : '';
    expect(node(['--input-type=module'], prelude + code)).toBe(promised.join(''));
  },
);

test('every link between pages leads to a file', () => {
  const links = find(/\]\((?!https:|#)([^)#]+)/g).map(([page, link]) => join(dirname(page), link));
  expect(links.length).toBeGreaterThan(0);
  expect(links.filter((path) => !existsSync(path))).toEqual([]);
});

test('the demo reports a miss, a hit, a sinking and the winner', () => {
  const output = node(['examples/demo.js']);
  for (const line of [/: miss$/m, /: hit$/m, /: sunk, the Cruiser$/m, /^(Ada|Bo) wins/m]) {
    expect(output).toMatch(line);
  }
});

test('the adapter example explains a refusal, answers each shot, and plays to the end', () => {
  const cells = [...'ABCDEFGHIJ'].flatMap((row) =>
    Array.from({ length: 10 }, (_, index) => row + (index + 1)),
  );
  expect(node(['examples/adapter.js'], ['K1', ...cells].join('\n'))).toMatch(
    /K1 is off the board.*You: A1 (miss|hit).*Computer: .*(You|Computer) won\.\n$/s,
  );
  expect(node(['examples/adapter.js'], 'resign\n')).toMatch(/Computer won\.\n$/);
});

test('the chat bot keeps nothing but what it saves, and its computer has always answered', () => {
  expect(node(['test/support/chat.js'])).toMatch(
    /^You: A1 \w+\nBot: .*\nK1 is off the board.*\nA1 has already been fired at.\n(You: .*\n(Bot: .*\n)?)+(You|Bot) won.\n$/,
  );
});

test('the public types accept right programs and refuse wrong ones', () => {
  const flags =
    '--ignoreConfig --noEmit --declaration --strict --module nodenext --types node --skipLibCheck';
  expect(
    node([
      'node_modules/typescript/bin/tsc',
      ...flags.split(' '),
      'test/types/usage.ts',
      'test/types/frameworks.ts',
    ]),
  ).toBe('');
});

test.each(['table', 'server'])(
  'no type of XState, a chart or a store leaks through /%s',
  (name) => {
    const report = readFileSync(`docs/api-report/${name}.md`, 'utf8');
    expect(report).toMatch(/openTable|createHandler/);
    expect(report.replace(/\/\/.*/g, '')).not.toMatch(
      /xstate|Actor|Context|Store|Entry|Report\b(?! File)/,
    );
  },
);
