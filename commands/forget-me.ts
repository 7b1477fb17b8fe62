import type { Command } from '../src/discord/command.js';
import { note } from '../src/views/components.js';
import { confirmForget } from '../src/views/forget-me.js';
import { serverCommand } from './server-command.js';

export const forgetMe: Command = {
  define: ({ t }) => serverCommand('forget-me', t('command.forget-me')).toJSON(),

  run: (interaction, { reader }) => interaction.reply(confirmForget(reader.t)),

  presses: {
    forget(interaction, { tables, store, reader: { t } }, [answer]) {
      if (answer !== 'yes') return interaction.update(note(t('forget.cancelled')));
      const { guildId, user } = interaction;
      tables.withdraw(guildId, user.userId);
      store.members.forget(guildId, user.userId);
      tables.reloadSeats(guildId);
      interaction.update(note(t('forget.done')));
    },
  },
};
