import { PermissionFlagsBits } from 'discord.js';
import type { Command } from '../src/discord/interactions/app.js';
import { moderateCommand } from '../src/features/moderation/index.js';
import { slashCommand } from './slash-command.js';

export const moderate: Command = {
  needs: 'server',
  define: ({ t }) =>
    slashCommand('moderate', t('command.moderate'))
      .setDefaultMemberPermissions(PermissionFlagsBits.ModerateMembers)
      .addUserOption((it) => it.setName('member').setDescription(t('command.moderate.member')))
      .toJSON(),
  run: moderateCommand,
};
