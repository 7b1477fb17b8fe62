import { DAY } from '../../lib/clock.js';
import { settingsOf } from '../../store/clubs/settings.js';
import { erasedAt, fingerprintOf } from '../../store/lists/erased.js';
import type { Erasure, Steps, StoreCore } from '../../store/stored-feature.js';
import { guildsIn } from '../../store/transfer/export.js';
import { ANNOUNCEMENTS, HOLDINGS, ROLES_TO_TAKE } from './lists.js';
import { NO_HONOURS, without, type Holding, type HonourSettings, type Topic } from './rules.js';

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

  heldBy(guildId: string, userId: string): Holding[] {
    return HOLDINGS.where(this.store, 'guild_id = ? AND user_id = ?', guildId, userId);
  }

  setHeld(guildId: string, { userId, roleId }: Holding, held: boolean): void {
    const { store } = this;
    store.sql.write(() => {
      ROLES_TO_TAKE.remove(store, { guildId, holderId: userId, roleId });
      if (held) HOLDINGS.put(store, { guildId, userId, roleId });
      else HOLDINGS.remove(store, { guildId, userId, roleId });
    });
  }

  /** They may or may not have it. The bot goes on to give it if it is due, and else to take it. */
  setUnsure(guildId: string, { userId, roleId }: Holding): void {
    const { store } = this;
    const key = { guildId, holderId: userId, roleId };
    store.sql.write(() => {
      HOLDINGS.remove(store, { guildId, userId, roleId });
      ROLES_TO_TAKE.put(store, ROLES_TO_TAKE.get(store, key) ?? { ...key, since: null });
    });
  }

  isUnsure(guildId: string, { userId, roleId }: Holding): boolean {
    return ROLES_TO_TAKE.get(this.store, { guildId, holderId: userId, roleId }) !== null;
  }

  unsure(guildId: string): Holding[] {
    const rows = ROLES_TO_TAKE.where(this.store, 'guild_id = ?', guildId);
    return rows.map(({ holderId, roleId }) => ({ userId: holderId, roleId }));
  }

  *erase({ guildId, userId }: Erasure): Steps {
    for (const holding of this.heldBy(guildId, userId)) this.setUnsure(guildId, holding);
    yield;
  }

  eraseClub(guildId: string): () => void {
    const roles = [...this.holdings(guildId), ...this.unsure(guildId)];
    return () => roles.forEach((it) => this.setUnsure(guildId, it));
  }

  /** Wherever a backup differs about a role, the database that it replaces knew better what is on Discord. */
  afterRestore(replaced: StoreCore): void {
    const { store } = this;
    const later = new StoredHonours(replaced);
    store.sql.db.exec(ROLES_TO_TAKE.createTable ?? '');
    // The restore has repeated erasures, whose roles may long have been taken.
    for (const item of ROLES_TO_TAKE.where(store, 'true'))
      if ([item.holderId, undefined].some((who) => erasedAt(replaced, fingerprintOf(item.guildId, who)) > 0))
        ROLES_TO_TAKE.remove(store, item);
    // A backup of release 1.0 has no holdings.
    const hasHoldings = store.sql.tablesWith('role_id').includes(HOLDINGS.name);
    for (const guildId of guildsIn(replaced)) {
      const [held, listed] = [later.holdings(guildId), hasHoldings ? this.holdings(guildId) : []];
      for (const it of without(listed, held)) this.setUnsure(guildId, it);
      for (const { userId, roleId } of [...later.unsure(guildId), ...without(held, listed)])
        ROLES_TO_TAKE.put(store, { guildId, holderId: userId, roleId, since: null });
    }
  }

  /** Starts the time of the roles that are newly to be taken. Returns how many it gave up. */
  giveUpOverdue(guildId: string, now: number): number {
    const { sql } = this.store;
    if (this.unsure(guildId).length === 0) return 0;
    return sql.write(() => {
      sql.run('UPDATE roles_to_take SET since = ? WHERE guild_id = ? AND since IS NULL', now, guildId);
      return sql.run('DELETE FROM roles_to_take WHERE guild_id = ? AND since < ?', guildId, now - TRIES_FOR);
    });
  }
}
