import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The layer rule: these files may import their neighbours, the given paths and nothing else. */
function layer(files, ...allowed) {
  const regex = `^(?!(${['\\./[\\w./]+', ...allowed].join('|')})$)`;
  const message = 'Imports point down the layers: see docs/design.md.';
  return {
    files,
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
}

const DOMAIN = '.*/domain/.*';
const ENGINE_MACHINES = '.*/machines/(match|matchContext|ship)\\.js';

export default defineConfig(
  { ignores: ['dist', 'coverage'] },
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

  // XState learns a machine's types from `{} as Type`.
  { files: ['machines/*'], rules: { '@typescript-eslint/no-unnecessary-type-assertion': 'off' } },

  layer(['src/domain/*']),
  layer(['src/domain/layout/*'], '\\.\\./\\w+\\.js'),
  layer(['machines/{match,matchContext,ship}.ts'], DOMAIN, 'xstate'),
  layer(['src/game/*'], DOMAIN, ENGINE_MACHINES, 'xstate', 'valibot'),
  {
    files: ['src/domain/**/*.ts', 'machines/*.ts'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'setTimeout', 'process', 'console'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
