import { builtinModules } from 'node:module';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const NODE = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This layer runs without Node.' };
const ELECTRON = { regex: '^electron(/|$)', message: 'Only the desktop host knows Electron.' };
const SQLITE = { regex: '^better-sqlite3$', message: 'Only the store holds SQL.' };
const REACT = { regex: '^react(-dom)?(/|$)', message: 'Shared code has no view.' };

const folders = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'Imports point one way: hosts -> station -> store, watch, analysis, export -> src-shared.',
});
const layer = (folder, ...patterns) => ({
  files: [`${folder}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const SERVICES = ['store', 'watch', 'analysis', 'export'];
const service = (name, ...patterns) =>
  layer(
    `src-main/${name}`,
    ELECTRON,
    folders('hosts', 'station', 'src-renderer', ...SERVICES.filter((other) => other !== name)),
    ...patterns,
  );

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', 'playwright-report', 'src-shared/learn/kernels/compiled.js'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['src-*/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      eqeqeq: 'error',
    },
  },
  {
    files: ['src-renderer/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    // That rule only concerns the React Compiler, which is not used.
    rules: { 'react-hooks/incompatible-library': 'off' },
  },
  {
    files: ['bin/*.cjs', 'src-shared/**/*.cjs'],
    languageOptions: { sourceType: 'commonjs', globals: { process: 'readonly', console: 'readonly' } },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  layer('src-shared', NODE, ELECTRON, SQLITE, REACT, folders('src-main', 'src-renderer')),
  {
    files: ['src-shared/**'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] },
  },
  layer('src-renderer', NODE, ELECTRON, SQLITE, folders('src-main')),
  layer('src-main/disk', ELECTRON, SQLITE, folders('hosts', 'station', 'src-renderer', ...SERVICES)),
  service('store'),
  service('watch', SQLITE),
  service('analysis', SQLITE),
  service('export', SQLITE),
  layer('src-main/station', ELECTRON, SQLITE, folders('hosts', 'src-renderer')),
  layer('src-main/hosts', ELECTRON, SQLITE, folders('store', 'src-renderer')),
  layer('src-main/hosts/desktop', SQLITE, folders('store', 'src-renderer')),
);
