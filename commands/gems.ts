import type { Command } from '../src/discord/interactions/app.js';
import { gemsCommand } from '../src/features/standings/index.js';
import { slashCommand } from './slash-command.js';

export const gems: Command = {
  define: ({ t }) =>
    slashCommand('gems', t('command.gems'))
      .addUserOption((option) => option.setName('member').setDescription(t('command.gems.member')))
      .toJSON(),
  run: gemsCommand,
};
