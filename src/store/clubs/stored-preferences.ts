import { DEFAULT_PREFERENCES, type Preferences } from '../../standings/preferences.js';
import type { Connection } from '../database/connection.js';

/** Only what a member has chosen is stored, so a new preference needs no migration. */
export class StoredPreferences {
  constructor(private readonly sql: Connection) {}

  get(guildId: string, userId: string): Preferences {
    return this.sql.keep('preferences', `${guildId} ${userId}`, () => {
      const chosen = this.chosen(guildId, userId);
      return chosen ? { ...DEFAULT_PREFERENCES, ...chosen } : DEFAULT_PREFERENCES;
    });
  }

  /** Null for somebody who has never chosen. */
  chosen(guildId: string, userId: string): Partial<Preferences> | null {
    const query = 'SELECT chosen FROM preferences WHERE guild_id = ? AND user_id = ?';
    const row = this.sql.row<{ chosen: string }>(query, guildId, userId);
    return row ? (JSON.parse(row.chosen) as Partial<Preferences>) : null;
  }

  change(guildId: string, userId: string, change: Partial<Preferences>): void {
    this.sql.write(() =>
      this.sql.run(
        'INSERT OR REPLACE INTO preferences (guild_id, user_id, chosen) VALUES (?, ?, ?)',
        ...[guildId, userId, JSON.stringify({ ...this.chosen(guildId, userId), ...change })],
      ),
    );
  }
}
