import type { Command } from '../src/discord/command.js';
import { PREFERENCE_CHOICES, PREFERENCE_NAMES } from '../src/standings/preferences.js';
import { preferencesView } from '../src/views/preferences.js';
import { serverCommand } from './server-command.js';

export const preferences: Command = {
  define: ({ t }) => serverCommand('preferences', t('command.preferences')).toJSON(),

  run(interaction, { store, reader }) {
    const { guildId, user } = interaction;
    interaction.reply(preferencesView(store.preferences.get(guildId, user.userId), reader.t));
  },

  presses: {
    preference(press, { store, reader }, [asked]) {
      const { guildId, user, values } = press;
      const name = PREFERENCE_NAMES.find((it) => it === asked);
      const value = name && PREFERENCE_CHOICES[name].find((it) => String(it) === values[0]);
      const isKnown = name !== undefined && value !== undefined;
      if (isKnown) store.preferences.change(guildId, user.userId, { [name]: value });
      const now = store.preferences.get(guildId, user.userId);
      press.update(preferencesView(now, reader.t, isKnown ? 'saved' : 'unknown'));
    },
  },
};
