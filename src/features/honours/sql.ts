import { DAY } from '../../lib/clock.js';
import { settingsOf } from '../../store/clubs/settings.js';
import type { Erasure, Steps, StoreCore } from '../../store/stored-feature.js';
import { ANNOUNCEMENTS, HOLDINGS } from './lists.js';
import { NO_HONOURS, type Holding, type HonourSettings, type Topic } from './rules.js';

/** The bot gives up on an erased person's role that it hasn't been able to take for this long, to be rid of their id. */
const TRIES_FOR = 7 * DAY;

/** What has been announced, and which roles were given. */
export class StoredHonours {
  constructor(private readonly store: StoreCore) {}

  settingsOf(guildId: string): HonourSettings {
    return (settingsOf(this.store, guildId).honours as HonourSettings | undefined) ?? NO_HONOURS;
  }

  /** The servers that have chosen a channel or a role, or where a role is still to be taken back. */
  guilds(): string[] {
    const query = `SELECT guild_id AS id FROM settings
      WHERE settings ->> '$.honours.channelId' IS NOT NULL OR json_array_length(settings, '$.honours.roles') > 0
      UNION SELECT DISTINCT guild_id FROM holdings UNION SELECT DISTINCT guild_id FROM roles_to_take`;
    return this.store.sql.rows<{ id: string }>(query).map(({ id }) => id);
  }

  isAnnounced(guildId: string, topic: Topic, edition: number): boolean {
    return (ANNOUNCEMENTS.get(this.store, { guildId, topic })?.edition ?? -Infinity) >= edition;
  }

  /** It covers all earlier editions too. */
  markAnnounced(guildId: string, topic: Topic, edition: number): void {
    if (!this.isAnnounced(guildId, topic, edition))
      ANNOUNCEMENTS.put(this.store, { guildId, topic, edition });
  }

  holdings(guildId: string): Holding[] {
    return HOLDINGS.where(this.store, 'guild_id = ?', guildId);
  }

  setHeld(guildId: string, holding: Holding, held: boolean): void {
    const { store } = this;
    const item = { guildId, ...holding };
    store.sql.write(() => {
      store.sql.run(
        'DELETE FROM roles_to_take WHERE (guild_id, holder_id, role_id) = (@guildId, @userId, @roleId)',
        item,
      );
      if (held) HOLDINGS.put(store, item);
      else HOLDINGS.remove(store, item);
    });
  }

  /** Only the bot can take a role, so the holder's id outlasts their erasure until it has. */
  *noteRolesToTake(erasure: Erasure): Steps {
    this.store.sql.run(
      `INSERT OR IGNORE INTO roles_to_take
       SELECT guild_id, user_id, role_id, NULL FROM holdings WHERE guild_id = @guildId AND user_id = @userId`,
      erasure,
    );
    yield;
  }

  /** Those of erased people that the bot should try for now. */
  rolesToTake(guildId: string, now: number): Holding[] {
    const { sql } = this.store;
    const query = 'SELECT holder_id AS userId, role_id AS roleId FROM roles_to_take WHERE guild_id = ?';
    if (!sql.row(query, guildId)) return [];
    sql.write(() => {
      sql.run('UPDATE roles_to_take SET since = ? WHERE guild_id = ? AND since IS NULL', now, guildId);
      sql.run('DELETE FROM roles_to_take WHERE guild_id = ? AND since < ?', guildId, now - TRIES_FOR);
    });
    return sql.rows(query, guildId);
  }
}
