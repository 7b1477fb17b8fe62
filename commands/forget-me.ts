import type { Command } from '../src/discord/interactions/command.js';
import { note } from '../src/views/components.js';
import { confirmForget } from '../src/views/forget-me.js';
import { erasePerson } from './erase-person.js';
import { serverCommand } from './server-command.js';

export const forgetMe: Command = {
  define: ({ t }) => serverCommand('forget-me', t('command.forget-me')).toJSON(),

  run: (interaction, { reader }) => interaction.reply(confirmForget(reader.t)),

  presses: {
    forget(interaction, app, [answer]) {
      const { t } = app.reader;
      if (answer !== 'yes') return interaction.update(note(t('forget.cancelled')));
      const answers = { done: note(t('forget.done')), pending: note(t('forget.pending')) };
      return erasePerson(interaction, app, interaction.user.userId, answers);
    },
  },
};
