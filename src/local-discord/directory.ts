import { EventEmitter } from 'node:events';
import { ChannelType, Locale } from 'discord.js';
import { MINUTE, type Cancel, type Clock } from '../lib/clock.js';
import type { Interaction } from './interaction.js';
import { APPLICATION, LONG_AGO, MEMBER_PERMISSIONS } from './model.js';
import type { Channel, Conversation, Guild, Member, Message, MessageChange, Role } from './model.js';
import { channelJson, guildJson, guildSummaryJson, roleJson } from './payloads.js';
import type { AnsweredRequest } from './rest/rest-server.js';
import { DISCORD_EPOCH, snowflakeAt, Snowflakes } from './snowflakes.js';

/** Divisible by every shard count up to 16. */
const SHARD_CYCLE = 720_720;
const BOT_POSITION = 10;

interface Events {
  request: [request: AnsweredRequest];
  message: [message: Message, change: MessageChange];
  /** Somebody has run a command, or used a control of the message `pressed`. */
  sent: [interaction: Interaction, where: { channel: Channel; pressed: Message | null }];
  /** An interaction that was sent has been answered, or has failed. */
  settled: [interaction: Interaction];
  /** A shard has identified or resumed. */
  ready: [shardId: number];
  /** Guilds, channels, roles, names, commands or emoji have changed. */
  directory: [];
  /** A change that the gateway tells the bot of. */
  announcement: [guild: Guild, event: string, data: object];
}

interface MemberOptions {
  /** Give one person the same id in two guilds. */
  id?: string;
  nick?: string;
  /** Beyond those that every member has. */
  permissions?: bigint;
}

export function publicThreadIn({ type }: Channel): ChannelType {
  return type === ChannelType.GuildAnnouncement ? ChannelType.AnnouncementThread : ChannelType.PublicThread;
}

/** Guilds, channels, members and roles. The other parts share its clock and its ids, and report through its events. */
export class Directory extends EventEmitter<Events> {
  readonly guilds = new Map<string, Guild>();
  readonly channels = new Map<string, Channel>();
  readonly ids: Snowflakes;
  ownerHasTwoFactor = false;
  /** The portal's switch, without which nobody can add the application to their own account. */
  userInstall = true;
  /** The ids of those who have. */
  readonly installers = new Set<string>();
  /** Which shard hears a server that lacks the application: Discord doesn't say. */
  strayShard: 'own' | 'first' = 'own';
  protected readonly archivings = new Map<Channel, Cancel>();
  private readonly firstGuildTime: number;

  constructor(readonly clock: Clock) {
    super();
    this.ids = new Snowflakes(clock);
    const now = clock.now();
    this.firstGuildTime = now - ((now - DISCORD_EPOCH) % SHARD_CYCLE);
  }

  /** It has had the bot for years. */
  addGuild(name?: string, id?: string): Guild {
    const guild = this.found(name, id);
    this.addBot(guild, LONG_AGO);
    return guild;
  }

  addBot(guild: Guild, joinedAt = this.clock.now()): void {
    guild.joinedAt = joinedAt;
    guild.hasBot = guild.hasCommands = true;
    this.announce(guild, 'GUILD_CREATE', guildJson(guild));
  }

  /** Begins or ends an outage of one server. */
  setAvailable(guild: Guild, available: boolean): void {
    guild.unavailable = !available;
    if (available) this.announce(guild, 'GUILD_CREATE', { ...guildJson(guild), unavailable: false });
    else this.announce(guild, 'GUILD_DELETE', { id: guild.id, unavailable: true });
  }

  removeBot(guild: Guild): void {
    this.announce(guild, 'GUILD_DELETE', { id: guild.id });
    guild.hasBot = guild.hasCommands = false;
  }

  /** A server that was given the commands, and no bot. Tokens work there, and nothing else does. */
  addCommandsOnlyGuild(name?: string): Guild {
    return Object.assign(this.found(name), { hasCommands: true });
  }

  /** A server that has nothing of the application. Only a member's own install works there. */
  addStrangeGuild(name?: string, id?: string): Guild {
    return this.found(name, id);
  }

  /** Its people are added to `channel.guild`, as a server's are. */
  addConversation(conversation: Conversation, name = 'Friends', id?: string): Channel {
    const guild = Object.assign(this.found(name, id), { conversation });
    return this.addChannel(
      guild,
      name,
      guild.id,
      conversation === 'group' ? ChannelType.GroupDM : ChannelType.DM,
    );
  }

  /** Adds the application to a person's own account. */
  install({ id }: Member): void {
    if (!this.userInstall) throw new Error('User Install is off');
    this.installers.add(id);
    this.emit('directory');
  }

  changeGuildLocale(guild: Guild, locale: Locale): void {
    guild.locale = locale;
    this.announce(guild, 'GUILD_UPDATE', guildSummaryJson(guild));
  }

  addChannel(guild: Guild, name = 'general', id = this.ids.next(), type = ChannelType.GuildText): Channel {
    return this.open({ id, type, guild, name, lastMessageId: null, deleted: false });
  }

  /** In a forum it is a post. The bot is not a member of a private one. */
  addThread(parent: Channel, name: string, id = this.ids.next(), type = publicThreadIn(parent)): Channel {
    const thread = { parent, memberIds: new Set<string>(), archived: false, locked: false };
    return this.open({ id, type, guild: parent.guild, name, thread, lastMessageId: null, deleted: false });
  }

  addToThread({ thread }: Channel, userId: string): void {
    if (!thread || thread.memberIds.has(userId)) return;
    thread.memberIds.add(userId);
    this.emit('directory');
  }

  /** Returns the channel and its threads, which go with it unannounced. */
  deleteChannel(channel: Channel): Channel[] {
    const { guild } = channel;
    const gone = [...guild.channels.values()].filter((it) => it === channel || it.thread?.parent === channel);
    for (const each of gone) {
      each.deleted = true;
      this.keepOpen(each);
      guild.channels.delete(each.id);
      this.channels.delete(each.id);
    }
    this.announce(guild, channel.thread ? 'THREAD_DELETE' : 'CHANNEL_DELETE', channelJson(channel));
    return gone;
  }

  updateChannel(channel: Channel, change: Partial<Pick<Channel, 'overwrites' | 'nsfw' | 'type'>>): void {
    if (channel.thread) throw new Error(`#${channel.name} is a thread, and follows its channel`);
    Object.assign(channel, change);
    this.announce(channel.guild, 'CHANNEL_UPDATE', channelJson(channel));
  }

  updateThread(
    channel: Channel,
    change: { archived?: boolean; locked?: boolean; archivesAfter?: number; invitable?: boolean },
  ): void {
    if (!channel.thread) throw new Error(`#${channel.name} is not a thread`);
    Object.assign(channel.thread, change);
    this.keepOpen(channel);
    this.announce(channel.guild, 'THREAD_UPDATE', channelJson(channel));
  }

  /** Starts a thread's time to archive again, as a new message does. An edit doesn't. */
  keepOpen(channel: Channel): void {
    const { archivesAfter, archived } = channel.thread ?? {};
    this.archivings.get(channel)?.();
    this.archivings.delete(channel);
    if (!archivesAfter || archived || channel.deleted) return;
    const archive = (): void => this.updateThread(channel, { archived: true });
    this.archivings.set(channel, this.clock.after(archivesAfter * MINUTE, archive));
  }

  addMember(guild: Guild, name: string, options: MemberOptions = {}): Member {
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

  /** The bot learns of it with the member's next interaction. */
  renameMember(member: Member, name: string): void {
    this.changeAccount(member, { name });
  }

  changeLocale(member: Member, locale: Locale): void {
    this.changeAccount(member, { locale });
  }

  /** The bot is not told. */
  removeMember(member: Member): void {
    member.guild.members.delete(member.id);
  }

  /** The bot's own role has the position 10, and a new one 1. Give it to a member with `member.roles.add`. */
  addRole(guild: Guild, name: string, options: Partial<Omit<Role, 'name'>> = {}): Role {
    const role = { id: this.ids.next(), name, position: 1, permissions: 0n, managed: false, ...options };
    guild.roles.set(role.id, role);
    this.announce(guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id, role: roleJson(role, guild) });
    return role;
  }

  updateRole(guild: Guild, role: Role, change: Partial<Pick<Role, 'position' | 'permissions'>>): void {
    Object.assign(role, change);
    this.announce(guild, 'GUILD_ROLE_UPDATE', { guild_id: guild.id, role: roleJson(role, guild) });
  }

  deleteRole(guild: Guild, role: Role): void {
    guild.roles.delete(role.id);
    for (const member of [guild.bot, ...guild.members.values()]) member.roles.delete(role);
    this.announce(guild, 'GUILD_ROLE_DELETE', { guild_id: guild.id, role_id: role.id });
  }

  /** Guilds fall on shards 0, 1, 2 … in the order in which they are added. */
  private found(
    name = 'Card Club',
    id = snowflakeAt(this.firstGuildTime + this.guilds.size, 1 << 21),
  ): Guild {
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
      hasCommands: false,
      joinedAt: LONG_AGO,
      systemChannel: null,
      requiresTwoFactor: false,
      locale: Locale.EnglishUS,
    };
    this.guilds.set(id, guild);
    return guild;
  }

  private changeAccount(member: Member, change: Partial<Pick<Member, 'name' | 'locale'>>): void {
    for (const { members } of this.guilds.values()) Object.assign(members.get(member.id) ?? member, change);
    this.emit('directory');
  }

  private open(channel: Channel): Channel {
    channel.guild.channels.set(channel.id, channel);
    this.channels.set(channel.id, channel);
    this.announce(channel.guild, channel.thread ? 'THREAD_CREATE' : 'CHANNEL_CREATE', channelJson(channel));
    return channel;
  }

  private announce(guild: Guild, event: string, data: object): void {
    if (guild.hasBot) this.emit('announcement', guild, event, data);
    this.emit('directory');
  }
}
