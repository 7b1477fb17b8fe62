import type { Command } from '../src/discord/interactions/app.js';
import { gamesCommand } from '../src/features/tables/index.js';
import { serverCommand } from './server-command.js';

export const gamesList: Command = {
  define: ({ t }) => serverCommand('games', t('command.games')).toJSON(),
  run: gamesCommand,
};
