// Where games may be started: the Channels page of /settings.
import { ChannelType } from 'discord-api-types/v10';
import type { Presses } from '../../discord/interactions/app.js';
import { isDiscordId } from '../../discord/interactions/guards.js';
import type { SettingsField, SettingsSection, SettingsWriting } from '../../discord/interactions/lines.js';
import type { Store } from '../../store/store.js';
import { button, customId, MENU_SIZE, row } from '../../views/components.js';
import { changeSettings, channelMenu, forManagers, refusalCause } from '../settings/index.js';

const WARNINGS_SHOWN = 2;
const GAME_CHANNELS = [
  ChannelType.GuildText,
  ChannelType.GuildAnnouncement,
  ChannelType.GuildVoice,
  ChannelType.GuildStageVoice,
  ChannelType.GuildForum,
];

export function channelsSection(guildId: string, writing: SettingsWriting): SettingsSection {
  const {
    store,
    hasBot,
    reader: { t },
  } = writing;
  const { channelIds, alwaysThread } = store.settings.get(guildId);
  const channels = t.and(channelIds.map((id) => `<#${id}>`));
  const where = channelIds.length > 0 ? t('settings.only-in', { channels }) : t('settings.everywhere');
  const thread: SettingsField = {
    name: 'thread',
    choices: [false, true],
    value: alwaysThread,
    set: (always: boolean) => ({ alwaysThread: always }),
    label: (always) => t(always ? 'settings.thread-always' : 'settings.thread-asked'),
  };
  return {
    name: 'channels',
    title: t('settings.channels'),
    summary: [where],
    warnings: alwaysThread && !hasBot ? [`⚠️ ${t('trouble.no-bot')}`] : threadWarnings(guildId, writing),
    introduction: t('settings.about-channels', { where }),
    controls: [
      row(
        channelMenu(customId('settings-channels'), t('settings.pick-channels'), channelIds, {
          most: MENU_SIZE,
          types: GAME_CHANNELS,
        }),
      ),
    ],
    fields: hasBot ? [thread] : [],
    buttons: [
      channelIds.length > 0 && button(t('settings.allow-everywhere'), customId('settings-channels', 'all')),
    ],
  };
}

export const CHANNEL_PRESSES: Presses = {
  // "Allow everywhere" comes here too: a button has no values.
  'settings-channels': forManagers((press, app) => {
    const channelIds = [...new Set(press.values)];
    const valid = channelIds.length <= MENU_SIZE && channelIds.every(isDiscordId);
    changeSettings(press, app, 'channels', valid ? { channelIds } : null);
  }),
};

/** With none of its chosen channels left, a club allows games everywhere again. */
export function forgetChannels(
  { settings }: Store,
  guildId: string,
  isDeleted: (channelId: string) => boolean,
): void {
  const { channelIds } = settings.get(guildId);
  if (channelIds.some(isDeleted))
    settings.change(guildId, { channelIds: channelIds.filter((id) => !isDeleted(id)) });
}

function threadWarnings(
  guildId: string,
  { channels, access, sight, reader: { t } }: SettingsWriting,
): string[] {
  return [...channels.refused.threads]
    .filter(([id]) => access.typeOf(guildId, id) !== undefined && sight.sees(id))
    .slice(-WARNINGS_SHOWN)
    .map(
      ([id, refusal]) =>
        `⚠️ ${t('settings.thread-refused', { channel: `<#${id}>` })} ${refusalCause(refusal, t)}`,
    );
}
