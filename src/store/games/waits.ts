import { MINUTE } from '../../lib/clock.js';
import type { TableRecord } from '../../tables/record.js';
import type { ChannelOrClub, Sleeper, WaitStore } from '../../tables/table-store.js';
import type { Connection } from '../database/connection.js';
import { findGames } from './game-rows.js';

const WAITING = 'wake_at IS NOT NULL';
/** How many games get an outage back in one step. */
const GAMES_PER_STEP = 50;
const PAGE = 500;

interface Outage {
  readonly endedAt: number;
  readonly length: number;
  readonly afterId: string;
}

/** The slow tables that are waiting, and the note of when the bot was last up. */
export class Waits implements WaitStore {
  constructor(private readonly sql: Connection) {}

  get any(): boolean {
    return this.sql.row(`SELECT 1 FROM games WHERE ${WAITING} LIMIT 1`) !== undefined;
  }

  in(place: ChannelOrClub): TableRecord[] {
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

  *due(now: number): Generator<Sleeper[]> {
    const query = `SELECT id, guild_id AS guildId FROM games WHERE wake_at <= ? ORDER BY wake_at LIMIT ${PAGE} OFFSET ?`;
    for (let skip = 0, page; (page = this.sql.rows<Sleeper>(query, now, skip)).length > 0; skip += PAGE)
      yield page;
  }

  firstAfter(now: number): number {
    const query = 'SELECT min(wake_at) AS time FROM games WHERE wake_at > ?';
    return this.sql.row<{ time: number | null }>(query, now)?.time ?? Infinity;
  }

  pulse(now: number, longest: number): number {
    const { sql } = this;
    const [last] = sql.column<number>('SELECT at FROM pulse');
    if (!this.any) {
      if (last !== undefined) sql.write(() => sql.run('DELETE FROM pulse'));
      return 0;
    }
    if (last !== undefined && Math.abs(now - last) < MINUTE) return 0;
    const outage = last !== undefined && now - last > longest ? now - last : 0;
    sql.write(() => {
      sql.run('INSERT OR REPLACE INTO pulse VALUES (1, ?)', now);
      if (outage > 0) sql.run(`INSERT OR REPLACE INTO outages VALUES (?, ?, '')`, now, outage);
    });
    return outage;
  }

  giveBack(): string[] | null {
    const { sql } = this;
    const outage = sql.row<Outage>('SELECT ended_at AS endedAt, length, after_id AS afterId FROM outages');
    if (!outage) return null;
    return sql.write(() => {
      const next = `SELECT id FROM games INDEXED BY games_waiting_by_id
        WHERE ${WAITING} AND id > ? ORDER BY id LIMIT ${GAMES_PER_STEP}`;
      const ids = sql.column(next, outage.afterId);
      // A wait that began during the outage gets only its own part of it.
      sql.run(
        `UPDATE games SET wake_at = @endedAt, extras = json_set(extras, '$.wait.wakeAt', @endedAt, '$.wait.deadline',
           (extras ->> '$.wait.deadline') + min(@length, @endedAt - (extras ->> '$.wait.since')))
         WHERE id IN (SELECT value FROM json_each(@ids)) AND extras ->> '$.wait.since' <= @endedAt`,
        { ids: JSON.stringify(ids), ...outage },
      );
      if (ids.length < GAMES_PER_STEP) sql.run('DELETE FROM outages WHERE ended_at = ?', outage.endedAt);
      else sql.run('UPDATE outages SET after_id = ? WHERE ended_at = ?', ids.at(-1), outage.endedAt);
      return ids;
    });
  }
}
