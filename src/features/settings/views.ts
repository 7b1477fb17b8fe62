import {
  ChannelType,
  ComponentType,
  SelectMenuDefaultValueType,
  type APIChannelSelectComponent,
} from 'discord-api-types/v10';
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
  row,
  text,
  withRows,
  type Message,
  type Optional,
} from '../../views/components.js';
import { packedRows } from '../../views/fit/height.js';
import { orElse, shrinking, squeezing } from '../../views/fit/forms.js';
import { paged } from '../../views/fit/pages.js';
import type { Reader } from '../../views/game-views.js';
import { safeName } from '../../views/words.js';

const REASON_WIDTH = 80;

/**
 * The games' sections come first. Each section's page repeats its summary and warnings,
 * so on a full screen the games' summaries go, then the others, and then the later warnings.
 */
export function overview(
  sections: readonly SettingsSection[],
  { t, games }: Reader,
  notice?: string,
): Message {
  const buttons = sections.map(({ name, title, opensWith }) =>
    button(title, opensWith ?? customId('settings', name)),
  );
  const page = (lines: readonly Optional<string>[]): Message =>
    squeezing(
      withRows(
        panel(
          ACCENT.quiet,
          text(`### ${t('settings.title')}`, notice),
          lines.some(Boolean) && text(...lines),
        ),
        ...packedRows(buttons),
      ),
    );
  const summarised = (from: number): Message =>
    page(
      sections.flatMap(({ title, summary = [], fields = [], warnings = [] }, index) => {
        const facts = index >= from && dotted(...summary, ...fields.map((it) => it.label(it.value, t)));
        return [facts && `-# **${title}** · ${facts}`, ...warnings];
      }),
    );
  const warnings = sections.flatMap((it) => it.warnings ?? []);
  return orElse(
    shrinking(1, (cut) => summarised(cut * games.length)),
    () => shrinking(warnings.length, (cut) => page(warnings.slice(0, warnings.length - cut))),
  );
}

/** `at` is a field's name, or the index of an entry: its controls, and then its fields. */
export function sectionView(
  section: SettingsSection,
  at: string | number,
  t: Language,
  notice?: string,
): Message {
  const { title, introduction, controls = [], fields = [], buttons = [], warnings = [] } = section;
  const menus = fields.map(({ name, choices, value, label }) => {
    const options = choices.map((it) => ({ label: label(it, t), value: String(it), default: it === value }));
    return row(menu(customId('settings-set', name, section.name), label(value, t), options));
  });
  const entries = [...controls, ...menus];
  const footer = notice ?? (entries.length > 0 && `-# ${t('settings.saves-at-once')}`);
  const paging = {
    entries,
    at: typeof at === 'number' ? at : controls.length + fields.findIndex(({ name }) => name === at),
    turnTo: (to: number) => customId('settings', section.name, to),
  };
  return paged(paging, t, (shown, pager) =>
    panel(
      ACCENT.quiet,
      text(`### ${t('settings.section', { title })}`, introduction, ...warnings),
      ...shown,
      footer && text(footer),
      pager,
      row(button(t('page.back'), customId('settings')), ...buttons),
    ),
  );
}

/** It may be emptied. By default it takes one channel, of those that the bot's own news can go to. */
export function channelMenu(
  id: string,
  placeholder: string,
  chosen: readonly string[],
  { most = 1, types = [ChannelType.GuildText, ChannelType.GuildAnnouncement] } = {},
): APIChannelSelectComponent {
  return {
    type: ComponentType.ChannelSelect,
    custom_id: id,
    placeholder,
    channel_types: types,
    min_values: 0,
    max_values: most,
    default_values: chosen.map((it) => ({ id: it, type: SelectMenuDefaultValueType.Channel })),
  };
}

/** Discord's own words for a refusal, which are English. */
export function refusalCause({ status, code, reason }: Refused, t: Language): string {
  return t('settings.discord-said', {
    reason: safeName(t, reason, REASON_WIDTH),
    code: String(code || status),
  });
}
