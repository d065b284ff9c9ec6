import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const WITHOUT_ENGINE = ['core', 'data', 'tokenize', 'metrics', 'ensemble', 'report'];

/** The workspace packages that each folder may import. Imports run one way, and apps never import each other. */
const MAY_IMPORT = {
  'packages/core': [],
  'packages/data': ['core'],
  'packages/metrics': ['core'],
  'packages/tokenize': ['core', 'data'],
  'packages/ensemble': ['core', 'data', 'metrics'],
  'packages/report': ['core', 'data', 'metrics'],
  'packages/engine': ['core'],
  'packages/losses': ['core', 'engine'],
  'packages/models': ['core', 'engine'],
  'packages/train': [...WITHOUT_ENGINE, 'engine', 'losses', 'models'],
  'packages/tasks': [...WITHOUT_ENGINE, 'engine', 'losses', 'models', 'train'],
  'packages/workflow': [...WITHOUT_ENGINE, 'engine', 'losses', 'models', 'train', 'tasks'],
  'apps/*': [...WITHOUT_ENGINE, 'engine', 'losses', 'models', 'train', 'tasks', 'workflow'],
};

/** Libraries that one package wraps for all the others. */
const WRAPPED_BY = { '@tensorflow/*': 'packages/engine', '@xenova/*': 'packages/tokenize' };

const importRules = Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
  files: [`${folder}/**/*.ts`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            group: ['@medalist/*', ...allowed.map((name) => `!@medalist/${name}`)],
            message: `${folder} may import only: ${allowed.join(', ') || 'no other package'}.`,
          },
          { regex: '^@medalist/[^/]+/(src|dist)/', message: "Import from the package's entry point." },
          { regex: '^(\\.\\./)+((packages|apps)/)?[^./]+/(src|dist)/', message: 'Import other packages by name.' },
          ...Object.entries(WRAPPED_BY)
            .filter(([, owner]) => owner !== folder)
            .map(([library, owner]) => ({ group: [library], message: `Only ${owner} imports this library.` })),
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['**/dist', '**/.turbo', 'runs'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      'no-console': 'error',
      'max-params': ['error', 3],
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  importRules,
);
