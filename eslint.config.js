import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const LAYERS = [
  'games',
  'opponents',
  'tables',
  'standings',
  'store',
  'views',
  'art',
  'discord',
  'local-discord',
  'playground',
];

/** Lets a folder of src/ import only the named layers, and none of the named packages. */
function layer(name, mayImport, bannedPackages = []) {
  const banned = LAYERS.filter((other) => other !== name && !mayImport.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${banned.join('|')})/`,
      message: `src/${name} may import only: ${mayImport.join(', ') || 'itself'}. See docs/architecture.md.`,
    },
    ...bannedPackages.map((regex) => ({ regex, message: `src/${name} must not depend on this package.` })),
  ];
  return { files: [`src/${name}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const DISCORD = '^(discord\\.js|@discordjs/)';
const NODE = '^node:';

export default defineConfig(
  { ignores: ['dist', 'data', 'test/fixtures'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { files: ['**/*.js'], languageOptions: { globals: { console: 'readonly', process: 'readonly' } } },
  {
    files: ['src/**', 'commands/**', 'bench/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['src/games/**', 'src/tables/**', 'src/views/**', 'src/standings/**'],
    rules: {
      'no-restricted-globals': ['error', 'setTimeout', 'setInterval', 'process'],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Take a Random as an argument.' },
        { object: 'Date', property: 'now', message: 'Take the time from the injected Clock.' },
      ],
    },
  },
  layer('games', [], [DISCORD, NODE]),
  layer('opponents', ['games'], [DISCORD]),
  layer('tables', ['games', 'opponents'], [DISCORD, NODE]),
  layer('standings', ['games', 'tables'], [DISCORD, NODE]),
  layer('store', ['games', 'tables', 'standings'], [DISCORD]),
  layer('art', ['games'], [DISCORD]),
  layer('views', ['games', 'opponents', 'tables', 'standings', 'art'], [NODE]),
  layer('discord', ['games', 'opponents', 'tables', 'standings', 'store', 'views', 'art']),
  layer('local-discord', []),
  layer('playground', ['local-discord']),
);
