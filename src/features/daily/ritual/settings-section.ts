import type { SettingsSection, SettingsWriting } from '../../../discord/interactions/lines.js';
import { HOUR } from '../../../lib/clock.js';
import { range } from '../../../lib/lists.js';
import { UTC } from '../../../lib/time-zones.js';
import { button, customId, menu, paragraph, present, row } from '../../../views/components.js';
import { channelMenu, refusalCause } from '../../settings/index.js';
import { calendarOf } from '../zone-changes.js';
import { cardSettingsOf, isResting } from './cards.js';

export const SECTION = 'daily';
export const HOURS = range(24);

export function ritualSection(guildId: string, writing: SettingsWriting): SettingsSection {
  const { store, clock, reader, hasBot } = writing;
  const { t } = reader;
  const { channelId, hour } = cardSettingsOf(store, guildId);
  const calendar = calendarOf(store, guildId);
  const zone = `\`${calendar.zone}\``;
  const aboutZone = t('daily.zone.about', { zone });
  const buttons = [channelId && button(t('daily.card.stop'), customId('daily-card-channel', 'off'))];
  const named = { name: SECTION, title: t('daily.name'), buttons };
  if (!hasBot) {
    const lack = t('daily.card.no-bot');
    return channelId
      ? { summary: [zone], introduction: aboutZone, warnings: [`⚠️ ${lack}`], ...named }
      : { summary: [zone], introduction: paragraph(aboutZone, `-# ${lack}`), ...named };
  }
  const format = new Intl.DateTimeFormat(t.code, { timeStyle: 'short', timeZone: UTC });
  const atHour = (it: number): string => t('daily.card.hour', { time: format.format(it * HOUR) });
  const rests = channelId && isResting(store, guildId, calendar.dayOf(clock.now()));
  const state = channelId ? t('daily.card.on', { channel: `<#${channelId}>` }) : t('daily.card.off');
  return {
    ...named,
    summary: present([zone, state, channelId && atHour(hour)]),
    warnings: present([channelId && warningOf(channelId, writing)]),
    introduction: paragraph(t('daily.card.about'), `-# ${aboutZone}`, rests && t('daily.card.resting')),
    controls: [
      row(
        menu(
          customId('daily-card-hour'),
          atHour(hour),
          HOURS.map((it) => ({ label: atHour(it), value: String(it), default: it === hour })),
        ),
      ),
      row(channelMenu(customId('daily-card-channel'), t('daily.card.pick-channel'), present([channelId]))),
    ],
  };
}

function warningOf(channelId: string, writing: SettingsWriting): string | null {
  const { t } = writing.reader;
  const refusal = writing.channels.refused.posts.get(channelId);
  if (!refusal) return null;
  return `⚠️ ${t('daily.card.refused', { channel: `<#${channelId}>` })} ${refusalCause(refusal, t)}`;
}
