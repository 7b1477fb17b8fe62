import { serverCommand, type Command } from '../src/discord/command.js';
import { CONFIRM_FORGET, FORGOTTEN, NOT_FORGOTTEN } from '../src/views/forget-me.js';

export const forgetMe: Command = {
  definition: serverCommand('forget-me', 'Erase your name, gems and figures in this server').toJSON(),

  run: (interaction) => interaction.reply(CONFIRM_FORGET),

  presses: {
    forget(interaction, { tables, store }, [answer]) {
      if (answer !== 'yes') return interaction.update(NOT_FORGOTTEN);
      const { guildId, user } = interaction;
      tables.withdraw(guildId, user.userId);
      store.members.forget(guildId, user.userId);
      tables.reloadSeats(guildId);
      interaction.update(FORGOTTEN);
    },
  },
};
