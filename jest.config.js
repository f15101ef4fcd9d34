// Tests are compiled to CommonJS, so that plain `npx jest` works with no experimental flag.
const tsconfig = {
  module: 'commonjs',
  moduleResolution: 'bundler',
  target: 'es2023',
  isolatedModules: true,
  allowJs: true,
};
const everyBranch = { branches: 100, functions: 100, lines: 100, statements: 100 };

export default {
  roots: ['test', 'src', 'machines'],
  testMatch: ['**/*.test.ts'],
  transform: { '\\.[jt]s$': ['ts-jest', { tsconfig }] },
  transformIgnorePatterns: ['/node_modules/(?!@noble/)'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // Globals are slow to reach through Jest's sandbox, and the searches use these constantly.
  sandboxInjectedGlobals: ['Math', 'Number', 'Object', 'Array', 'Set', 'Map', 'JSON'],
  maxWorkers: '100%',
  testTimeout: 60_000,
  collectCoverageFrom: ['src/{domain,game}/**/*.ts', 'machines/*.ts'],
  coverageReporters: ['text-summary', 'html'],
  coverageThreshold: { global: everyBranch },
};
