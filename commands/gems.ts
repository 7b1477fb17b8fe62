import type { Command } from '../src/discord/command.js';
import { note } from '../src/views/components.js';
import { profileView } from '../src/views/standings/profile.js';
import { serverCommand } from './server-command.js';

export const gems: Command = {
  define: ({ t }) =>
    serverCommand('gems', t('command.gems'))
      .addUserOption((option) => option.setName('member').setDescription(t('command.gems.member')))
      .toJSON(),

  run(interaction, { store, clock, reader }) {
    const member = interaction.userOption('member');
    if (member?.bot) return interaction.reply(note(reader.t('profile.bot')));
    const { userId, name } = member ?? interaction.user;
    interaction.reply(
      profileView(name, store.standings.profile(interaction.guildId, userId, clock.now()), reader),
    );
  },
};
