import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', 'dist/'] },
  js.configs.recommended,
  { rules: { eqeqeq: ['error', 'smart'], 'prefer-const': 'error', 'no-var': 'error' } },
  {
    files: ['extension/**', 'server/src/runs/simulator/*.js'],
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
  },
  { ignores: ['extension/**'], languageOptions: { globals: globals.node } },
];
