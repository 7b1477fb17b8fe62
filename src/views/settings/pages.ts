import {
  ChannelType,
  ComponentType,
  SelectMenuDefaultValueType,
  type APIChannelSelectComponent,
} from 'discord-api-types/v10';
import type { Language } from '../../language/language.js';
import type { GuildSettings } from '../../standings/guild-settings.js';
import { NO_HONOURS } from '../../standings/honours.js';
import type { Season } from '../../standings/periods.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  menu,
  MENU_SIZE,
  panel,
  paragraph,
  row,
  text,
  type Message,
} from '../components.js';
import { confirmation } from '../confirmation.js';
import type { Reader } from '../game-views.js';
import { localTime } from '../words.js';
import { fieldsFor, sectionsFor } from './fields.js';
import { honoursSummary } from './honours.js';

export interface ServerState {
  readonly settings: GuildSettings;
  readonly season: Season;
  /** The codes of those that there are. */
  readonly languages: readonly string[];
}

export type Outcome = 'saved' | 'unknown' | 'new-season' | 'season-moved';

const GAME_CHANNELS = [
  ChannelType.GuildText,
  ChannelType.GuildAnnouncement,
  ChannelType.GuildVoice,
  ChannelType.GuildStageVoice,
  ChannelType.GuildForum,
];

export function overview(
  { settings, season, languages }: ServerState,
  { t, games }: Reader,
  outcome?: Outcome,
): Message {
  const sections = [...sectionsFor(games, t)];
  const summaries = sections.map(([section, title]) => {
    const fields = fieldsFor(games, languages).filter((field) => field.section === section);
    const parts = fields.map((field) => field.label(field.get(settings), t));
    if (section === 'channels') parts.unshift(whereAllowed(settings, t));
    if (section === 'board') parts.unshift(seasonLine(season, t));
    if (section === 'honours') parts.push(...honoursSummary(settings.honours ?? NO_HONOURS, t));
    return paragraph(`**${title}**`, `-# ${dotted(...parts)}`);
  });
  const buttons = sections.map(([section, title]) => button(title, customId('settings', section)));
  return panel(
    ACCENT.quiet,
    text(`## ${t('settings.title')}`, outcome && t(`settings.notice.${outcome}`)),
    text(...summaries),
    row(...buttons.slice(0, games.length)),
    row(...buttons.slice(games.length)),
  );
}

export function sectionView(
  section: string,
  state: ServerState,
  { t, games }: Reader,
  outcome?: Outcome,
): Message {
  const { settings } = state;
  const menus = fieldsFor(games, state.languages)
    .filter((field) => field.section === section)
    .map((field) => {
      const now = field.get(settings);
      const options = field.choices.map((it) => ({
        label: field.label(it, t),
        value: String(it),
        default: it === now,
      }));
      return row(menu(customId('settings-set', field.name, section), field.label(now, t), options));
    });
  const title = sectionsFor(games, t).get(section) ?? '';
  return panel(
    ACCENT.quiet,
    text(`## ${t('settings.section', { title })}`, introduction(section, state, t)),
    section === 'channels' && row(channelMenu(settings.channelIds, t)),
    ...menus,
    text(outcome ? t(`settings.notice.${outcome}`) : `-# ${t('settings.saves-at-once')}`),
    row(
      button(t('page.back'), customId('settings')),
      section === 'channels' &&
        settings.channelIds.length > 0 &&
        button(t('settings.allow-everywhere'), customId('settings-channels', 'all')),
      section === 'board' && button(t('settings.new-season'), customId('settings-season'), 'danger'),
    ),
  );
}

export function confirmSeason({ number }: Season, t: Language): Message {
  const next = number + 1;
  return confirmation(
    t('settings.season-question', { number, next }),
    button(t('settings.season-yes', { next }), customId('settings-season', next), 'danger'),
    t('settings.season-final', { number }),
    t,
    customId('settings', 'board'),
  );
}

function introduction(section: string, { settings, season }: ServerState, t: Language): string {
  if (section === 'channels') return t('settings.about-channels', { where: whereAllowed(settings, t) });
  if (section === 'board') return t('settings.about-board', { season: seasonLine(season, t) });
  if (section === 'language') return t('settings.about-language');
  return t('settings.about-game', { kind: section });
}

function whereAllowed({ channelIds }: GuildSettings, t: Language): string {
  if (channelIds.length === 0) return t('settings.everywhere');
  return t('settings.only-in', { channels: t.and(channelIds.map((id) => `<#${id}>`)) });
}

function seasonLine({ number, startedAt }: Season, t: Language): string {
  if (startedAt === null) return t('settings.season', { number });
  return t('settings.season-since', { number, day: localTime(startedAt, 'D') });
}

function channelMenu(channelIds: readonly string[], t: Language): APIChannelSelectComponent {
  return {
    type: ComponentType.ChannelSelect,
    custom_id: customId('settings-channels'),
    placeholder: t('settings.pick-channels'),
    channel_types: GAME_CHANNELS,
    min_values: 0,
    max_values: MENU_SIZE,
    default_values: channelIds.map((id) => ({ id, type: SelectMenuDefaultValueType.Channel })),
  };
}
