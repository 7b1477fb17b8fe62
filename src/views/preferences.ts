import { ENGLISH, type Language } from '../language/language.js';
import { PREFERENCE_CHOICES, PREFERENCE_NAMES, type Preferences } from '../standings/preferences.js';
import { ACCENT, customId, menu, panel, row, text, type Message } from './components.js';
import type { Emoji, Reader } from './game-views.js';

export const NO_EMOJI: Emoji = new Map();

/** How somebody with these preferences reads what is on offer. */
export function readerFor({ cardsAsWords }: Preferences, { emoji, games }: Omit<Reader, 't'>): Reader {
  return { t: ENGLISH, emoji: cardsAsWords ? NO_EMOJI : emoji, games };
}

export function preferencesView(
  preferences: Preferences,
  t: Language,
  outcome?: 'saved' | 'unknown',
): Message {
  const menus = PREFERENCE_NAMES.flatMap((name) => {
    const options = PREFERENCE_CHOICES[name].map((value) => ({
      label: t(`preferences.${name}.${value}`),
      value: String(value),
      default: value === preferences[name],
    }));
    return [
      text(t(`preferences.${name}`)),
      row(menu(customId('preference', name), t(`preferences.${name}.${preferences[name]}`), options)),
    ];
  });
  return panel(
    ACCENT.quiet,
    text(`## ${t('preferences.title')}`),
    ...menus,
    text(outcome ? t(`preferences.notice.${outcome}`) : `-# ${t('preferences.scope')}`),
  );
}
