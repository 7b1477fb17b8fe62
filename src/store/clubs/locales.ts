import type { Connection } from '../database/connection.js';

/** Stands for the server itself. */
export const SERVER = '';

/** The languages that Discord last reported, for messages that are sent with no interaction at hand. */
export class Locales {
  constructor(private readonly sql: Connection) {}

  get(guildId: string, userId: string): string | null {
    const query = 'SELECT locale FROM locales WHERE guild_id = ? AND user_id = ?';
    return this.sql.row<{ locale: string }>(query, guildId, userId)?.locale ?? null;
  }

  /** Null forgets it. */
  set(guildId: string, userId: string, locale: string | null): void {
    if (this.get(guildId, userId) === locale) return;
    this.sql.write(() =>
      locale === null
        ? this.sql.run('DELETE FROM locales WHERE guild_id = ? AND user_id = ?', guildId, userId)
        : this.sql.run('REPLACE INTO locales VALUES (?, ?, ?)', guildId, userId, locale),
    );
  }
}
