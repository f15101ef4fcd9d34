import { availableParallelism } from 'node:os';

// The tests make many short-lived objects. The flags of `npm test` give V8 room for them, and keep
// it from taking them for long-lived ones.

// Tests reach loopback alone, and each process that they start would spend 50 ms on reading these.
delete process.env.NODE_EXTRA_CA_CERTS;

// Tests are compiled to CommonJS, so that plain `npx jest` works with no experimental flag.
const tsconfig = {
  module: 'commonjs',
  moduleResolution: 'bundler',
  target: 'es2023',
  isolatedModules: true,
  allowJs: true,
};
const everyBranch = { branches: 100, functions: 100, lines: 100, statements: 100 };
/** The engine's own tests, which must cover it without help from generated paths and properties. */
const ENGINE_TESTS = 'test/{domain,game,machines}/!(properties|*.paths).test.ts';

/** What every suite is run with. */
export const suite = {
  roots: ['test', 'src', 'machines'],
  transform: { '\\.[jt]s$': ['ts-jest', { tsconfig }] },
  transformIgnorePatterns: ['/node_modules/(?!@noble/)'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // Globals are slow to reach through Jest's sandbox, and the searches use these constantly.
  sandboxInjectedGlobals: [
    'Math',
    'Number',
    'Infinity',
    'String',
    'Symbol',
    'Object',
    'Array',
    'Set',
    'Map',
    'JSON',
    'Float64Array',
    'Uint8Array',
  ],
};

export default {
  projects: [
    { ...suite, displayName: 'covered', testMatch: [`**/${ENGINE_TESTS}`] },
    {
      ...suite,
      displayName: 'rest',
      testMatch: ['**/*.test.ts', `!**/${ENGINE_TESTS}`],
      // Counting would slow these.
      coveragePathIgnorePatterns: ['.'],
    },
  ],
  // Many suites wait for another process.
  maxWorkers: availableParallelism() + 1,
  testSequencer: './test/support/sequencer.cjs',
  testTimeout: 60_000,
  collectCoverageFrom: ['src/{domain,game}/**/*.ts', 'machines/*.ts'],
  coverageReporters: ['text-summary', 'html'],
  coverageThreshold: { global: everyBranch },
};
