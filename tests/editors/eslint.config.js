// Covers editors/, grammars/ and this folder. `npm run lint` runs it from the top of the repository.
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const TREE_SITTER_GLOBALS = 'alias choice grammar optional prec repeat repeat1 seq token'.split(' ');

export default defineConfig(
  { ignores: ['**/dist/', '**/results/'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': [
        'error',
        { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: ['test', 'describe'] }] },
      ],
    },
  },
  {
    files: ['grammars/**/*.js'],
    languageOptions: { globals: Object.fromEntries(TREE_SITTER_GLOBALS.map((name) => [name, 'readonly'])) },
  },
);
