// The days on which an outage kept a club from its daily deal. They cost nobody a streak or an attempt.
import { z } from 'zod';
import { DAY } from '../../lib/clock.js';
import { rowList } from '../../store/lists/declare.js';
import { discordId, time } from '../../store/lists/fields.js';
import { lengthOf, merged, postponed, type Period } from '../../store/outages.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { dayOf, endOf, startOf, streakOf, type Attempt, type Day } from './days.js';
import { DailyDeals } from './sql.js';

export const DAYS_OUT = rowList({
  name: 'days_out',
  /** `mostly`: for more than half of the day. `closesAt`: until when its attempts may be finished. */
  fields: { guildId: discordId, day: z.iso.date(), mostly: z.boolean(), closesAt: time },
  key: ['guildId', 'day'],
  merge: (inFile, stored) => ({
    ...stored,
    mostly: inFile.mostly || stored.mostly,
    closesAt: Math.max(inFile.closesAt, stored.closesAt),
  }),
});

/** Midnight, and as much later as outages have held it up. */
export function closingOf(store: StoreCore, { guildId, origin }: Attempt): number {
  return DAYS_OUT.get(store, { guildId, day: origin.id })?.closesAt ?? endOf(origin.id);
}

export function streakIn(store: StoreCore, guildId: string, userId: string, today: Day): number {
  const results = new DailyDeals(store).resultsOf(guildId, userId);
  const out = DAYS_OUT.where(store, 'guild_id = ? AND day > ? AND mostly', guildId, results[0]?.day ?? today);
  return streakOf(
    results,
    today,
    out.map(({ day }) => day),
  );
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
    DAYS_OUT.put(store, { guildId, day, mostly: false, closesAt: endOf(day), ...known, ...change });
  };
  for (const { guildId, day, since } of deals.unfinishedDays().filter((it) => wasHit(it.guildId))) {
    const closesAt = postponed(endOf(day), outagesOf(guildId, since));
    if (closesAt > (DAYS_OUT.get(store, { guildId, day })?.closesAt ?? endOf(day)))
      note(guildId, day, { closesAt });
    yield;
  }
  const first = startOf(dayOf(beganAt));
  for (const guildId of deals.clubs().filter(wasHit)) {
    const outages = outagesOf(guildId, first);
    const lostSince = (start: number): number => lengthOf(merged(outages, start));
    for (let start = first; start < endedAt; start += DAY)
      if (lostSince(start) - lostSince(start + DAY) > DAY / 2) note(guildId, dayOf(start), { mostly: true });
    yield;
  }
}
