import type { Command } from '../src/discord/interactions/app.js';
import { forgetMeCommand } from '../src/features/forget-me/index.js';
import { serverCommand } from './server-command.js';

export const forgetMe: Command = {
  define: ({ t }) => serverCommand('forget-me', t('command.forget-me')).toJSON(),
  run: forgetMeCommand,
};
