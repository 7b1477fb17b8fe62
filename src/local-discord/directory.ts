import { ChannelType } from 'discord.js';
import type { Clock } from '../lib/clock.js';
import { MEMBER_PERMISSIONS, type Channel, type Guild, type Member } from './model.js';
import { channelJson, guildJson } from './payloads.js';
import { DISCORD_EPOCH, snowflakeAt, type Snowflakes } from './snowflakes.js';

/** Divisible by every shard count up to 16, so that guilds fall on shards 0, 1, 2 … in the order made. */
const SHARD_CYCLE = 720_720;

export interface MemberOptions {
  /** Give one person the same id in two guilds. */
  id?: string;
  nick?: string;
  /** Beyond those that every member has. */
  permissions?: bigint;
}

export function publicThreadIn({ type }: Channel): ChannelType {
  return type === ChannelType.GuildAnnouncement ? ChannelType.AnnouncementThread : ChannelType.PublicThread;
}

/** Guilds, channels and members, and the gateway events that announce changes to them. */
export class Directory {
  readonly guilds = new Map<string, Guild>();
  readonly channels = new Map<string, Channel>();
  private readonly firstGuildTime: number;

  constructor(
    clock: Clock,
    private readonly ids: Snowflakes,
    private readonly dispatch: (guild: Guild, event: string, data: object) => void,
    private readonly onChange: () => void,
  ) {
    this.firstGuildTime = clock.now() - ((clock.now() - DISCORD_EPOCH) % SHARD_CYCLE);
  }

  addGuild(name: string, id = snowflakeAt(this.firstGuildTime + this.guilds.size, 1 << 21)): Guild {
    const guild = {
      id,
      name,
      channels: new Map(),
      members: new Map(),
      botPermissions: MEMBER_PERMISSIONS,
      hasBot: false,
    };
    this.guilds.set(id, guild);
    this.addBot(guild);
    return guild;
  }

  addBot(guild: Guild): void {
    guild.hasBot = true;
    this.announce(guild, 'GUILD_CREATE', guildJson(guild));
  }

  removeBot(guild: Guild): void {
    this.announce(guild, 'GUILD_DELETE', { id: guild.id });
    guild.hasBot = false;
  }

  addChannel(
    guild: Guild,
    name: string,
    given: { id?: string; type?: ChannelType; parent?: Channel },
  ): Channel {
    const {
      parent,
      id = this.ids.next(),
      type = parent ? publicThreadIn(parent) : ChannelType.GuildText,
    } = given;
    const thread = parent && { parent, memberIds: new Set<string>(), archived: false, locked: false };
    const channel = { id, type, guild, name, thread, lastMessageId: null, deleted: false };
    guild.channels.set(id, channel);
    this.channels.set(id, channel);
    this.announce(guild, thread ? 'THREAD_CREATE' : 'CHANNEL_CREATE', channelJson(channel));
    return channel;
  }

  /** Returns the channel and its threads, which go with it unannounced. */
  deleteChannel(channel: Channel): Channel[] {
    const { guild } = channel;
    const gone = [...guild.channels.values()].filter((it) => it === channel || it.thread?.parent === channel);
    for (const each of gone) {
      each.deleted = true;
      guild.channels.delete(each.id);
      this.channels.delete(each.id);
    }
    this.announce(guild, channel.thread ? 'THREAD_DELETE' : 'CHANNEL_DELETE', channelJson(channel));
    return gone;
  }

  updateThread(channel: Channel, change: { archived?: boolean; locked?: boolean }): void {
    if (!channel.thread) throw new Error(`#${channel.name} is not a thread`);
    Object.assign(channel.thread, change);
    this.announce(channel.guild, 'THREAD_UPDATE', channelJson(channel));
  }

  addMember(guild: Guild, name: string, options: MemberOptions): Member {
    const id = options.id ?? this.ids.next();
    const member = {
      id,
      guild,
      username: `user${id.slice(-6)}`,
      name,
      nick: options.nick ?? null,
      permissions: MEMBER_PERMISSIONS | (options.permissions ?? 0n),
    };
    guild.members.set(id, member);
    return member;
  }

  private announce(guild: Guild, event: string, data: object): void {
    if (guild.hasBot) this.dispatch(guild, event, data);
    this.onChange();
  }
}
