import type { SettingsSection } from '../../discord/interactions/lines.js';
import type { Refused } from '../../discord/rest/api.js';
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
  rows,
  text,
  type Message,
} from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';
import { safeName } from '../../views/words.js';

const REASON_WIDTH = 80;

/** The games' sections come first, and have a row of their own. */
export function overview(
  sections: readonly SettingsSection[],
  { t, games }: Reader,
  notice?: string,
): Message {
  const summaries = sections.map(({ title, summary = [], fields = [], warnings = [] }) => {
    const facts = dotted(...summary, ...fields.map((it) => it.label(it.value, t)));
    return facts && paragraph(`-# **${title}** · ${facts}`, ...warnings);
  });
  const buttons = sections.map(({ name, title, opensWith }) =>
    button(title, opensWith ?? customId('settings', name)),
  );
  return panel(
    ACCENT.quiet,
    text(`### ${t('settings.title')}`, notice),
    text(...summaries),
    ...rows(buttons.slice(0, games.length)),
    ...rows(buttons.slice(games.length)),
  );
}

export function sectionView(section: SettingsSection, t: Language, notice?: string): Message {
  const { title, introduction, controls = [], fields = [], buttons = [], warnings = [] } = section;
  const menus = fields.map(({ name, choices, value, label }) => {
    const options = choices.map((it) => ({ label: label(it, t), value: String(it), default: it === value }));
    return row(menu(customId('settings-set', name, section.name), label(value, t), options));
  });
  const footer = notice ?? (controls.length + menus.length > 0 && `-# ${t('settings.saves-at-once')}`);
  return panel(
    ACCENT.quiet,
    text(`## ${t('settings.section', { title })}`, introduction, ...warnings),
    ...controls,
    ...menus,
    footer && text(footer),
    row(button(t('page.back'), customId('settings')), ...buttons),
  );
}

/** Discord's own words for a refusal, which are English. */
export function refusalCause({ status, code, reason }: Refused, t: Language): string {
  return t('settings.discord-said', {
    reason: safeName(t, reason, REASON_WIDTH),
    code: String(code || status),
  });
}
