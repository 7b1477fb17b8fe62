import { serverCommand, type Command } from '../src/discord/command.js';
import { NOT_A_PLAYER, profileView } from '../src/views/standings/profile.js';

export const gems: Command = {
  definition: serverCommand('gems', 'See your gems, rank, wins and rating in this server')
    .addUserOption((option) => option.setName('member').setDescription("See somebody else's instead"))
    .toJSON(),

  run(interaction, { store, clock }) {
    const member = interaction.userOption('member');
    if (member?.bot) return interaction.reply(NOT_A_PLAYER);
    const { userId, name } = member ?? interaction.user;
    interaction.reply(profileView(name, store.standings.profile(interaction.guildId, userId, clock.now())));
  },
};
