import { DAY } from '../../lib/clock.js';
import type { StoreCore } from '../../store/stored-feature.js';
import type { PublicRecord } from '../../tables/record.js';
import { NOTIFICATIONS, SUBSCRIPTIONS } from './lists.js';
import type { Notification, Subscription } from './rules.js';

/** The limits look back a day. A slow lobby can be open for longer, and counts them too. */
const KEPT_FOR = 3 * DAY;

type Subscriber = Pick<Subscription, 'guildId' | 'channelId' | 'userId'>;
type Change = Partial<Pick<Subscription, 'wanted' | 'ignored'>>;

/** The writes throw SaveFailed. */
export class StoredSubscriptions {
  constructor(private readonly store: StoreCore) {}

  get(subscriber: Subscriber): Subscription | null {
    return SUBSCRIPTIONS.get(this.store, subscriber);
  }

  inChannel(guildId: string, channelId: string): Subscription[] {
    return SUBSCRIPTIONS.where(this.store, 'guild_id = ? AND channel_id = ? AND wanted', guildId, channelId);
  }

  hasAny(guildId: string, userId: string): boolean {
    return (
      SUBSCRIPTIONS.where(this.store, 'guild_id = ? AND user_id = ? AND wanted', guildId, userId).length > 0
    );
  }

  change(subscriber: Subscriber, change: Change, now: number): void {
    const old = this.get(subscriber) ?? { ...subscriber, wanted: false, ignored: 0, changedAt: 0 };
    SUBSCRIPTIONS.put(this.store, { ...old, ...change, changedAt: Math.max(now, old.changedAt + 1) });
  }

  channelsIn(guildId: string): string[] {
    const query = 'SELECT DISTINCT channel_id AS id FROM subscriptions WHERE guild_id = ? AND wanted';
    return this.store.sql.rows<{ id: string }>(query, guildId).map(({ id }) => id);
  }

  endAllIn(channelId: string, now: number): void {
    for (const it of SUBSCRIPTIONS.where(this.store, 'channel_id = ? AND wanted', channelId))
      this.change(it, { wanted: false }, now);
  }

  notificationsSince(guildId: string, since: number): Notification[] {
    return NOTIFICATIONS.where(this.store, 'guild_id = ? AND at > ?', guildId, since);
  }

  toldOf({ guildId, id }: Pick<PublicRecord, 'guildId' | 'id'>): Notification[] {
    return NOTIFICATIONS.where(this.store, 'guild_id = ? AND table_id = ?', guildId, id);
  }

  /** Each ping counts as ignored until its member sits down. */
  tell(subscriptions: readonly Subscription[], tableId: string, now: number): void {
    const { store } = this;
    store.sql.write(() => {
      for (const it of subscriptions) {
        const { guildId, channelId, userId, ignored } = it;
        this.change(it, { ignored: ignored + 1 }, now);
        NOTIFICATIONS.put(store, { guildId, channelId, userId, tableId, at: now });
      }
    });
  }

  calledBack(userIds: readonly string[], { guildId, channelId, id }: PublicRecord, now: number): void {
    const { store } = this;
    store.sql.write(() => {
      for (const userId of userIds)
        NOTIFICATIONS.put(store, { guildId, channelId, userId, tableId: id, at: now });
    });
  }

  forgetOldNotifications(now: number): void {
    const { sql } = this.store;
    const old = 'FROM notifications WHERE at < ?';
    if (sql.row(`SELECT 1 ${old}`, now - KEPT_FOR)) sql.write(() => sql.run(`DELETE ${old}`, now - KEPT_FOR));
  }
}
