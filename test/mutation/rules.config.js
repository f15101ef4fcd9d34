import { suite } from '../../jest.config.js';

/** A Stryker run over some files. Its suite is one file, so that a mutant loads XState only once. */
export function configFor(name, mutate) {
  return {
    mutate,
    testRunner: 'jest',
    jest: {
      config: {
        ...suite,
        testMatch: [`**/test/mutation/${name}.suite.ts`],
        testEnvironment: './test/mutation/environment.cjs',
      },
      enableFindRelatedTests: false,
    },
    ignorePatterns: ['dist', 'bench', 'coverage'],
    reporters: ['clear-text', 'progress-append-only'],
    clearTextReporter: { reportTests: false },
    incremental: true,
    incrementalFile: `reports/${name}.json`,
  };
}

export default configFor('rules', [
  'src/{domain,game}/*.ts',
  'machines/*.ts',
  '!src/domain/{layout,pack,space}.ts',
]);
