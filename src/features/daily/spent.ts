// An erased person's attempt is anonymous like all their games, so a mark keeps them from a second one that day.
import { z } from 'zod';
import { latestGameTime } from '../../store/games/game-rows.js';
import { outlastingRestores, rowList } from '../../store/lists/declare.js';
import { clubId, userId } from '../../store/lists/fields.js';
import { markOf, reaches } from '../../store/lists/people.js';
import type { Erasure, StoreCore } from '../../store/stored-feature.js';
import type { Day } from './days.js';
import { DailyDeals } from './sql.js';
import { calendarOf } from './zone-changes.js';

export const SPENT = outlastingRestores(
  rowList({
    name: 'spent',
    fields: { guildId: clubId, day: z.iso.date(), mark: userId },
    key: ['guildId', 'day', 'mark'],
  }),
);

/** Needs no clock: if they have an attempt today, the club's latest game is of today. */
export function noteSpent(store: StoreCore, erasure: Erasure): void {
  const { guildId, userId } = erasure;
  const day = calendarOf(store, guildId).dayOf(latestGameTime(store.sql, guildId));
  const attempt = new DailyDeals(store).attempt(guildId, day, userId);
  if (attempt && reaches(erasure, attempt.createdAt))
    SPENT.put(store, { guildId, day, mark: markOf(guildId, userId) });
}

export function isSpent(store: StoreCore, guildId: string, day: Day, userId: string): boolean {
  return SPENT.get(store, { guildId, day, mark: markOf(guildId, userId) }) !== null;
}

/** Attempts that came after another of the same person and day, be that one stored or erased. */
export function laterAttempts(store: StoreCore, guildId: string): string[] {
  const attempts = new DailyDeals(store).allAttempts(guildId);
  return attempts
    .filter(({ place, day, userId }) => place > 1 || isSpent(store, guildId, day, userId))
    .map(({ id }) => id);
}

/** Drops the marks of days that are over, and tells how soon the next is; null if none is left. Throws SaveFailed. */
export function dropOldMarks(store: StoreCore, now: number): number | null {
  const waits = SPENT.where(store, 'true').flatMap((mark) => {
    const wait = calendarOf(store, mark.guildId).endOf(mark.day) - now;
    if (wait <= 0) SPENT.remove(store, mark);
    return wait > 0 ? wait : [];
  });
  return waits.length > 0 ? Math.min(...waits) : null;
}
