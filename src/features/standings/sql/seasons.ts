import { z } from 'zod';
import type { Connection } from '../../../store/database/connection.js';
import { rowList } from '../../../store/lists/declare.js';
import { clubId, time } from '../../../store/lists/fields.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { FIRST_SEASON, spansAt, type Season, type Span } from '../rules/periods.js';

/** Season 1 has no row. */
export const SEASONS = rowList({
  name: 'seasons',
  fields: { guildId: clubId, number: z.int().min(2), startedAt: time },
  key: ['guildId', 'number'],
});

/** The season in which something that happened at `time` counts. */
function seasonAt(sql: Connection, guildId: string, time: number): Season {
  const season = sql.row<Season>(
    `SELECT number, started_at AS startedAt FROM seasons
     WHERE guild_id = ? AND started_at < ? ORDER BY number DESC LIMIT 1`,
    guildId,
    time,
  );
  return season ?? FIRST_SEASON;
}

/** Every span in which something that happened in a club at `time` counts. */
export function spansIn(sql: Connection, guildId: string, time: number): Span[] {
  const season = seasonAt(sql, guildId, time);
  const next = 'SELECT started_at AS at FROM seasons WHERE guild_id = ? AND number = ?';
  return spansAt(time, season, sql.row<{ at: number }>(next, guildId, season.number + 1)?.at);
}

export function currentSeason(sql: Connection, guildId: string): Season {
  return seasonAt(sql, guildId, Infinity);
}

export function startSeason(store: StoreCore, guildId: string, now: number): void {
  const number = currentSeason(store.sql, guildId).number + 1;
  store.sql.write(() => SEASONS.put(store, { guildId, number, startedAt: now }));
  store.changed(guildId);
}
