import type { App, Handler } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { FOLLOW_DISCORD, type Languages } from '../../language/languages.js';
import { ACCENT, customId, menu, MENU_SIZE, panel, row, text, type Message } from '../../views/components.js';
import { squeezing } from '../../views/fit/forms.js';
import { languageLabel } from '../../views/words.js';

const NAMES = ['language', 'cardsAsWords', 'pingAtOnce'] as const;

export const preferencesCommand: Handler = (interaction, app) => interaction.update(page(interaction, app));

export const preferencePress: Handler = (press, app, [asked]) => {
  const { club, user, values } = press;
  const name = NAMES.find((it) => it === asked);
  const value = name && choicesOf(name, app.readers.languages).find((it) => String(it) === values[0]);
  const isKnown = name !== undefined && value !== undefined;
  if (isKnown) app.store.preferences.change(club.id, user.userId, { [name]: value });
  // A conversation's language may go by theirs.
  app.readers.follow(press);
  press.update(page(press, app, isKnown ? 'saved' : 'unknown'));
};

/** Every value that a preference can have, in the order of its menu. */
export function choicesOf(name: (typeof NAMES)[number], { codes }: Languages): (string | boolean)[] {
  return name === 'language' ? [FOLLOW_DISCORD, ...codes].slice(0, MENU_SIZE) : [false, true];
}

/** In the language that has just been chosen. */
function page(interaction: Interaction, { store, readers }: App, outcome?: 'saved' | 'unknown'): Message {
  const { t } = readers.of(interaction);
  const preferences = store.preferences.get(interaction.club.id, interaction.user.userId);
  const menus = NAMES.flatMap((name) => {
    const label = (value: string | boolean): string =>
      name === 'language' ? languageLabel(t, String(value)) : t(`preferences.${name}.${value === true}`);
    const options = choicesOf(name, readers.languages).map((value) => ({
      label: label(value),
      value: String(value),
      default: value === preferences[name],
    }));
    return [
      text(t(`preferences.${name}`)),
      row(menu(customId('preference', name), label(preferences[name]), options)),
    ];
  });
  return squeezing(
    panel(
      ACCENT.quiet,
      text(`### ${t('preferences.title')}`),
      ...menus,
      text(outcome ? t(`preferences.notice.${outcome}`) : `-# ${t('preferences.scope')}`),
    ),
  );
}
