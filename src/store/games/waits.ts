import type { TableRecord } from '../../tables/record.js';
import { LONG_OUTAGE } from '../../tables/slow/times.js';
import type { ChannelOrClub, Sleeper, WaitStore } from '../../tables/table-store.js';
import type { Connection } from '../database/connection.js';
import { covers, lengthOf, merged, OUTAGE_COLUMNS, type Period, type Scope } from '../outages.js';
import { findGames } from './game-rows.js';

const WAITING = 'wake_at IS NOT NULL';
const LOBBIES = `SELECT rowid FROM games INDEXED BY games_waiting_lobbies
  WHERE guild_id = @guildId AND ${WAITING} AND status = 'lobby'`;
/** As many as a menu holds. */
const LISTED = 25;
/** How many games get an outage back in one step. */
const GAMES_PER_STEP = 50;
const PAGE = 500;

type Owed = Scope & Period & { readonly id: number; readonly afterId: string };

/** The slow tables that are waiting. */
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

  naming(guildId: string, userId: string): TableRecord[] {
    const theirs = 'SELECT game_id FROM waiting_people WHERE guild_id = ? AND person_id = ?';
    return findGames(this.sql, `id IN (${theirs})`, guildId, userId);
  }

  lobbies(guildId: string): TableRecord[] {
    return findGames(this.sql, `rowid IN (${LOBBIES} ORDER BY created_at DESC LIMIT ${LISTED})`, { guildId });
  }

  rematchesOf(guildId: string, userId: string): TableRecord[] {
    const lobbies = `${LOBBIES} AND EXISTS (SELECT 1 FROM games AS played
      WHERE played.id = games.extras ->> '$.origin.id' AND instr(played.seats || played.extras, @userId))`;
    return findGames(this.sql, `rowid IN (${lobbies})`, { guildId, userId });
  }

  someIn(channelId: string, userId: string): TableRecord[] {
    const here = `FROM games WHERE channel_id = @channelId AND ${WAITING}`;
    const ids = `SELECT game_id FROM waiting_people WHERE guild_id = (SELECT guild_id ${here}) AND person_id = @userId
      UNION SELECT * FROM (SELECT id ${here} ORDER BY status != 'lobby', created_at DESC LIMIT ${LISTED})`;
    return findGames(this.sql, `id IN (${ids}) AND +channel_id = @channelId`, { channelId, userId });
  }

  count(guildId: string): number {
    return (
      this.sql.column<number>(`SELECT count(*) FROM games WHERE guild_id = ? AND ${WAITING}`, guildId)[0] ?? 0
    );
  }

  seating(userId: string): string[] {
    return this.sql.column('SELECT game_id FROM waiting_people WHERE person_id = ? AND seated', userId);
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

  giveBack(): string[] | null {
    const { sql } = this;
    const outage = sql.row<Owed>(`SELECT ${OUTAGE_COLUMNS}, owed_after AS afterId FROM outages
      WHERE owed_after IS NOT NULL AND is_over ORDER BY owed_after DESC LIMIT 1`);
    if (!outage) return null;
    const { id, guildId, beganAt, endedAt, afterId } = outage;
    // Where two causes met, the time counts once.
    const given = sql.rows<Scope & Period>(
      `SELECT ${OUTAGE_COLUMNS} FROM outages
       WHERE ended_at > ? AND ended_at - began_at > ${LONG_OUTAGE} AND owed_after IS NULL`,
      beganAt,
    );
    const next = `SELECT id, guild_id AS guildId, extras ->> '$.wait.since' AS since
      FROM games INDEXED BY ${guildId ? 'games_waiting_in_guild' : 'games_waiting_by_id'}
      WHERE ${WAITING} ${guildId ? 'AND guild_id = @guildId' : ''} AND id > @afterId ORDER BY id LIMIT ${GAMES_PER_STEP}`;
    const postpone = `UPDATE games SET wake_at = @endedAt, extras = json_set(extras, '$.wait.wakeAt', @endedAt,
      '$.wait.deadline', (extras ->> '$.wait.deadline') + @owed) WHERE id = @id`;
    return sql.write(() => {
      const games = sql.rows<Sleeper & { since: number }>(next, { guildId, afterId });
      const hit = games.filter((it) => covers(outage, it.guildId) && it.since <= endedAt);
      for (const game of hit) {
        const had = given.filter((it) => covers(it, game.guildId));
        const owed = lengthOf(merged([outage, ...had], game.since)) - lengthOf(merged(had, game.since));
        sql.run(postpone, { id: game.id, endedAt, owed });
      }
      sql.run('UPDATE outages SET owed_after = ? WHERE id = ?', games[GAMES_PER_STEP - 1]?.id ?? null, id);
      return hit.map((it) => it.id);
    });
  }
}
