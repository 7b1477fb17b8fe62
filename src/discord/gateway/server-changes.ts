import {
  GatewayDispatchEvents as Dispatch,
  type GatewayDispatchPayload,
  type GatewayGuildCreateDispatchData,
} from 'discord.js';
import type { ChannelOrClub } from '../../tables/table-store.js';
import type { ServerListener, Services } from '../interactions/app.js';
import { arrivalOf } from './arrival.js';

type IsDeleted = (id: string) => boolean;

/**
 * Brings what the bot has stored of a server in line with Discord: as things change, and at each new session, which
 * doesn't tell what was missed but describes the server again.
 */
export class ServerChanges {
  /** Discord is asked about one channel at a time. */
  private asking = Promise.resolve();

  constructor(
    private readonly deps: Services,
    private readonly listeners: readonly ServerListener[],
    private readonly botId: () => string,
  ) {}

  follow({ t: event, d: data }: GatewayDispatchPayload): void {
    switch (event) {
      case Dispatch.GuildCreate:
        return data.unavailable ? undefined : this.described(data);
      case Dispatch.GuildUpdate:
        return this.languageIs(data.id, data.preferred_locale);
      case Dispatch.GuildDelete:
        // `unavailable` is an outage at Discord; without it the bot was removed.
        return data.unavailable ? undefined : this.lose({ guildId: data.id });
      case Dispatch.GuildRoleDelete:
        return this.rolesDeleted(data.guild_id, (id) => id === data.role_id);
      case Dispatch.ChannelDelete:
        this.deleted(data.id);
        return this.channelsDeleted(data.guild_id, (id) => id === data.id);
      case Dispatch.ThreadDelete:
        return this.deleted(data.id);
      case Dispatch.ThreadUpdate:
        return data.thread_metadata?.locked ? this.lose({ channelId: data.id }) : undefined;
      // The bot may now see threads that were closed to it.
      case Dispatch.ChannelUpdate:
      case Dispatch.ThreadListSync:
        return this.deps.store.threads.forgetUnplaced(data.guild_id);
    }
  }

  private described(guild: GatewayGuildCreateDispatchData): void {
    const { id, roles, channels, threads, preferred_locale } = guild;
    const lacks =
      (list: readonly { id: string }[]): IsDeleted =>
      (asked) =>
        !list.some((it) => it.id === asked);
    const inUse = this.channelsInUse(id);
    for (const thread of threads)
      if (thread.thread_metadata?.locked && inUse.includes(thread.id)) this.lose({ channelId: thread.id });
    this.channelsDeleted(id, lacks(channels), lacks(threads), inUse);
    this.rolesDeleted(id, lacks(roles));
    // Nothing is stored of a server where nobody has played.
    if (this.deps.store.members.anyIn(id)) this.languageIs(id, preferred_locale);
    for (const it of this.listeners) it.arrived?.(arrivalOf(guild, this.botId()));
  }

  /** A channel's threads go with it unannounced, and an archived thread is listed no more than a deleted one is. */
  private channelsDeleted(
    guildId: string,
    isDeleted: IsDeleted,
    isInDoubt?: IsDeleted,
    inUse = this.channelsInUse(guildId),
  ): void {
    const { store, access } = this.deps;
    for (const it of this.listeners) it.channelsDeleted?.(guildId, isDeleted);
    for (const id of inUse) {
      if (access.typeOf(guildId, id) !== undefined) continue;
      const parentId = store.threads.get(id)?.parentId;
      if (parentId && isDeleted(parentId)) this.deleted(id);
      else if (isInDoubt?.(id) ?? !parentId) this.askAbout(guildId, id);
    }
  }

  private channelsInUse(guildId: string): string[] {
    const ofFeatures = this.listeners.flatMap((it) => it.channelsInUse?.(guildId) ?? []);
    return [...new Set([...this.deps.store.games.channelsInUse(guildId), ...ofFeatures])];
  }

  private askAbout(guildId: string, channelId: string): void {
    const { access, channels, store, log } = this.deps;
    this.asking = this.asking
      .then(async () => {
        const fate = store.sql.db.open && access.hasBot(guildId) && (await channels.fateOf(channelId));
        if (!store.sql.db.open) return;
        if (fate === 'deleted') this.deleted(channelId);
        if (fate === 'locked') this.lose({ channelId });
      })
      .catch((err: unknown) => log.warn({ err, channelId }, 'Could not give up a channel that is gone'));
  }

  private rolesDeleted(guildId: string, isDeleted: IsDeleted): void {
    for (const it of this.listeners) it.rolesDeleted?.(guildId, isDeleted);
  }

  private languageIs(guildId: string, locale: string): void {
    const { readers, tables, store } = this.deps;
    const before = readers.ofClub(guildId).t;
    readers.followClub(guildId, locale);
    if (readers.ofClub(guildId).t === before) return;
    tables.refreshLive(guildId);
    store.changed(guildId);
  }

  /** Games that were put away there end too. A lock can be lifted, and a bot added again. */
  private deleted(channelId: string): void {
    this.lose({ channelId }, this.deps.store.games.shelvedIdsIn(channelId));
  }

  private lose(place: ChannelOrClub, shelvedIds: readonly string[] = []): void {
    const { tables, displays } = this.deps;
    tables.loseAll(place, (table) => displays.lose(table), shelvedIds);
    for (const it of this.listeners) it.lost?.(place);
  }
}
