import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { compile, EXAMPLES, outputOf, PAGES, SHOWN } from '../scripts/examples.js';

const find = (pattern) =>
  PAGES.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(pattern)].map((match) => [page, match[1]]),
  );
const node = (args, input = '') =>
  execFileSync(process.execPath, args, { input, encoding: 'utf8' });

// Within the checkout, the package can import itself by its name.
const FOLDER = 'reports/examples';

test.each(SHOWN)('$path is shown in $page as it is', ({ path, code }) => {
  expect(code).toBe(readFileSync(path, 'utf8'));
});

/** Right programs that the public types must accept, with wrong lines that they must refuse. */
const TYPE_CHECKS = ['test/types/usage.ts', 'test/types/frameworks.ts'];

describe('under strict TypeScript', () => {
  beforeAll(() => compile(EXAMPLES, FOLDER, { otherFiles: TYPE_CHECKS, declaration: true }));

  test.each(EXAMPLES)('$name, in $page, prints what its comments say', (example) => {
    expect(example.output).not.toBe('');
    expect(outputOf(example, FOLDER)).toBe(example.output);
  });
});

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
