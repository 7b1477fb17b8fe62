import type { Language } from '../../language/language.js';
import { FOLLOW_DISCORD } from '../../language/languages.js';
import type { Preferences } from '../../store/clubs/preferences.js';
import { ACCENT, customId, menu, MENU_SIZE, panel, row, text, type Message } from '../../views/components.js';
import { languageLabel } from '../../views/words.js';

export function preferencesView(
  preferences: Preferences,
  choices: PreferenceChoices,
  t: Language,
  outcome?: 'saved' | 'unknown',
): Message {
  const menus = PREFERENCE_NAMES.flatMap((name) => {
    const label = (value: string | boolean): string =>
      name === 'language' ? languageLabel(t, String(value)) : t(`preferences.${name}.${value === true}`);
    const options = choices[name].slice(0, MENU_SIZE).map((value) => ({
      label: label(value),
      value: String(value),
      default: value === preferences[name],
    }));
    return [
      text(t(`preferences.${name}`)),
      row(menu(customId('preference', name), label(preferences[name]), options)),
    ];
  });
  return panel(
    ACCENT.quiet,
    text(`## ${t('preferences.title')}`),
    ...menus,
    text(outcome ? t(`preferences.notice.${outcome}`) : `-# ${t('preferences.scope')}`),
  );
}

export type PreferenceChoices = { readonly [Name in keyof Preferences]: readonly Preferences[Name][] };

/** Every value that each preference can have, in the order of its menu. */
export function preferenceChoices(languages: readonly string[]): PreferenceChoices {
  return { language: [FOLLOW_DISCORD, ...languages], cardsAsWords: [false, true], pingAtOnce: [false, true] };
}

export const PREFERENCE_NAMES = ['language', 'cardsAsWords', 'pingAtOnce'] as const;
