// A club's calendar follows from all its changes of zone, so an older export or backup can't turn it back.
import { z } from 'zod';
import { DAY } from '../../lib/clock.js';
import { dateIn, knownZone } from '../../lib/time-zones.js';
import { unshelved } from '../../store/games/game-rows.js';
import { outlastingRestores, rowList } from '../../store/lists/declare.js';
import { clubId, time } from '../../store/lists/fields.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { Calendar } from './calendar.js';
import type { Day } from './days.js';

/** Longer than a day can last, and than dates differ between zones. */
const LATELY = 4 * DAY;

export const ZONE_CHANGES = outlastingRestores(
  rowList({
    name: 'zone_changes',
    fields: {
      guildId: clubId,
      at: time,
      zone: z.string().refine(knownZone, 'expected an IANA time zone, such as "Europe/Berlin"'),
      day: z.iso.date(),
    },
    key: ['guildId', 'at'],
  }),
);

export function calendarOf(store: StoreCore, guildId: string, before = Infinity): Calendar {
  return new Calendar(ZONE_CHANGES.where(store, 'guild_id = ? AND at < ? ORDER BY at', guildId, before));
}

/** Where nobody has played lately there is nothing to keep, and the zone's date holds at once. Throws SaveFailed. */
export function changeZone(store: StoreCore, guildId: string, zone: string, now: number): void {
  const calendar = calendarOf(store, guildId);
  if (zone === calendar.zone) return;
  const [last] = ZONE_CHANGES.where(store, 'guild_id = ? ORDER BY at DESC LIMIT 1', guildId);
  const at = Math.max(now, last?.at ?? 0);
  const day = latestAttempt(store, guildId, at - LATELY) ? calendar.dayOf(at) : dateIn(zone, at);
  ZONE_CHANGES.put(store, { guildId, at, zone, day });
  store.changed(guildId);
}

/** An import can bring attempts that were made by another calendar. No day that was over there opens again here. */
export function reconcileCalendar(store: StoreCore, guildId: string): void {
  const changes = ZONE_CHANGES.where(store, 'guild_id = ? ORDER BY at', guildId);
  for (const change of changes) {
    const day = calendarOf(store, guildId, change.at).dayOf(change.at);
    if (day > change.day && latestAttempt(store, guildId, change.at - LATELY, change.at))
      ZONE_CHANGES.put(store, { ...change, day });
  }
  const latest = changes[0] && latestAttempt(store, guildId, changes[0].at);
  if (!latest) return;
  const calendar = calendarOf(store, guildId, latest.at + 1);
  if (calendar.dayOf(latest.at) < latest.day)
    ZONE_CHANGES.put(store, { guildId, zone: calendar.zone, ...latest });
}

/** Of the attempts that were open at some time in a period, the first of the latest day. */
function latestAttempt(
  { sql }: StoreCore,
  guildId: string,
  from: number,
  before = Infinity,
): { day: Day; at: number } | undefined {
  const daily = `guild_id = @guildId AND created_at < @before AND extras ->> '$.origin.type' IS 'daily'`;
  const select = `SELECT extras ->> '$.origin.id' AS day, created_at AS at FROM games WHERE`;
  return sql.row(
    `${select} ended_at >= @from AND ${daily} UNION ALL ${select} ${unshelved(daily)} ORDER BY day DESC, at LIMIT 1`,
    { guildId, from, before },
  );
}
