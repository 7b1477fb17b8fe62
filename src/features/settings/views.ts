import type { SettingsSection } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  menu,
  panel,
  paragraph,
  row,
  text,
  type Message,
} from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';

/** The games' sections come first, and have a row of their own. */
export function overview(
  sections: readonly SettingsSection[],
  { t, games }: Reader,
  notice?: string,
): Message {
  const summaries = sections.map(({ title, summary = [], fields = [] }) =>
    paragraph(`**${title}**`, `-# ${dotted(...summary, ...fields.map((it) => it.label(it.value, t)))}`),
  );
  const buttons = sections.map(({ name, title, opensWith }) =>
    button(title, opensWith ?? customId('settings', name)),
  );
  return panel(
    ACCENT.quiet,
    text(`## ${t('settings.title')}`, notice),
    text(...summaries),
    row(...buttons.slice(0, games.length)),
    row(...buttons.slice(games.length)),
  );
}

export function sectionView(section: SettingsSection, t: Language, notice?: string): Message {
  const { title, introduction, controls = [], fields = [], buttons = [] } = section;
  const menus = fields.map(({ name, choices, value, label }) => {
    const options = choices.map((it) => ({ label: label(it, t), value: String(it), default: it === value }));
    return row(menu(customId('settings-set', name, section.name), label(value, t), options));
  });
  return panel(
    ACCENT.quiet,
    text(`## ${t('settings.section', { title })}`, introduction),
    ...controls,
    ...menus,
    text(notice ?? `-# ${t('settings.saves-at-once')}`),
    row(button(t('page.back'), customId('settings')), ...buttons),
  );
}
