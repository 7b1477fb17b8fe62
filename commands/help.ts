import type { Command } from '../src/discord/interactions/app.js';
import { helpCommand } from '../src/features/help/index.js';
import { serverCommand } from './server-command.js';

export const help: Command = {
  define: ({ t }) => serverCommand('help', t('command.help')).toJSON(),
  run: helpCommand,
};
