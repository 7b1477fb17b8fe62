import { changed, DEFAULT_SETTINGS, type GuildSettings, type SettingsChange } from '../standings/settings.js';
import type { Connection } from './connection.js';

export class Settings {
  constructor(private readonly sql: Connection) {}

  get(guildId: string): GuildSettings {
    const row = this.sql.row<{ settings: string }>(
      'SELECT settings FROM settings WHERE guild_id = ?',
      guildId,
    );
    return row ? changed(DEFAULT_SETTINGS, JSON.parse(row.settings) as SettingsChange) : DEFAULT_SETTINGS;
  }

  change(guildId: string, change: SettingsChange): void {
    this.sql.write(() => {
      const settings = JSON.stringify(changed(this.get(guildId), change));
      this.sql.run('INSERT OR REPLACE INTO settings (guild_id, settings) VALUES (?, ?)', guildId, settings);
    });
  }
}
