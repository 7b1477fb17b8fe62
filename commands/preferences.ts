import type { App, Command } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { PREFERENCE_NAMES, preferenceChoices } from '../src/standings/preferences.js';
import type { Message } from '../src/views/components.js';
import { preferencesView } from '../src/views/preferences.js';
import { serverCommand } from './server-command.js';

export const preferences: Command = {
  define: ({ t }) => serverCommand('preferences', t('command.preferences')).toJSON(),

  run: (interaction, app) => interaction.reply(page(interaction, app)),

  presses: {
    preference(press, app, [asked]) {
      const { guildId, user, values } = press;
      const name = PREFERENCE_NAMES.find((it) => it === asked);
      const value =
        name && preferenceChoices(app.readers.languages.codes)[name].find((it) => String(it) === values[0]);
      const isKnown = name !== undefined && value !== undefined;
      if (isKnown) app.store.preferences.change(guildId, user.userId, { [name]: value });
      press.update(page(press, app, isKnown ? 'saved' : 'unknown'));
    },
  },
};

/** In the language that has just been chosen. */
function page(interaction: Interaction, { store, readers }: App, outcome?: 'saved' | 'unknown'): Message {
  const chosen = store.preferences.get(interaction.guildId, interaction.user.userId);
  return preferencesView(
    chosen,
    preferenceChoices(readers.languages.codes),
    readers.of(interaction).t,
    outcome,
  );
}
