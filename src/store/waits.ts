import { MINUTE } from '../lib/clock.js';
import type { TableRecord } from '../tables/record.js';
import type { Place, Sleeper, WaitStore } from '../tables/table-store.js';
import type { Connection } from './connection.js';
import { findGames } from './game-rows.js';

const WAITING = 'wake_at IS NOT NULL';

/** The slow tables that are waiting, and the note of when the bot was last up. */
export class Waits implements WaitStore {
  constructor(private readonly sql: Connection) {}

  get any(): boolean {
    return this.sql.row(`SELECT 1 FROM games WHERE ${WAITING} LIMIT 1`) !== undefined;
  }

  in(place: Place): TableRecord[] {
    return 'channelId' in place
      ? findGames(this.sql, `channel_id = ? AND ${WAITING}`, place.channelId)
      : findGames(this.sql, `guild_id = ? AND ${WAITING}`, place.guildId);
  }

  count(guildId: string, userId?: string): number {
    const query = `SELECT count(*) AS count FROM games WHERE guild_id = @guildId AND ${WAITING}
      AND (@userId IS NULL OR EXISTS (
        SELECT 1 FROM json_each(seats) WHERE value ->> 'userId' = @userId AND value ->> 'presence' != 'left'))`;
    return this.sql.row<{ count: number }>(query, { guildId, userId: userId ?? null })?.count ?? 0;
  }

  due(now: number): Sleeper[] {
    return this.sql.rows(
      'SELECT id, guild_id AS guildId FROM games WHERE wake_at <= ? ORDER BY wake_at',
      now,
    );
  }

  firstAfter(now: number): number {
    const query = 'SELECT min(wake_at) AS time FROM games WHERE wake_at > ?';
    return this.sql.row<{ time: number | null }>(query, now)?.time ?? Infinity;
  }

  pulse(now: number, longest: number): number {
    const { sql } = this;
    const last = sql.row<{ at: number }>('SELECT at FROM pulse')?.at;
    if (!this.any) {
      if (last !== undefined) sql.write(() => sql.run('DELETE FROM pulse'));
      return 0;
    }
    if (last !== undefined && Math.abs(now - last) < MINUTE) return 0;
    const outage = last !== undefined && now - last > longest ? now - last : 0;
    sql.write(() => {
      sql.run('INSERT OR REPLACE INTO pulse VALUES (1, ?)', now);
      if (outage > 0) this.giveBack(outage, now);
    });
    return outage;
  }

  /** A wait that began during the outage gets only its own part of it. */
  private giveBack(outage: number, now: number): void {
    this.sql.run(
      `UPDATE games SET wake_at = @now, extras = json_set(extras, '$.wait.wakeAt', @now, '$.wait.deadline',
         (extras ->> '$.wait.deadline') + max(0, min(@outage, @now - (extras ->> '$.wait.since'))))
       WHERE ${WAITING}`,
      { outage, now },
    );
  }
}
