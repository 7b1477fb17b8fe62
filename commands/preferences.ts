import type { Command } from '../src/discord/interactions/app.js';
import { preferencesCommand } from '../src/features/preferences/index.js';
import { serverCommand } from './server-command.js';

export const preferences: Command = {
  define: ({ t }) => serverCommand('preferences', t('command.preferences')).toJSON(),
  run: preferencesCommand,
};
