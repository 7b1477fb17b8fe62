// How the bot speaks: a member's own /preferences, and the language of a club's public messages.
import { MENU_SIZE } from '../../views/components.js';
import { languageLabel } from '../../views/words.js';
import type { Feature } from '../feature.js';
import { PREFERENCE_PRESSES } from './presses.js';
import { preferenceChoices } from './views.js';

export { preferencesCommand } from './presses.js';

export const preferencesFeature: Feature = {
  presses: PREFERENCE_PRESSES,
  lines: {
    settings: (guildId, { store, readers, reader: { t } }) => ({
      name: 'language',
      title: t('settings.language'),
      introduction: t('settings.about-language'),
      fields: [
        {
          name: 'language',
          choices: preferenceChoices(readers.languages.codes).language.slice(0, MENU_SIZE),
          value: store.settings.get(guildId).language,
          set: (language: string) => ({ language }),
          label: (code: string) => languageLabel(t, code),
        },
      ],
    }),
    help: ({ t }) => [{ page: 'between', commands: ['preferences'], text: t('help.command.preferences') }],
  },
};
