import { ChannelType } from 'discord-api-types/v10';
import { PermissionFlagsBits, type APIInteraction } from 'discord.js';
import { takesThreads } from '../rest/channels.js';

export type Permission = keyof typeof PermissionFlagsBits;

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** Where figures are kept, as one interaction finds it: what the bot and the member can do in that channel of it. */
export interface Club {
  /** Records and exports call it `guildId`. */
  readonly id: string;
  /** The language that Discord has for it, if any. */
  readonly locale: string | null;
  /** Whether the bot can post here by itself, without an interaction's token. */
  readonly botMayPost: boolean;
  readonly botMayAttach: boolean;
  /** Null if the bot can make a thread here. */
  readonly whyNoThread: 'no-threads-here' | 'no-thread' | null;
  readonly member: { readonly roleIds: readonly string[]; may(permission: Permission): boolean };
}

/** Null where the bot keeps no figures. */
export function clubOf(raw: APIInteraction): Club | null {
  const { guild_id: id, guild_locale: locale = null, member, channel, app_permissions } = raw;
  if (!id || !member || !channel) return null;
  const granted = BigInt(app_permissions ?? 0);
  const botMay = (...needed: Permission[]): boolean => needed.every((it) => allows(granted, it));
  const mayMakeThreads = botMay('ViewChannel', 'CreatePublicThreads', 'SendMessagesInThreads');
  return {
    id,
    locale,
    botMayPost: botMay('ViewChannel', parentOf(channel) ? 'SendMessagesInThreads' : 'SendMessages'),
    botMayAttach: botMay('AttachFiles'),
    whyNoThread: takesThreads(channel.type) ? (mayMakeThreads ? null : 'no-thread') : 'no-threads-here',
    member: { roleIds: member.roles, may: (permission) => allows(member.permissions, permission) },
  };
}

/** Of a thread, the channel that it belongs to; else null. */
export function parentOf(channel: NonNullable<APIInteraction['channel']>): string | null {
  return (THREADS.includes(channel.type) && 'parent_id' in channel && channel.parent_id) || null;
}

export function allows(bits: string | bigint | undefined, permission: Permission): boolean {
  return (BigInt(bits ?? 0) & (PermissionFlagsBits[permission] | PermissionFlagsBits.Administrator)) !== 0n;
}
