import { ApplicationIntegrationType, ChannelType, InteractionContextType } from 'discord-api-types/v10';
import { PermissionFlagsBits, type APIInteraction } from 'discord.js';
import { conversationId } from '../../lib/club-ids.js';
import type { Lack } from '../../tables/record.js';
import type { ChannelAccess } from '../gateway/channel-access.js';
import { isVoice, takesThreads } from '../rest/channels.js';

export type Permission = keyof typeof PermissionFlagsBits;

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

type Channel = NonNullable<APIInteraction['channel']>;

/**
 * Where figures are kept: a server or a conversation. One interaction finds out what the bot and the member can do
 * in that channel of it.
 */
export interface Club {
  /** Records and exports call it `guildId`. */
  readonly id: string;
  /** The language that Discord has for it, if any. */
  readonly locale: string | null;
  /** False in a conversation, and where only the commands were installed. Interactions' tokens are then all that works. */
  readonly hasBot: boolean;
  /** Whether the bot can post here by itself, without an interaction's token. */
  readonly botMayPost: boolean;
  readonly botMayAttach: boolean;
  /** Null if the bot can make a thread here. */
  readonly whyNoThread: 'no-threads-here' | 'no-thread' | 'no-bot' | null;
  readonly whyNoPrivateThread: 'chat' | 'no-bot' | 'no-threads-here' | 'no-thread' | null;
  /** It is the member's conversation with the bot, where nobody else can ever come. */
  readonly isAlone: boolean;
  /** Null if the member's answers can be public. Otherwise Discord shows each new message to them alone. */
  readonly whyUnseen: Lack | null;
  readonly member: { readonly roleIds: readonly string[]; may(permission: Permission): boolean };
}

export function clubOf(raw: APIInteraction & { channel: Channel }, access: ChannelAccess): Club {
  const { guild_locale: locale = null, member, channel, app_permissions } = raw;
  const id = raw.guild_id ?? conversationId(channel.id);
  const hasBot = access.hasBot(id);
  const granted = BigInt((hasBot && app_permissions) || 0);
  const botMay = (...needed: Permission[]): boolean => needed.every((it) => allows(granted, it));
  const mayMakeThreads = botMay('ViewChannel', 'CreatePublicThreads', 'SendMessagesInThreads');
  const whyNoPrivateThread = (): Club['whyNoPrivateThread'] => {
    if (!hasBot) return raw.guild_id ? 'no-bot' : 'chat';
    if (channel.type !== ChannelType.GuildText) return 'no-threads-here';
    return botMay('ViewChannel', 'CreatePrivateThreads', 'SendMessagesInThreads') ? null : 'no-thread';
  };
  const lack = hasBot ? 'no-thread' : 'no-bot';
  return {
    id,
    locale,
    hasBot,
    botMayPost: botMay('ViewChannel', toPostIn(channel)) && (!isVoice(channel.type) || botMay('Connect')),
    botMayAttach: botMay('AttachFiles'),
    whyNoThread: takesThreads(channel.type) ? (mayMakeThreads ? null : lack) : 'no-threads-here',
    whyNoPrivateThread: whyNoPrivateThread(),
    isAlone: raw.context === InteractionContextType.BotDM,
    whyUnseen: hasBot ? null : whyUnseen(raw),
    member: { roleIds: member?.roles ?? [], may: (permission) => allows(member?.permissions, permission) },
  };
}

function whyUnseen(raw: APIInteraction & { channel: Channel }): Lack | null {
  const { member, channel, authorizing_integration_owners: installs } = raw;
  if (!member || ApplicationIntegrationType.GuildInstall in installs) return null;
  if (!allows(member.permissions, toPostIn(channel))) return 'cannot-post';
  return allows(member.permissions, 'UseExternalApps') ? null : 'external-apps';
}

function toPostIn(channel: Channel): Permission {
  return parentOf(channel) ? 'SendMessagesInThreads' : 'SendMessages';
}

/** Of a thread, the channel that it belongs to; else null. */
export function parentOf(channel: Channel): string | null {
  return (THREADS.includes(channel.type) && 'parent_id' in channel && channel.parent_id) || null;
}

export function allows(bits: string | bigint | undefined, permission: Permission): boolean {
  return (BigInt(bits ?? 0) & (PermissionFlagsBits[permission] | PermissionFlagsBits.Administrator)) !== 0n;
}
