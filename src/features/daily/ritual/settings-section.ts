import { ChannelType, ComponentType, SelectMenuDefaultValueType } from 'discord-api-types/v10';
import type { SettingsSection, SettingsWriting } from '../../../discord/interactions/lines.js';
import { HOUR } from '../../../lib/clock.js';
import { range } from '../../../lib/lists.js';
import { UTC } from '../../../lib/time-zones.js';
import { button, customId, menu, paragraph, present, row } from '../../../views/components.js';
import { refusalCause } from '../../settings/index.js';
import { calendarOf } from '../zone-changes.js';
import { cardSettingsOf, isResting } from './cards.js';

export const SECTION = 'daily';
export const HOURS = range(24);

export function ritualSection(guildId: string, writing: SettingsWriting): SettingsSection {
  const { store, clock, reader } = writing;
  const { t } = reader;
  const { channelId, hour } = cardSettingsOf(store, guildId);
  const calendar = calendarOf(store, guildId);
  const format = new Intl.DateTimeFormat(t.code, { timeStyle: 'short', timeZone: UTC });
  const atHour = (it: number): string => t('daily.card.hour', { time: format.format(it * HOUR) });
  const rests = channelId && isResting(store, guildId, calendar.dayOf(clock.now()));
  const state = channelId ? t('daily.card.on', { channel: `<#${channelId}>` }) : t('daily.card.off');
  return {
    name: SECTION,
    title: t('daily.name'),
    summary: present([`\`${calendar.zone}\``, state, channelId && atHour(hour)]),
    warnings: present([channelId && warningOf(guildId, channelId, writing)]),
    introduction: paragraph(
      t('daily.card.about'),
      `-# ${t('daily.zone.about', { zone: `\`${calendar.zone}\`` })}`,
      rests && t('daily.card.resting'),
    ),
    controls: [
      row(
        menu(
          customId('daily-card-hour'),
          atHour(hour),
          HOURS.map((it) => ({ label: atHour(it), value: String(it), default: it === hour })),
        ),
      ),
      row({
        type: ComponentType.ChannelSelect,
        custom_id: customId('daily-card-channel'),
        placeholder: t('daily.card.pick-channel'),
        channel_types: [ChannelType.GuildText, ChannelType.GuildAnnouncement],
        min_values: 0,
        default_values: channelId ? [{ id: channelId, type: SelectMenuDefaultValueType.Channel }] : [],
      }),
    ],
    buttons: [channelId && button(t('daily.card.stop'), customId('daily-card-channel', 'off'))],
  };
}

function warningOf(guildId: string, channelId: string, writing: SettingsWriting): string | null {
  const { t } = writing.reader;
  if (!writing.access.hasBot(guildId)) return `⚠️ ${t('trouble.no-bot')}`;
  const refusal = writing.channels.refused.posts.get(channelId);
  if (!refusal) return null;
  return `⚠️ ${t('daily.card.refused', { channel: `<#${channelId}>` })} ${refusalCause(refusal, t)}`;
}
