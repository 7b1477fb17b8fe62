// The daily card: one public message a day, where a manager has asked for it.
import { z } from 'zod';
import { addDays } from '../../../lib/time-zones.js';
import { settingsOf } from '../../../store/clubs/settings.js';
import { outlastingRestores, rowList } from '../../../store/lists/declare.js';
import { clubId, discordId, time } from '../../../store/lists/fields.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { excusedDays } from '../days-out.js';
import type { Day } from '../days.js';
import { DailyDeals } from '../sql.js';

/** After so many days without a player, the card rests. */
const PATIENCE = 3;

export const CARD_SETTINGS = z.object({
  /** Null turns it off. */
  channelId: discordId.nullable(),
  hour: z.int().min(0).max(23),
  /** The day on which it was last given a channel. */
  since: z.iso.date().nullable(),
});
export type CardSettings = z.infer<typeof CARD_SETTINGS>;

const OFF: CardSettings = { channelId: null, hour: 9, since: null };

/** The cards that still name people. One is stored before it is posted, and has a `messageId` afterwards. */
const fields = {
  guildId: clubId,
  day: z.iso.date(),
  channelId: discordId,
  messageId: discordId.nullable(),
  at: time,
};
export type Card = z.infer<z.ZodObject<typeof fields>>;

export const CARDS = outlastingRestores(
  rowList({
    name: 'daily_cards',
    fields,
    key: ['guildId', 'day'],
    merge: (inFile, stored) => (stored.messageId ? stored : inFile),
  }),
);

export function cardSettingsOf(store: StoreCore, guildId: string): CardSettings {
  return (settingsOf(store, guildId).dailyCard as CardSettings | undefined) ?? OFF;
}

/** The latest first. */
export function cardsOf(store: StoreCore, guildId: string): Card[] {
  return CARDS.where(store, 'guild_id = ? ORDER BY day DESC', guildId);
}

/** Whether a card shows that day's board, or will name its winner. */
export function isToldByCard(store: StoreCore, guildId: string, day: Day): boolean {
  return Boolean(cardSettingsOf(store, guildId).channelId ?? CARDS.get(store, { guildId, day })?.messageId);
}

export function isResting(store: StoreCore, guildId: string, today: Day): boolean {
  const { since } = cardSettingsOf(store, guildId);
  const deals = new DailyDeals(store);
  const excused = new Set(excusedDays(store, guildId, since ?? today));
  for (let day = today, idle = 0; !deals.wasPlayed(guildId, day); day = addDays(day, -1)) {
    if (day !== today && !excused.has(day) && ++idle === PATIENCE) return true;
    if (since && day <= since) return false;
  }
  return false;
}

/** The days in a row on which somebody has finished the deal. A day breaks none while it `isOpen`. */
export function clubStreak(store: StoreCore, guildId: string, last: Day, isOpen: boolean): number {
  const deals = new DailyDeals(store);
  const excused = new Set([...excusedDays(store, guildId, ''), ...(isOpen ? [last] : [])]);
  let streak = 0;
  for (let day = last; ; day = addDays(day, -1))
    if (deals.wasPlayed(guildId, day)) streak++;
    else if (!excused.has(day)) return streak;
}
