import { PermissionFlagsBits } from 'discord.js';
import type { Command } from '../src/discord/interactions/app.js';
import { settingsCommand } from '../src/features/settings/index.js';
import { serverCommand } from './server-command.js';

export const settings: Command = {
  define: ({ t }) =>
    serverCommand('settings', t('command.settings'))
      .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
      .toJSON(),
  run: settingsCommand,
};
