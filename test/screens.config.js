import { availableParallelism } from 'node:os';
import { suite } from '../jest.config.js';

// The suites that need a terminal or a browser.
export default {
  ...suite,
  rootDir: '..',
  testMatch: ['**/*.{terminal,browser}.ts'],
  maxWorkers: availableParallelism() + 1,
  testSequencer: './test/support/sequencer.cjs',
  testTimeout: 60_000,
};
