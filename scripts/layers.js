// An ESLint rule: a source file may import only what its layer lists. docs/architecture.md explains the layers.
import { dirname, join } from 'node:path/posix';
import { relative, sep } from 'node:path';

const TABLES = ['src/lib/', 'src/language/', 'src/tables/'];
const STANDINGS = [...TABLES, 'src/standings/'];
const VIEWS = [...STANDINGS, 'src/views/', 'src/art/side-name', 'discord-api-types/'];
const STORE = [...STANDINGS, 'src/tournaments/rules/', 'src/store/'];
const EVENTS = [...VIEWS, ...STORE, 'pino'];
const DISCORD = [...VIEWS, ...STORE, 'src/tournaments/', 'src/honours/', 'src/discord/'];
const PURE = [
  'src/lib/lists',
  'src/lib/random',
  'src/lib/clock',
  'src/tables/rules',
  'src/tables/record',
  'src/tables/verdict',
];
const CANVAS = ['src/lib/', 'src/art/', '@napi-rs/canvas'];

/** By the start of a file's path; the first that fits counts. GAME is the file's own game. */
const LAYERS = {
  'src/lib/': ['src/lib/', 'node:', 'pino'],
  'src/language/': ['src/lib/', 'src/language/', 'node:', 'intl-messageformat', '@exodus/bytes/'],
  'src/art/': [...CANVAS, 'node:module'],
  'src/tables/': [...TABLES, 'pino', 'zod'],
  'src/standings/': [...STANDINGS, 'openskill'],
  'src/views/': VIEWS,
  'src/store/': [...STORE, 'node:', 'better-sqlite3', 'zod', '@streamparser/json', '@exodus/bytes/'],
  'src/tournaments/rules/': [...PURE, 'src/tournaments/rules/', 'edmonds-blossom-fixed'],
  'src/tournaments/art/': [...CANVAS, 'src/tournaments/art/'],
  'src/tournaments/': [...EVENTS, 'src/tournaments/'],
  'src/honours/': [...EVENTS, 'src/honours/'],
  'src/discord/': [...DISCORD, 'node:', 'discord.js', '@discordjs/ws', 'pino', 'undici', 'zod'],
  'src/games/index.ts': ['src/games/', 'src/discord/interactions/command'],
  'GAME/rules/': [...PURE, 'GAME/rules/'],
  'GAME/computer/': [...PURE, 'src/lib/', 'src/tables/level', 'GAME/rules/', 'GAME/computer/', 'node:'],
  'GAME/coach/analysis/': [...PURE, 'GAME/rules/', 'GAME/computer/', 'GAME/coach/analysis/'],
  'GAME/table/': [...TABLES, 'GAME/rules/', 'GAME/computer/', 'GAME/table/'],
  'GAME/art/': [...CANVAS, 'src/views/game-views', 'GAME/rules/', 'GAME/art/'],
  'GAME/views/': [...VIEWS, 'GAME/'],
  'GAME/': [...DISCORD, 'GAME/', 'node:util', 'zod'],
  'commands/': [...DISCORD, 'commands/', 'discord.js', '@discordjs/builders'],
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
      'src/games/index',
      'commands/index',
      'src/local-discord/',
      'src/playground/server',
    ],
    ...['node:', 'discord.js', 'dotenv', '@exodus/bytes/', 'pino', 'prom-client', 'zod'],
  ],
  'src/bot.ts': [...DISCORD, 'src/art/painter', 'src/games/index', 'commands/index', 'node:'],
  'src/cli.ts': ['src/lib/', 'src/host/', 'node:', 'commander'],
};

export const layers = {
  create(context) {
    const file = relative(context.cwd, context.filename).replaceAll(sep, '/');
    const game = /^src\/games\/[^/]+(?=\/)/.exec(file)?.[0] ?? 'GAME';
    const starts = (path) => (prefix) => path.startsWith(prefix.replace('GAME', game));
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
