import { ALL_GAMES } from '../standings/board.js';
import type { Holding, Topic } from '../standings/honours.js';
import { EVER } from '../standings/periods.js';
import type { Connection } from './database/connection.js';
import { inForce } from './measures.js';

/** What has been announced and which roles were given, and who is due one. */
export class StoredHonours {
  constructor(private readonly sql: Connection) {}

  /** The servers that have chosen a channel or a role, or where a role is still to be taken back. */
  guilds(): string[] {
    const query = `SELECT guild_id AS id FROM settings
      WHERE settings ->> '$.honours.channelId' IS NOT NULL OR json_array_length(settings, '$.honours.roles') > 0
      UNION SELECT DISTINCT guild_id FROM holdings`;
    return this.sql.rows<{ id: string }>(query).map(({ id }) => id);
  }

  isAnnounced(guildId: string, topic: Topic, edition: number): boolean {
    const query = 'SELECT 1 FROM announcements WHERE guild_id = ? AND topic = ? AND edition >= ?';
    return this.sql.row(query, guildId, topic, edition) !== undefined;
  }

  /** It covers all earlier editions too. */
  markAnnounced(guildId: string, topic: Topic, edition: number): void {
    if (this.isAnnounced(guildId, topic, edition)) return;
    this.sql.write(() =>
      this.sql.run('REPLACE INTO announcements VALUES (?, ?, ?)', guildId, topic, edition),
    );
  }

  holdings(guildId: string): Holding[] {
    const query =
      'SELECT user_id AS userId, role_id AS roleId FROM holdings WHERE guild_id = ? ORDER BY 1, 2';
    return this.sql.rows(query, guildId);
  }

  setHeld(guildId: string, { userId, roleId }: Holding, held: boolean): void {
    const change = held
      ? 'INSERT OR IGNORE INTO holdings VALUES (?, ?, ?)'
      : 'DELETE FROM holdings WHERE guild_id = ? AND user_id = ? AND role_id = ?';
    this.sql.write(() => this.sql.run(change, guildId, userId, roleId));
  }

  /** Those who have won at least so many gems, over all seasons. */
  withGems(guildId: string, gems: number, practiceCounts: boolean): string[] {
    const query = `SELECT user_id AS id FROM tallies
      WHERE guild_id = ? AND span = ? AND kind = ? AND gems + practice_gems * ? >= ?`;
    return this.sql
      .rows<{ id: string }>(query, guildId, EVER, ALL_GAMES, Number(practiceCounts), gems)
      .map(({ id }) => id);
  }

  /** The hidden, the barred, and those who are being erased. */
  ineligible(guildId: string): Set<string> {
    const erased = this.sql.rows<{ id: string }>(
      'SELECT user_id AS id FROM erasures WHERE guild_id = ?',
      guildId,
    );
    const measures = [...inForce(this.sql, guildId, 'hide'), ...inForce(this.sql, guildId, 'bar')];
    return new Set([...measures, ...erased.map(({ id }) => id)]);
  }
}
