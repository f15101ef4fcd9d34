import { isAbsolute, relative } from 'node:path';
import js from '@eslint/js';
import imports, { createNodeResolver } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { CHARTS } from './scripts/chartFiles.js';
import { importsOf } from './scripts/imports.js';

/** The layers from the bottom up, each with the packages that it may import: see docs/design.md. */
const LAYERS = [
  { 'src/domain': [] },
  { machines: ['xstate'] },
  { 'src/game': ['xstate', 'valibot'] },
  { 'src/opponent': ['valibot'] },
  { 'src/referee': ['xstate'] },
  { 'src/storage': ['valibot', '@noble/hashes', 'node:'] },
  { 'src/connection': ['xstate', 'eventsource-parser'] },
  { 'src/table': ['xstate', 'valibot'] },
  { 'src/review': [] },
  { 'src/session': ['xstate', 'valibot'] },
  { 'src/server': ['xstate', 'valibot', 'hono', '@hono', 'node:'], 'src/arena': ['node:'] },
  { 'src/cli': ['[^.]'], 'src/web': ['(?!node:)[^.]'] },
];

const ENTRY_POINTS = ['src/index.ts', 'src/index.opponent.ts', 'src/index.table.ts'];

/** The charts, and whatever they import at any depth. */
const PURE = Object.values(CHARTS)
  .flatMap((chart) => [chart, ...[...importsOf(chart)].filter(isAbsolute)])
  .map((path) => relative('.', path));

/** What reads a clock, draws a lot or reaches outside. */
const EFFECTS = `Date performance setTimeout setInterval crypto fetch process console
  window document navigator localStorage globalThis`.split(/\s+/);
const IS_PURE = 'A chart and all that it imports are pure. Give it the effect through provide.';

/** Lets a folder's files import their own folder, the layers below it, and its packages. */
function layerRules(layer, height) {
  const message = 'Imports point down the layers: see docs/design.md.';
  const notBelow = LAYERS.slice(height).flatMap(Object.keys);
  return Object.entries(layer).map(([folder, packages]) => {
    const zones = notBelow
      .filter((other) => other !== folder)
      .map((other) => ({ target: folder, from: other, message }));
    const regex = `^(?!\\.${packages.map((name) => `|${name}`).join('')})`;
    return {
      files: [`${folder}/**/*.{ts,tsx}`],
      rules: {
        'import-x/no-restricted-paths': [
          'error',
          { zones: [...zones, { target: folder, from: ENTRY_POINTS, message }] },
        ],
        'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
      },
    };
  });
}

export default defineConfig(
  { ignores: ['dist', 'coverage', 'reports', '.stryker-tmp'] },
  js.configs.recommended,
  { rules: { 'no-duplicate-imports': 'error' } },
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['examples/page/main.js'], languageOptions: { globals: globals.browser } },
  { files: ['{test,examples}/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['{src,machines}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },

  { files: ['src/web/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },

  // XState learns a machine's types from `{} as Type`.
  {
    files: ['machines/*.ts', 'src/**/*.chart.ts'],
    rules: {
      '@typescript-eslint/no-unnecessary-type-assertion': 'off',
      '@typescript-eslint/no-invalid-void-type': 'off',
    },
  },

  {
    files: ['{src,machines}/**/*.{ts,tsx}'],
    plugins: { 'import-x': imports },
    settings: {
      'import-x/resolver-next': [
        createNodeResolver({ extensionAlias: { '.js': ['.ts', '.tsx', '.d.ts', '.js'] } }),
      ],
    },
  },
  LAYERS.flatMap(layerRules),
  {
    files: ['src/domain/*.ts', 'machines/*.ts', ...new Set(PURE)],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'ImportDeclaration[source.value=/^(?!\\.|xstate$)/]', message: IS_PURE },
      ],
      'no-restricted-globals': ['error', ...EFFECTS.map((name) => ({ name, message: IS_PURE }))],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: IS_PURE },
      ],
    },
  },
);
