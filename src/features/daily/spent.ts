// An erased person's attempt is anonymous like all their games, so a mark keeps them from a second one that day.
import { z } from 'zod';
import { latestGameTime } from '../../store/games/game-rows.js';
import { rowList } from '../../store/lists/declare.js';
import { discordId, userId } from '../../store/lists/fields.js';
import { markOf, reaches } from '../../store/lists/people.js';
import type { Erasure, StoreCore } from '../../store/stored-feature.js';
import { dayOf, type Day } from './days.js';
import { DailyDeals } from './sql.js';

const declared = rowList({
  name: 'spent',
  fields: { guildId: discordId, day: z.iso.date(), mark: userId },
  key: ['guildId', 'day', 'mark'],
});

export const SPENT: typeof declared = {
  ...declared,
  afterRestore(store, replaced) {
    store.sql.db.exec(declared.createTable ?? '');
    for (const item of declared.where(replaced, 'true')) declared.put(store, item);
  },
};

/** Needs no clock: if they have an attempt today, the club's latest game is of today. */
export function noteSpent(store: StoreCore, erasure: Erasure): void {
  const { guildId, userId } = erasure;
  const day = dayOf(latestGameTime(store.sql, guildId));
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

/** Drops the marks of earlier days, and tells whether any is left. Throws SaveFailed. */
export function dropOldMarks({ sql }: StoreCore, today: Day): boolean {
  if (sql.row('SELECT 1 FROM spent WHERE day < ?', today))
    sql.write(() => sql.run('DELETE FROM spent WHERE day < ?', today));
  return sql.row('SELECT 1 FROM spent') !== undefined;
}
