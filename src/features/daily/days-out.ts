// The days on which an outage kept a club from its daily deal. They cost nobody a streak or an attempt.
import { z } from 'zod';
import { DAY } from '../../lib/clock.js';
import { addDays, FURTHEST } from '../../lib/time-zones.js';
import { rowList } from '../../store/lists/declare.js';
import { clubId, time } from '../../store/lists/fields.js';
import { lengthOf, merged, postponed, type Period } from '../../store/outages.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { streakOf, type Attempt, type Day } from './days.js';
import { DailyDeals } from './sql.js';
import { calendarOf } from './zone-changes.js';

export const DAYS_OUT = rowList({
  name: 'days_out',
  /** `mostly`: for more than half of the day. `closesAt`: until when its attempts may be finished. */
  fields: { guildId: clubId, day: z.iso.date(), mostly: z.boolean(), closesAt: time },
  key: ['guildId', 'day'],
  merge: (inFile, stored) => ({
    ...stored,
    mostly: inFile.mostly || stored.mostly,
    closesAt: Math.max(inFile.closesAt, stored.closesAt),
  }),
});

/** The end of its day, and as much later as an outage or a change of zone has left it open. */
export function closingOf(store: StoreCore, { guildId, origin, createdAt }: Attempt): number {
  return closingSince(store, guildId, origin.id, createdAt);
}

/** When nobody can play a day's deal any longer. */
export function secretUntil(store: StoreCore, guildId: string, day: Day): number {
  const open = new DailyDeals(store).unfinishedDays(guildId).find((it) => it.day === day);
  return open ? closingSince(store, guildId, day, open.since) : calendarOf(store, guildId).endOf(day);
}

function closingSince(store: StoreCore, guildId: string, day: Day, since: number): number {
  const calendar = calendarOf(store, guildId);
  // One that was imported from a zone further west may end as late as that date does anywhere.
  const isForeign = calendar.dayOf(since) > day;
  const end = isForeign ? Date.parse(day) + DAY + FURTHEST : calendar.promisedEnd(day, since);
  return Math.max(end, DAYS_OUT.get(store, { guildId, day })?.closesAt ?? 0);
}

/** The days after `since` that break no streak: those that an outage or a change of zone took away. */
export function excusedDays(store: StoreCore, guildId: string, since: Day): Day[] {
  const out = DAYS_OUT.where(store, 'guild_id = ? AND day > ? AND mostly', guildId, since);
  return [...out.map(({ day }) => day), ...calendarOf(store, guildId).disturbedDays];
}

export function streakIn(
  store: StoreCore,
  guildId: string,
  userId: string,
  today: Day,
  asOf?: number,
): number {
  const results = new DailyDeals(store).resultsOf(guildId, userId, asOf);
  return streakOf(results, today, excusedDays(store, guildId, results[0]?.day ?? today));
}

/** A long job, after an outage. `outagesOf` gives a club's from some time on. */
export function* noteDaysOut(
  store: StoreCore,
  { beganAt, endedAt }: Period,
  wasHit: (guildId: string) => boolean,
  outagesOf: (guildId: string, since: number) => Period[],
): Generator<void> {
  const deals = new DailyDeals(store);
  const note = (guildId: string, day: Day, change: { mostly: true } | { closesAt: number }): void => {
    const known = DAYS_OUT.get(store, { guildId, day });
    const closesAt = calendarOf(store, guildId).endOf(day);
    DAYS_OUT.put(store, { guildId, day, mostly: false, closesAt, ...known, ...change });
  };
  for (const { guildId, day, since } of deals.unfinishedDays().filter((it) => wasHit(it.guildId))) {
    const closesAt = postponed(calendarOf(store, guildId).promisedEnd(day, since), outagesOf(guildId, since));
    if (closesAt > closingSince(store, guildId, day, since)) note(guildId, day, { closesAt });
    yield;
  }
  for (const guildId of deals.clubs().filter(wasHit)) {
    const calendar = calendarOf(store, guildId);
    const first = calendar.dayOf(beganAt);
    const outages = outagesOf(guildId, calendar.startOf(first));
    const lostSince = (start: number): number => lengthOf(merged(outages, start));
    for (let day = first; calendar.startOf(day) < endedAt; day = addDays(day, 1)) {
      const [start, end] = [calendar.startOf(day), calendar.endOf(day)];
      if (lostSince(start) - lostSince(end) > (end - start) / 2) note(guildId, day, { mostly: true });
    }
    yield;
  }
}
