import jest from './jest.config.js';

export default {
  mutate: ['src/{domain,game}/**/*.ts', 'machines/{match*,ship}.ts'],
  testRunner: 'jest',
  // The generated paths would make each surviving mutant cost half a minute.
  jest: {
    config: {
      ...jest,
      testMatch: ['**/test/{domain,game}/*.test.ts', '**/test/machines/match.test.ts'],
    },
    enableFindRelatedTests: false,
  },
  ignorePatterns: ['dist', 'bench', 'coverage'],
  reporters: ['clear-text', 'progress-append-only', 'html', 'json'],
  clearTextReporter: { reportTests: false },
  incremental: true,
};
