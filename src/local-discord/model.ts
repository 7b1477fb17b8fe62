import { ChannelType, PermissionFlagsBits as Permission, type Locale } from 'discord.js';
import type { Component } from './message-schema.js';
import { snowflakeAt } from './snowflakes.js';

export const LONG_AGO = Date.UTC(2024, 0, 1);

export const APPLICATION = { id: snowflakeAt(LONG_AGO), name: 'Snarkas' };

export const MEMBER_PERMISSIONS =
  Permission.ViewChannel |
  Permission.SendMessages |
  Permission.SendMessagesInThreads |
  Permission.CreatePublicThreads |
  Permission.CreatePrivateThreads |
  Permission.ReadMessageHistory |
  Permission.Connect |
  Permission.AttachFiles |
  Permission.EmbedLinks |
  Permission.UseExternalEmojis |
  Permission.UseApplicationCommands |
  Permission.UseExternalApps;

export function allows(held: bigint, needed: bigint): boolean {
  return (held & needed) === needed || (held & Permission.Administrator) !== 0n;
}

/** Between two people, among several, or with the bot. */
export type Conversation = 'direct' | 'group' | 'bot';

/**
 * A server, or a conversation. That has people and a channel too, so it is kept as a guild that never has the bot,
 * and whose only channel has its id. The bot is told only of the channel.
 */
export interface Guild {
  readonly id: string;
  readonly conversation?: Conversation;
  readonly name: string;
  readonly channels: Map<string, Channel>;
  /** People; the bot is in `bot`. */
  readonly members: Map<string, Member>;
  readonly bot: Member;
  /** With @everyone, which has the guild's id, and the bot's own, which has the application's. */
  readonly roles: Map<string, Role>;
  /** The owner stands above every role. */
  owner: Member | null;
  /** Assign to change what the bot may do, in every channel that has no setting of its own. */
  botPermissions: bigint;
  hasBot: boolean;
  /** It can have them without the bot: that is what the portal's default link installs. */
  hasCommands: boolean;
  /** Assign to have its moderators need two-factor authentication, which the bot's owner lacks unless `ownerHasTwoFactor`. */
  requiresTwoFactor: boolean;
  /** Discord has limited this server, and takes no file there. */
  uploadsLimited?: boolean;
  /** Discord has an outage there, in which nobody can do anything. */
  unavailable?: boolean;
  /** When it last added the bot. */
  joinedAt: number;
  /** Where Discord says who has joined. */
  systemChannel: Channel | null;
  /** Discord lets only a Community server change it. */
  locale: Locale;
}

/** Assign to `position` or `permissions` to change it. The bot is not told. */
export interface Role {
  readonly id: string;
  readonly name: string;
  /** Higher stands above lower, and @everyone has 0. */
  position: number;
  permissions: bigint;
  /** It belongs to a bot or to boosters, and nobody can give it. */
  readonly managed: boolean;
}

export interface Channel {
  readonly id: string;
  readonly guild: Guild;
  readonly name: string;
  readonly type: ChannelType;
  readonly thread?: {
    readonly parent: Channel;
    /** Those who were added or have chatted. They have it in their list of channels. */
    readonly memberIds: Set<string>;
    /** False if only its maker and moderators can add people to a private one. */
    invitable?: boolean;
    archived: boolean;
    locked: boolean;
    /** It archives itself after so many minutes without a new message. One that a test adds has none, and never does. */
    archivesAfter?: number;
  };
  /** Assign to change what the bot may do here, and in this channel's threads. */
  botPermissions?: bigint;
  /** What people may and may not do here, by the id of a role or a member. Change it with `updateChannel`. */
  overwrites?: Readonly<Record<string, { readonly allow?: bigint; readonly deny?: bigint }>>;
  /** Lower stands higher in the list, and equals go by age. Default: 0. */
  position?: number;
  /** Age-restricted. */
  nsfw?: boolean;
  lastMessageId: string | null;
  deleted: boolean;
}

/** To use a voice channel's chat takes Connect too. */
export function neededToSee({ type }: Channel): bigint {
  const isVoice = type === ChannelType.GuildVoice || type === ChannelType.GuildStageVoice;
  return Permission.ViewChannel | (isVoice ? Permission.Connect : 0n);
}

export function neededToPost({ thread }: Channel): bigint {
  return thread ? Permission.SendMessagesInThreads : Permission.SendMessages;
}

export function botPermissionsIn(channel: Channel): bigint {
  return channel.botPermissions ?? channel.thread?.parent.botPermissions ?? channel.guild.botPermissions;
}

/** A person in one guild. Assign to `name` or `nick` to rename them. */
export interface Member {
  readonly id: string;
  readonly guild: Guild;
  readonly username: string;
  name: string;
  nick: string | null;
  /** The language of their Discord. */
  locale: Locale;
  /** Assign to have Discord make their answers private in a server without the application, whatever they may do. */
  answersPrivately?: boolean;
  /** Apart from those of their roles. */
  permissions: bigint;
  readonly roles: Set<Role>;
}

export function permissionsOf({ permissions, roles }: Member): bigint {
  return [...roles].reduce((all, role) => all | role.permissions, permissions);
}

/** With the channel's overwrites: that of @everyone, then those of their roles, then their own. */
export function permissionsIn(member: Member, channel: Channel): bigint {
  const { overwrites = {} } = channel.thread?.parent ?? channel;
  let held = permissionsOf(member);
  if (member === member.guild.owner) return held | Permission.Administrator;
  for (const ids of [[member.guild.id], Array.from(member.roles, ({ id }) => id), [member.id]]) {
    for (const id of ids) held &= ~(overwrites[id]?.deny ?? 0n);
    for (const id of ids) held |= overwrites[id]?.allow ?? 0n;
  }
  return held;
}

export function everyonePermissionsIn(channel: Channel): bigint {
  const { id, roles } = channel.guild;
  const { allow = 0n, deny = 0n } = (channel.thread?.parent ?? channel).overwrites?.[id] ?? {};
  return ((roles.get(id)?.permissions ?? 0n) & ~deny) | allow;
}

/** Whether it is a private thread, and they are neither in it nor a moderator of threads. */
export function isPrivateFrom(member: Member, channel: Channel): boolean {
  if (channel.type !== ChannelType.PrivateThread || channel.thread?.memberIds.has(member.id)) return false;
  return !allows(permissionsIn(member, channel), Permission.ManageThreads);
}

/** Whether an overwrite keeps them out of it, or it is private. */
export function isHiddenFrom(member: Member, channel: Channel): boolean {
  if (isPrivateFrom(member, channel)) return true;
  const { overwrites } = channel.thread?.parent ?? channel;
  return overwrites !== undefined && !allows(permissionsIn(member, channel), Permission.ViewChannel);
}

/** All whom a user option or menu offers. */
export function usersOf({ members, bot, hasBot, conversation }: Guild): Map<string, Member> {
  return hasBot || conversation === 'bot' ? new Map([...members, [bot.id, bot]]) : members;
}

/** All that a role menu offers: not @everyone, and the bot's own only with the bot. */
export function rolesOf({ id, roles, hasBot }: Guild): Role[] {
  return [...roles.values()].filter((role) => role.id !== id && (hasBot || role.id !== APPLICATION.id));
}

export interface Upload {
  readonly filename: string;
  readonly contentType: string;
  readonly data: Buffer;
}

export interface Attachment extends Upload {
  readonly id: string;
}

export interface MessageContent {
  flags: number;
  content: string;
  components: readonly Component[];
  attachments: readonly Attachment[];
}

/** A message as it now stands. An edit replaces its fields, so `{ ...message }` is a snapshot. */
export interface Message extends MessageContent {
  readonly id: string;
  readonly channel: Channel;
  /** Null for the bot. */
  readonly author: Member | null;
  /** The id of the only user who sees it, if it is ephemeral. */
  readonly onlyFor: string | null;
  /** The slash command that it answers. */
  readonly command: { readonly name: string; readonly member: Member } | null;
  /** Whose own install it came through. Its buttons work for anybody. */
  readonly installerId?: string;
  /** For a follow-up, its token's original. Discord draws it as a reply to that, seen or not. */
  readonly repliesTo: Message | null;
  /** The ids of the users and roles that it notified, and `everyone` if it notified all. */
  readonly pinged: readonly string[];
  readonly createdAt: number;
  /** When it last changed, whatever `editedAt` tells the bot. */
  changedAt: number;
  editedAt: number | null;
  dismissed: boolean;
  deleted: boolean;
}

export type MessageChange = 'created' | 'edited' | 'deleted' | 'dismissed';
