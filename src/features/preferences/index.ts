// How the bot speaks: a member's own /preferences, and the language of a club's public messages.

import { button, customId } from '../../views/components.js';
import { languageLabel } from '../../views/words.js';
import type { Feature } from '../feature.js';
import { choicesOf, preferencePress, preferencesCommand } from './page.js';

export { preferencesCommand } from './page.js';

export const preferencesFeature: Feature = {
  presses: { preferences: preferencesCommand, preference: preferencePress },
  lines: {
    pages: (t) => [button(t('preferences.open'), customId('preferences'))],
    settings: (guildId, { store, readers, reader: { t } }) => ({
      name: 'language',
      title: t('settings.language'),
      introduction: t('settings.about-language'),
      fields: [
        {
          name: 'language',
          choices: choicesOf('language', readers.languages),
          value: store.settings.get(guildId).language,
          set: (language: string) => ({ language }),
          label: (code: string) => languageLabel(t, code),
        },
      ],
    }),
    help: ({ t }) => [{ page: 'between', commands: ['preferences'], text: t('help.command.preferences') }],
  },
};
