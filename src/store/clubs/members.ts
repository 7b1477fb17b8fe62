import type { Person } from '../../tables/record.js';
import type { Connection } from '../database/connection.js';

/** The people who have played in each server. */
export class Members {
  constructor(private readonly sql: Connection) {}

  nameOf(guildId: string, userId: string): string | null {
    const query = 'SELECT name FROM members WHERE guild_id = ? AND user_id = ?';
    return this.sql.row<{ name: string }>(query, guildId, userId)?.name ?? null;
  }

  /** Follows a change of name. Somebody who has never played is not stored. */
  rename(guildId: string, { userId, name }: Person): void {
    if ((this.nameOf(guildId, userId) ?? name) === name) return;
    this.sql.write(() =>
      this.sql.run('UPDATE members SET name = ? WHERE guild_id = ? AND user_id = ?', name, guildId, userId),
    );
  }
}
