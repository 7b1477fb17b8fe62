import type { Services } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { DAY, HOUR } from '../../lib/clock.js';
import { MOST_GUESTS } from '../../tables/guests.js';
import { isSolo, type Call, type PublicRecord } from '../../tables/record.js';
import type { ChannelOrClub } from '../../tables/table-store.js';
import type { Table } from '../../tables/table.js';
import { withCall } from '../../tables/waiting/calls.js';
import type { Running } from '../feature.js';
import { toCallBack, toTell } from './rules.js';
import { StoredSubscriptions } from './sql.js';

const SAME_SITTING = HOUR;

/**
 * Has each new lobby call its channel's subscribers, rations its invitations, and notices who answers. A fault of its
 * own never stops a table.
 */
export class Notifier implements Running {
  private readonly stored: StoredSubscriptions;
  private readonly tidying: BackgroundTask;

  constructor(private readonly app: Services) {
    this.stored = new StoredSubscriptions(app.store);
    this.tidying = new BackgroundTask(app.clock, async () => {
      this.write(() => this.stored.forgetOldNotifications(app.clock.now()));
      return 6 * HOUR;
    });
  }

  seated(interaction: Interaction, table: Table): void {
    const { record } = table;
    if (record.status === 'lobby' || !isSolo(record)) this.write(() => this.answered(interaction));
    if (record.status !== 'lobby' || record.id !== interaction.id) return;
    this.write(() => this.rationCallBack(table));
    if (interaction.club.hasBot) this.write(() => this.tell(interaction.channelId, table));
  }

  wake(): void {
    this.tidying.ask();
  }

  channelsInUse(guildId: string): string[] {
    return this.stored.channelsIn(guildId);
  }

  lost(place: ChannelOrClub): void {
    if ('channelId' in place) this.write(() => this.stored.endAllIn(place.channelId, this.app.clock.now()));
  }

  close(): void {
    this.tidying.close();
  }

  /** Whoever sits down in a channel, or in one of its threads, hasn't been ignoring its pings. */
  private answered({ club, user, channelId, parentChannelId }: Interaction): void {
    for (const id of [channelId, parentChannelId]) {
      const own = id && this.stored.get({ guildId: club.id, channelId: id, userId: user.userId });
      if (own && own.ignored > 0) this.stored.change(own, { ignored: 0 }, this.app.clock.now());
    }
  }

  /** Friends who keep missing each other open one table again and again, and each time it calls the last one back. */
  private rationCallBack(table: Table): void {
    const { record } = table;
    const call = record.calls?.find((it) => this.callsBack(record, it));
    if (!call) return;
    const now = this.app.clock.now();
    const beingErased = this.app.store.erasures.underWay(record.guildId);
    const userIds = toCallBack(
      call.userIds.filter((it) => !beingErased.includes(it)),
      this.stored.notificationsSince(record.guildId, now - DAY),
      now,
    );
    this.stored.calledBack(userIds, record, now);
    if (userIds.length < call.userIds.length)
      table.amend({ calls: record.calls?.map((it) => (it === call ? { ...call, userIds } : it)) });
  }

  /** A rematch soon after its game goes on with the same sitting, however many games that has. */
  private callsBack({ origin }: PublicRecord, { why, at }: Call): boolean {
    if (why !== 'rematch') return why === 'reopened';
    const endedAt = origin && this.app.store.games.find(origin.id)?.ending?.at;
    return at - (endedAt ?? at) > SAME_SITTING;
  }

  /** `channelId` is where it was asked for. It may stand in a new thread. */
  private tell(channelId: string, table: Table): void {
    const { tables, store, clock } = this.app;
    const { id, guildId } = table.record;
    const subscriptions = this.stored.inChannel(guildId, channelId);
    if (subscriptions.length === 0) return;
    const now = clock.now();
    const calledAnyway = table.record.calls?.flatMap(({ userIds }) => userIds) ?? [];
    const passedOver = [...calledAnyway, ...store.erasures.underWay(guildId)];
    const told = toTell(
      subscriptions,
      this.stored.notificationsSince(guildId, now - DAY),
      now,
      (userId) => !passedOver.includes(userId) && tables.wouldTake(table, userId),
    );
    if (told.length === 0) return;
    let { calls } = table.record;
    for (let from = 0; from < told.length; from += MOST_GUESTS)
      calls = withCall(calls, 'opened', told.slice(from, from + MOST_GUESTS), now);
    this.stored.tell(told, id, now);
    table.amend({ calls });
  }

  private write(change: () => void): void {
    try {
      change();
    } catch (err) {
      this.app.log.warn({ err }, 'Could not store who wants to hear of new tables, or was told');
    }
  }
}
