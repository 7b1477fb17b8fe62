import {
  ChannelType,
  ComponentType,
  SelectMenuDefaultValueType,
  type APIChannelSelectComponent,
} from 'discord.js';
import type { Season } from '../../standings/periods.js';
import type { GuildSettings } from '../../standings/settings.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  menu,
  MENU_SIZE,
  note,
  panel,
  row,
  text,
  type Message,
} from '../components.js';
import { localTime } from '../standings/words.js';
import { listed } from '../words.js';
import { FIELDS, SECTIONS, type Section } from './fields.js';

export interface ServerState {
  readonly settings: GuildSettings;
  readonly season: Season;
}

export const NOT_A_MANAGER: Message = note('You need the **Manage Server** permission to use `/settings`.');

export const NOTICES = {
  saved: '✅ Saved.',
  unknown: "That isn't one of the choices, so nothing was changed.",
  newSeason: '✅ A new season has begun. The leaderboard is empty, and all history is kept.',
  seasonMoved: 'A new season was started in the meantime, so nothing was changed.',
} as const;

const TITLES: Record<Section, string> = {
  snarkas: 'Snarkas',
  snap: 'Snap',
  channels: 'Channels',
  board: 'Leaderboard',
};

const GAME_CHANNELS = [
  ChannelType.GuildText,
  ChannelType.GuildAnnouncement,
  ChannelType.GuildVoice,
  ChannelType.GuildForum,
];

export function overview(state: ServerState, notice?: string): Message {
  const summaries = SECTIONS.map((section) => {
    const parts = fieldsOf(section).map((field) => field.label(state.settings));
    if (section === 'channels') parts.unshift(whereAllowed(state.settings));
    if (section === 'board') parts.unshift(seasonLine(state.season));
    return text(`**${TITLES[section]}**`, ...parts.map((part) => `- ${part}`));
  });
  const buttons = SECTIONS.map((section) => button(TITLES[section], customId('settings', section)));
  return panel(
    ACCENT.quiet,
    text('## Server settings', notice),
    ...summaries,
    divider(),
    row(...buttons.slice(0, 2)),
    row(...buttons.slice(2)),
  );
}

export function sectionView(section: Section, state: ServerState, notice?: string): Message {
  const { settings } = state;
  return panel(
    ACCENT.quiet,
    text(`## Settings · ${TITLES[section]}`, ...introduction(section, state)),
    section === 'channels' && row(channelMenu(settings.channelIds)),
    ...fieldsOf(section).map((field) =>
      row(menu(customId('settings-set', field.name), field.label(settings), field.options(settings))),
    ),
    text(notice ?? '-# A choice is saved as soon as you make it.'),
    row(
      button('Back', customId('settings')),
      section === 'channels' &&
        settings.channelIds.length > 0 &&
        button('Allow everywhere', customId('settings-channels', 'all')),
      section === 'board' && button('Start a new season', customId('settings-season'), 'danger'),
    ),
  );
}

export function confirmSeason({ number }: Season): Message {
  return panel(
    ACCENT.quiet,
    text(
      `### Start season ${number + 1}?`,
      '- Every leaderboard starts empty.',
      `- Nothing is deleted: profiles, ratings and replays stay, and season ${number}'s board can still be seen.`,
    ),
    text("**This can't be undone.**"),
    row(
      button(`Yes, start season ${number + 1}`, customId('settings-season', number + 1), 'danger'),
      button('Cancel', customId('settings', 'board')),
    ),
  );
}

function fieldsOf(section: Section): typeof FIELDS {
  return FIELDS.filter((field) => field.section === section);
}

function introduction(section: Section, { settings, season }: ServerState): string[] {
  if (section === 'channels')
    return [`${whereAllowed(settings)}.`, '-# A thread follows its channel. Games in progress go on.'];
  if (section === 'board')
    return [`${seasonLine(season)}.`, '-# Practice gems come from games with no other person in them.'];
  return [`What \`/${section} start\` uses for the options that a player leaves out.`];
}

function whereAllowed({ channelIds }: GuildSettings): string {
  if (channelIds.length === 0) return 'Games are allowed in every channel';
  return `Games are allowed only in ${listed(channelIds.map((id) => `<#${id}>`))}`;
}

function seasonLine({ number, startedAt }: Season): string {
  return startedAt === null ? `Season ${number}` : `Season ${number}, since ${localTime(startedAt, 'D')}`;
}

function channelMenu(channelIds: readonly string[]): APIChannelSelectComponent {
  return {
    type: ComponentType.ChannelSelect,
    custom_id: customId('settings-channels'),
    placeholder: 'Allow games only in…',
    channel_types: GAME_CHANNELS,
    min_values: 0,
    max_values: MENU_SIZE,
    default_values: channelIds.map((id) => ({ id, type: SelectMenuDefaultValueType.Channel })),
  };
}
