import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each layer's folder, and all that it may import besides itself: see docs/design.md. */
const LAYERS = {
  'src/domain': ['valibot'],
  machines: ['domain', 'xstate'],
  'src/game': ['domain', 'machines', 'xstate', 'valibot'],
  'src/opponent': ['domain', 'game', 'valibot'],
  'src/referee': ['domain', 'machines', 'game', 'opponent', 'xstate', 'valibot'],
  'src/storage': ['domain', 'machines', 'game', 'referee', 'valibot', 'node:'],
  'src/arena': ['domain', 'game', 'opponent', 'referee', 'node:'],
  'src/client': ['domain', 'machines', 'storage', 'xstate', 'eventsource-parser'],
  'src/server': [
    ...['domain', 'machines', 'game', 'opponent', 'referee', 'storage'],
    ...['xstate', 'valibot', 'hono', '@hono', 'node:'],
  ],
  'src/table': [
    'domain',
    'machines',
    'game',
    'opponent',
    'referee',
    'storage',
    'client',
    'xstate',
    'valibot',
  ],
  'src/session': ['domain', 'machines', 'game', 'storage', 'client', 'table', 'xstate'],
  'src/cli': [
    'domain',
    'opponent',
    'arena',
    'storage',
    'client',
    'table',
    'session',
    'server',
    'package.json',
    '[^.]',
  ],
  'src/web': ['domain', 'opponent', 'storage', 'client', 'table', 'session', '(?!node:)[^.]'],
};

function layer([folder, allowed]) {
  const others = Object.keys(LAYERS).map((name) => name.replace('src/', ''));
  const forbidden = others.filter((name) => !folder.endsWith(name) && !allowed.includes(name));
  const message = 'Imports point down the layers: see docs/design.md.';
  const patterns = [
    { regex: `^\\.\\./(.*/)?(${forbidden.join('|')})/|^(\\.\\./)+(src/)?index\\.js`, message },
    { regex: `^(?!\\.${allowed.map((name) => `|${name}`).join('')})`, message },
  ];
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', 'coverage', 'reports', '.stryker-tmp'] },
  js.configs.recommended,
  { rules: { 'no-duplicate-imports': 'error' } },
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['examples/page/main.js'], languageOptions: { globals: globals.browser } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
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
    files: ['machines/*'],
    rules: {
      '@typescript-eslint/no-unnecessary-type-assertion': 'off',
      '@typescript-eslint/no-invalid-void-type': 'off',
    },
  },

  Object.entries(LAYERS).map(layer),
  {
    files: ['src/index.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: '^\\./(?!domain|game)' }] }],
    },
  },
  {
    files: ['src/domain/**/*.ts', 'machines/*.ts'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'setTimeout', 'process', 'console'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
