// One ping before a streak would end, for those who ask.
import { z } from 'zod';
import { HOUR, MINUTE } from '../../../lib/clock.js';
import { addDays } from '../../../lib/time-zones.js';
import { outlastingRestores, rowList } from '../../../store/lists/declare.js';
import { clubId, discordId, time } from '../../../store/lists/fields.js';
import { isSanctioned } from '../../../store/sanctions.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { excusedDays, streakIn } from '../days-out.js';
import type { Day } from '../days.js';
import { isSpent } from '../spent.js';
import { DailyDeals } from '../sql.js';

/** Before the day turns. One that is overdue is sent while there is still time to play. */
export const NOTICE = { usual: 4 * HOUR, least: 10 * MINUTE } as const;

const fields = {
  guildId: clubId,
  userId: discordId,
  channelId: discordId,
  wanted: z.boolean(),
  changedAt: time,
  /** The day of the last ping. */
  sentOn: z.iso.date().nullable(),
  /** When that ping was first tried, until Discord is known to have taken it. */
  owedSince: time.nullable(),
};
export type Reminder = z.infer<z.ZodObject<typeof fields>>;

/** One that was undone stays, so that an older export can't bring it back. */
export const REMINDERS = outlastingRestores(
  rowList({
    name: 'streak_reminders',
    fields,
    key: ['guildId', 'userId'],
    owner: 'userId',
    beganAt: (_, { changedAt }: Reminder) => changedAt,
    merge(inFile, stored) {
      const isFurther =
        inFile.sentOn === stored.sentOn
          ? inFile.owedSince === null
          : (inFile.sentOn ?? '') > (stored.sentOn ?? '');
      const { sentOn, owedSince } = isFurther ? inFile : stored;
      return { ...(inFile.changedAt > stored.changedAt ? inFile : stored), sentOn, owedSince };
    },
  }),
);

export function wantedIn(store: StoreCore, guildId: string): Reminder[] {
  return REMINDERS.where(store, 'guild_id = ? AND wanted', guildId);
}

/** The streak that they would lose tonight, and have yet to be told of; else 0. */
export function streakAtStake(store: StoreCore, reminder: Reminder, today: Day): number {
  const { guildId, userId, wanted, sentOn, owedSince } = reminder;
  const isNeedless =
    !wanted ||
    (sentOn === today ? owedSince === null : (sentOn ?? '') > today) ||
    new DailyDeals(store).attempt(guildId, today, userId)?.ending ||
    isSpent(store, guildId, today, userId) ||
    isSanctioned(store, guildId, 'bar', userId) ||
    excusedDays(store, guildId, addDays(today, -1)).includes(today);
  return isNeedless ? 0 : streakIn(store, guildId, userId, today);
}
