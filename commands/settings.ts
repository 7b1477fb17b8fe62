import { PermissionFlagsBits } from 'discord.js';
import type { Command } from '../src/discord/interactions/app.js';
import { suggestZones, timeZoneCommand } from '../src/features/daily/index.js';
import { settingsCommand } from '../src/features/settings/index.js';
import { slashCommand } from './slash-command.js';

export const settings: Command = {
  needs: 'server',
  define: ({ t }) =>
    slashCommand('settings', t('command.settings'))
      .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
      .addStringOption((option) =>
        option.setName('time_zone').setDescription(t('command.settings.time-zone')).setAutocomplete(true),
      )
      .toJSON(),
  run: (interaction, app, args) =>
    ('time_zone' in interaction.options ? timeZoneCommand : settingsCommand)(interaction, app, args),
  suggest: { time_zone: suggestZones },
};
