// An ESLint rule: a source file may import only what its layer lists. docs/architecture.md explains the layers.
import { dirname, join } from 'node:path/posix';
import { relative, sep } from 'node:path';

const TABLES = ['src/lib/', 'src/language/', 'src/tables/'];
const VIEWS = [...TABLES, 'src/views/', 'src/art/side-name', 'discord-api-types/'];
const STORE = [...TABLES, 'src/store/'];
const DISCORD = [...VIEWS, ...STORE, 'src/discord/'];
const FEATURES = ['src/features/feature', 'src/features/*/index', 'src/features/index'];
const PURE = [
  'src/lib/lists',
  'src/lib/random',
  'src/lib/clock',
  'src/tables/rules',
  'src/tables/record',
  'src/tables/verdict',
];
const CANVAS = ['src/lib/', 'src/art/', '@napi-rs/canvas'];

/** By the start of a file's path; the first that fits counts. OWN is the file's own game or feature. */
const LAYERS = {
  'src/lib/': ['src/lib/', 'node:', 'pino'],
  'src/language/': ['src/lib/', 'src/language/', 'node:', 'intl-messageformat', '@exodus/bytes/'],
  'src/art/': [...CANVAS, 'node:module'],
  'src/tables/': [...TABLES, 'pino', 'zod'],
  'src/views/': VIEWS,
  'src/store/': [...STORE, 'node:', 'better-sqlite3', 'zod', '@streamparser/json', '@exodus/bytes/'],
  'src/discord/': [
    ...DISCORD,
    'node:',
    'discord.js',
    '@discordjs/ws',
    'global-agent',
    'pino',
    'undici',
    'zod',
  ],
  'src/games/index.ts': ['src/games/', 'src/discord/interactions/app'],
  'src/games/*/rules/': [...PURE, 'OWN/rules/'],
  'src/games/*/computer/': [...PURE, 'src/lib/', 'src/tables/level', 'OWN/rules/', 'OWN/computer/', 'node:'],
  'src/games/*/table/': [...TABLES, 'OWN/rules/', 'OWN/computer/', 'OWN/table/'],
  'src/games/*/art/': [...CANVAS, 'src/views/game-views', 'OWN/rules/', 'OWN/art/'],
  'src/games/*/views/': [...VIEWS, 'OWN/'],
  'src/games/*/': [...DISCORD, 'OWN/', 'node:util', 'zod'],
  'src/features/*/rules/': [...PURE, 'OWN/rules/', 'src/tables/level', 'edmonds-blossom-fixed', 'openskill'],
  'src/features/*/analysis/': [...PURE, 'src/games/*/rules/', 'src/games/*/computer/', 'OWN/analysis/'],
  'src/features/*/art/': [...CANVAS, 'src/games/*/art/', 'OWN/art/'],
  'src/features/*/': [
    ...DISCORD,
    'src/games/*/',
    'src/features/feature',
    'src/features/*/index',
    'OWN/',
    'node:util',
    'zod',
  ],
  'src/features/': [...DISCORD, ...FEATURES, 'src/games/index'],
  'commands/': [...DISCORD, ...FEATURES, 'commands/', 'discord.js', '@discordjs/builders'],
  'src/local-discord/': ['src/lib/', 'src/local-discord/', 'node:', 'discord.js', 'ws', 'zod'],
  'src/playground/': [
    'src/lib/',
    'src/local-discord/',
    'src/playground/',
    'src/language/languages',
    'node:',
    'discord.js',
    'preact',
    'ws',
    'zod',
  ],
  'src/host/': [
    ...DISCORD,
    ...[
      'src/host/',
      'src/bot',
      'src/features/feature',
      'src/features/index',
      'src/features/*/index',
      'commands/index',
      'src/local-discord/',
      'src/playground/ids',
      'src/playground/server',
    ],
    ...[
      'node:',
      '@clack/prompts',
      'commander',
      'discord.js',
      'dotenv',
      '@exodus/bytes/',
      'pino',
      'prom-client',
      'zod',
    ],
  ],
  'src/bot.ts': [
    ...DISCORD,
    'src/art/painter',
    'src/features/feature',
    'src/features/index',
    'commands/index',
    'node:',
  ],
  'src/cli.ts': ['src/host/program'],
};

export const layers = {
  create(context) {
    const file = relative(context.cwd, context.filename).replaceAll(sep, '/');
    const own = /^src\/(games|features)\/[^/]+/.exec(file)?.[0];
    const starts = (path) => (prefix) =>
      new RegExp(`^${prefix.replace('OWN', own).replace('*', '[^/]+')}`).test(path);
    const allowed = LAYERS[Object.keys(LAYERS).find(starts(file))];

    function check({ source }) {
      if (typeof source?.value !== 'string') return;
      const target = source.value.startsWith('.') ? join(dirname(file), source.value) : source.value;
      if (!allowed.some(starts(target)))
        context.report({
          node: source,
          message: `This layer may not import ${target}. See scripts/layers.js.`,
        });
    }

    if (!allowed)
      return { Program: (node) => context.report({ node, message: 'This file is in no layer.' }) };
    const importers =
      'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType';
    return { [importers]: check };
  },
};
