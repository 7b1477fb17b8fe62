import {
  changed,
  defaultSettings,
  type GuildSettings,
  type SettingsChange,
} from '../../standings/guild-settings.js';
import type { Game } from '../../tables/game.js';
import type { Connection } from '../database/connection.js';

export class StoredSettings {
  private readonly defaults: GuildSettings;

  constructor(
    private readonly sql: Connection,
    private readonly games: readonly Game[],
  ) {
    this.defaults = defaultSettings(games);
  }

  get(guildId: string): GuildSettings {
    return this.sql.keep('settings', guildId, () => {
      const row = this.sql.row<{ settings: string }>(
        'SELECT settings FROM settings WHERE guild_id = ?',
        guildId,
      );
      return row
        ? changed(this.games, this.defaults, JSON.parse(row.settings) as SettingsChange)
        : this.defaults;
    });
  }

  change(guildId: string, change: SettingsChange): void {
    this.sql.write(() => {
      const settings = JSON.stringify(changed(this.games, this.get(guildId), change));
      this.sql.run('INSERT OR REPLACE INTO settings (guild_id, settings) VALUES (?, ?)', guildId, settings);
    });
  }
}
