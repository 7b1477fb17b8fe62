import { ChannelType, Locale } from 'discord.js';
import type { Clock } from '../lib/clock.js';
import {
  APPLICATION,
  MEMBER_PERMISSIONS,
  type Channel,
  type Guild,
  type Member,
  type Role,
} from './model.js';
import { channelJson, guildJson, roleJson } from './payloads.js';
import { DISCORD_EPOCH, snowflakeAt, type Snowflakes } from './snowflakes.js';

/** Divisible by every shard count up to 16, so that guilds fall on shards 0, 1, 2 … in the order made. */
const SHARD_CYCLE = 720_720;
const BOT_POSITION = 10;

export interface MemberOptions {
  /** Give one person the same id in two guilds. */
  id?: string;
  nick?: string;
  /** Beyond those that every member has. */
  permissions?: bigint;
}

/** The bot's own role has the position 10, and a new one 1. */
export type RoleOptions = Partial<Omit<Role, 'name'>>;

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
    const everyone = { id, name: '@everyone', position: 0, permissions: MEMBER_PERMISSIONS, managed: false };
    const own = { ...APPLICATION, position: BOT_POSITION, permissions: 0n, managed: true };
    const guild: Guild = {
      id,
      name,
      channels: new Map(),
      members: new Map(),
      bot: {
        ...APPLICATION,
        get guild() {
          return guild;
        },
        username: APPLICATION.name,
        nick: null,
        locale: Locale.EnglishUS,
        permissions: MEMBER_PERMISSIONS,
        roles: new Set([own]),
      },
      roles: new Map([everyone, own].map((role) => [role.id, role])),
      owner: null,
      botPermissions: MEMBER_PERMISSIONS,
      hasBot: false,
      locale: Locale.EnglishUS,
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
      locale: Locale.EnglishUS,
      permissions: MEMBER_PERMISSIONS | (options.permissions ?? 0n),
      roles: new Set<Role>(),
    };
    guild.members.set(id, member);
    return member;
  }

  addRole(guild: Guild, name: string, options: RoleOptions): Role {
    const role = { id: this.ids.next(), name, position: 1, permissions: 0n, managed: false, ...options };
    guild.roles.set(role.id, role);
    this.announce(guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id, role: roleJson(role, guild) });
    return role;
  }

  deleteRole(guild: Guild, role: Role): void {
    guild.roles.delete(role.id);
    for (const member of [guild.bot, ...guild.members.values()]) member.roles.delete(role);
    this.announce(guild, 'GUILD_ROLE_DELETE', { guild_id: guild.id, role_id: role.id });
  }

  private announce(guild: Guild, event: string, data: object): void {
    if (guild.hasBot) this.dispatch(guild, event, data);
    this.onChange();
  }
}
