import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Inside src/, a folder may import only those before it. */
const PLAIN = ['base', 'text', 'corpus', 'metrics', 'formats'];
const TENSORS = ['engine', 'models'];
const LAYERS = [
  ...PLAIN,
  'library',
  ...TENSORS,
  'systems',
  'inspector',
  'evaluation',
  'studies',
  'ui',
  'cli',
];
const TESTS = ['**/*.test.{ts,tsx}', 'e2e/**', 'testing/**'];

const folders = (names) => `^(\\.\\./)+(${names.join('|')})(/|$)`;

function importRules(layer) {
  const later = LAYERS.slice(LAYERS.indexOf(layer) + 1);
  const patterns = [];
  if (later.length > 0) patterns.push({ regex: folders(later), message: 'Imports point up the layer list.' });
  if (!TENSORS.includes(layer))
    patterns.push({ regex: '^@tensorflow/', message: 'Only engine and models see tensors.' });
  if (layer !== 'library') patterns.push({ regex: '^dexie', message: 'Only library sees Dexie.' });
  if (layer !== 'cli') patterns.push({ regex: '^node:', message: 'Only cli sees Node.' });
  if (layer === 'ui')
    patterns.push({
      regex: folders(['engine']),
      allowTypeImports: true,
      message: 'The page reaches this code through the workers.',
    });
  const banned = [
    ...(PLAIN.includes(layer) ? ['window', 'document', 'navigator', 'indexedDB', 'self'] : []),
    ...(layer === 'cli' ? [] : ['process', 'Buffer']),
  ];
  return {
    files: [`src/${layer}/**`],
    ignores: [...TESTS, 'src/library/folder/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...banned],
    },
  };
}

export default ts.config(
  { ignores: ['dist*', 'test-results', 'playwright-report', '.venv', 'src/engine/wasm/build'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['{src,workers,bench,models}/**/*.{ts,tsx}'],
    ignores: [...TESTS, 'src/engine/wasm/assembly/**'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-unsafe-argument': 'error',
      '@typescript-eslint/no-unsafe-assignment': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      '@typescript-eslint/no-unsafe-return': 'error',
      'no-restricted-properties': ['error', { property: 'dataSync', message: 'It loses the GPU device.' }],
    },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['src/ui/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  LAYERS.map(importRules),
);
