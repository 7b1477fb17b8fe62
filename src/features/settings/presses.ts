import type { App, Presses } from '../../discord/interactions/app.js';
import { indexIn } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { SettingsField, SettingsSection } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import { optionsFor, type SettingsChange } from '../../store/clubs/settings.js';
import { optionsIn, type OptionValue } from '../../tables/options.js';
import type { Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { equipmentLines } from './equipment.js';
import { forManagers } from './managers.js';
import { overview, sectionView } from './views.js';

export const settingsCommand = forManagers((interaction, app) =>
  interaction.reply(overview(sectionsOf(interaction, app), app.reader)),
);

export const SETTINGS_PRESSES: Presses = {
  settings: forManagers((press, app, [name = '', at]) =>
    press.update(sectionPage(press, app, name, undefined, indexIn(at))),
  ),
  'settings-set': forManagers((press, app, [name, section = '']) => {
    const field = sectionsOf(press, app)
      .find((it) => it.name === section)
      ?.fields?.find((it) => it.name === name);
    const value = field?.choices.find((it) => String(it) === press.values[0]);
    changeSettings(press, app, section, field && value !== undefined ? field.set(value) : null, name);
  }),
};

/** Answers with that section's page, or if there is none with the first page. */
export function showSection(press: Interaction, app: App, name: string, notice?: string): void {
  press.update(sectionPage(press, app, name, notice));
}

export function sectionPage(
  press: Interaction,
  app: App,
  name: string,
  notice?: string,
  at: string | number = 0,
): Message {
  const sections = sectionsOf(press, app);
  const section = sections.find((it) => it.name === name && !it.opensWith);
  return section ? sectionView(section, at, app.reader.t, notice) : overview(sections, app.reader, notice);
}

/** Null stands for a choice that isn't known. */
export function changeSettings(
  press: Interaction,
  app: App,
  section: string,
  change: SettingsChange | null,
  field?: string,
): void {
  if (change) app.store.settings.change(press.club.id, change);
  const notice = app.reader.t(change ? 'settings.notice.saved' : 'settings.notice.unknown');
  press.update(sectionPage(press, app, section, notice, field));
}

function sectionsOf({ club }: Interaction, app: App): SettingsSection[] {
  const settings = app.store.settings.get(club.id);
  return [
    ...app.games.map((game) => gameSection(game, settings, app.reader.t)),
    ...app.lines.flatMap((it) => it.settings?.(club.id, app) ?? []),
  ];
}

function gameSection(game: ShownGame, settings: SettingsChange, t: Language): SettingsSection {
  const { kind, views, options } = game;
  const chosen = optionsFor(game, settings);
  const fields = optionsIn(options).map(([name, { choices, label, off }]): SettingsField => ({
    name,
    choices,
    label,
    value: (chosen[name] ?? off) as OptionValue,
    set: (value) => ({ [kind]: { [name]: value } }),
  }));
  const isSwitch = ({ choices }: SettingsField): number => Number(choices.includes(true));
  return {
    name: kind,
    title: views.name(t),
    introduction: t('settings.about-game', { kind }),
    fields: fields.sort((a, b) => isSwitch(a) - isSwitch(b)),
    ...equipmentLines(game, settings, t),
  };
}
