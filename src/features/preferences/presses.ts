import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Message } from '../../views/components.js';
import { PREFERENCE_NAMES, preferenceChoices, preferencesView } from './views.js';

export const preferencesCommand: Handler = (interaction, app) => interaction.reply(page(interaction, app));

export const PREFERENCE_PRESSES: Presses = {
  preference(press, app, [asked]) {
    const { club, user, values } = press;
    const name = PREFERENCE_NAMES.find((it) => it === asked);
    const value =
      name && preferenceChoices(app.readers.languages.codes)[name].find((it) => String(it) === values[0]);
    const isKnown = name !== undefined && value !== undefined;
    if (isKnown) app.store.preferences.change(club.id, user.userId, { [name]: value });
    press.update(page(press, app, isKnown ? 'saved' : 'unknown'));
  },
};

/** In the language that has just been chosen. */
function page(interaction: Interaction, { store, readers }: App, outcome?: 'saved' | 'unknown'): Message {
  const chosen = store.preferences.get(interaction.club.id, interaction.user.userId);
  return preferencesView(
    chosen,
    preferenceChoices(readers.languages.codes),
    readers.of(interaction).t,
    outcome,
  );
}
