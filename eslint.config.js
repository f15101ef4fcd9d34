import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

function forbid(files, regex) {
  const message = 'Imports point down the layers: see docs/design.md.';
  return {
    files,
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
}

/** The layer rule: these files may import their neighbours, the given paths and nothing else. */
function layer(files, ...allowed) {
  const neighbours = '\\./(?!hotSeat|draft)[\\w/]+\\.js';
  return forbid(files, `^(?!(${[neighbours, ...allowed].join('|')})$)`);
}

const HOT_SEAT_MACHINES = '.*/(hotSeat|draft)\\.js';
const DOMAIN = '.*/domain/.*';
const ENGINE_MACHINES = '.*/machines/(match|matchChecks|matchContext|ship)\\.js';

export default defineConfig(
  { ignores: ['dist', 'coverage', 'reports', '.stryker-tmp'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['{src,machines}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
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

  layer(['src/domain/*']),
  layer(['src/domain/layout/*'], '\\.\\./\\w+\\.js'),
  layer(['machines/{match,matchChecks,matchContext,ship}.ts'], DOMAIN, 'xstate'),
  layer(['src/game/*'], DOMAIN, ENGINE_MACHINES, 'xstate', 'valibot'),
  layer(['src/opponent/*'], '\\.\\./index\\.js', '\\.\\./domain/random\\.js'),
  layer(['machines/{hotSeat,draft}.ts'], DOMAIN, '.*/game/.*', HOT_SEAT_MACHINES, 'xstate'),
  layer(['src/hotSeat/*'], DOMAIN, '.*/(game|opponent)/.*', HOT_SEAT_MACHINES, 'xstate', 'valibot'),
  // Adapters take any package, but no machine, no `Game` and nothing of each other.
  forbid(
    ['src/{cli,web}/**/*.{ts,tsx}'],
    '/machines/|/game/game\\.js|/index\\.js|\\.\\./(cli|web)/',
  ),
  forbid(['src/index.ts'], '/(hotSeat|opponent|cli|web)'),
  {
    files: ['src/domain/**/*.ts', 'machines/*.ts'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'setTimeout', 'process', 'console'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
