import { PermissionFlagsBits } from 'discord.js';
import type { Command } from '../src/discord/interactions/app.js';
import { moderateCommand } from '../src/features/moderation/index.js';
import { serverCommand } from './server-command.js';

export const moderate: Command = {
  define: ({ t }) =>
    serverCommand('moderate', t('command.moderate'))
      .setDefaultMemberPermissions(PermissionFlagsBits.ModerateMembers)
      .addUserOption((it) => it.setName('member').setDescription(t('command.moderate.member')))
      .toJSON(),
  run: moderateCommand,
};
