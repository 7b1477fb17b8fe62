import type { Command } from '../src/discord/interactions/app.js';
import { dailyCommand } from '../src/features/daily/index.js';
import { serverCommand } from './server-command.js';

export const daily: Command = {
  define: ({ t }) => serverCommand('daily', t('command.daily')).toJSON(),
  run: dailyCommand,
};
