// The JSON that Discord sends for each thing in the model.
import { ApplicationIntegrationType as Install, MessageType, OverwriteType } from 'discord.js';
import { appPermissionsIn, contextOf, type Installs } from './installs.js';
import {
  APPLICATION,
  botPermissionsIn,
  LONG_AGO,
  MEMBER_PERMISSIONS,
  permissionsIn,
  type Channel,
  type Guild,
  type Member,
  type Message,
  type Role,
} from './model.js';
import { snowflakeAt } from './snowflakes.js';

function timestamp(time: number): string {
  return new Date(time).toISOString().replace('Z', '000+00:00');
}

export const BOT_USER = {
  id: APPLICATION.id,
  username: APPLICATION.name,
  global_name: null,
  discriminator: '0001',
  avatar: null,
  bot: true,
};

export function applicationJson(guildCount: number, userInstall: boolean): object {
  return {
    ...APPLICATION,
    icon: null,
    description: '',
    bot: BOT_USER,
    bot_public: true,
    bot_require_code_grant: false,
    interactions_endpoint_url: null,
    flags: 0,
    approximate_guild_count: guildCount,
    integration_types_config: userInstall ? { 0: {}, 1: {} } : { 0: {} },
  };
}

function userJson({ id, username, name }: Member): object {
  if (id === BOT_USER.id) return BOT_USER;
  return { id, username, global_name: name, discriminator: '0', avatar: null };
}

/** Without `user`, as in `resolved`. */
function memberJson(member: Member, channel: Channel): object {
  return Object.assign(membershipJson(member), { permissions: String(permissionsIn(member, channel)) });
}

/** Outside an interaction Discord doesn't work out a member's permissions. */
export function guildMemberJson(member: Member): object {
  return { user: userJson(member), ...membershipJson(member) };
}

function membershipJson({ nick, roles }: Member): object {
  return {
    nick,
    roles: [...roles].map(({ id }) => id),
    joined_at: timestamp(LONG_AGO),
    avatar: null,
    flags: 0,
  };
}

export function roleJson({ id, name, position, permissions, managed }: Role, guild: Guild): object {
  const own = id === APPLICATION.id;
  return {
    id,
    name,
    position,
    permissions: String(own ? guild.botPermissions : permissions),
    managed,
    tags: own ? { bot_id: id } : undefined,
    color: 0,
    colors: { primary_color: 0, secondary_color: null, tertiary_color: null },
    hoist: false,
    mentionable: false,
    flags: 0,
  };
}

export function rolesJson(guild: Guild): object {
  return [...guild.roles.values()].map((role) => roleJson(role, guild));
}

/** What the REST API says of a guild. The gateway says more. */
export function guildSummaryJson(guild: Guild): object {
  return {
    id: guild.id,
    name: guild.name,
    icon: null,
    owner_id: guild.owner?.id ?? guild.id,
    preferred_locale: guild.locale,
    system_channel_id: guild.systemChannel?.id ?? null,
    mfa_level: Number(guild.requiresTwoFactor),
    features: [],
    emojis: [],
    stickers: [],
    roles: rolesJson(guild),
  };
}

export function channelJson(channel: Channel): object {
  const { id, type, guild, name, thread } = channel;
  if (guild.conversation) return conversationJson(channel);
  const common = {
    id,
    type,
    guild_id: guild.id,
    name,
    flags: 0,
    parent_id: thread?.parent.id ?? null,
    last_message_id: channel.lastMessageId,
  };
  if (!thread)
    return Object.assign(common, {
      position: channel.position ?? 0,
      permission_overwrites: overwritesJson(channel),
      nsfw: channel.nsfw ?? false,
    });
  const { archived, locked, invitable, archivesAfter = 1440 } = thread;
  return Object.assign(common, {
    owner_id: APPLICATION.id,
    thread_metadata: {
      archived,
      locked,
      invitable,
      auto_archive_duration: archivesAfter,
      archive_timestamp: timestamp(LONG_AGO),
    },
  });
}

/** Discord may not say who else is in a conversation, so here it never does. */
function conversationJson({ id, type, name, guild, lastMessageId }: Channel): object {
  const common = { id, type, flags: 0, last_message_id: lastMessageId };
  const [first] = guild.members.values();
  if (guild.conversation === 'group') return Object.assign(common, { name, icon: null, owner_id: first?.id });
  return guild.conversation === 'bot' && first
    ? Object.assign(common, { recipients: [userJson(first)] })
    : common;
}

/** What the bot may do in a channel is assigned directly, and shows as an overwrite of its own where it needs one. */
function overwritesJson(channel: Channel): object[] {
  const { overwrites, guild } = channel;
  const allow = botPermissionsIn(channel);
  const isPlain = !overwrites && allow === (guild.botPermissions | MEMBER_PERMISSIONS);
  const own = { [BOT_USER.id]: { allow, deny: (guild.botPermissions | MEMBER_PERMISSIONS) & ~allow } };
  return Object.entries({ ...overwrites, ...(!isPlain && own) }).map(([id, { allow = 0n, deny = 0n }]) => ({
    id,
    type: guild.roles.has(id) && id !== BOT_USER.id ? OverwriteType.Role : OverwriteType.Member,
    allow: String(allow),
    deny: String(deny),
  }));
}

export function guildJson(guild: Guild): object {
  const channels = [...guild.channels.values()];
  return {
    ...guildSummaryJson(guild),
    unavailable: false,
    joined_at: timestamp(guild.joinedAt),
    member_count: guild.members.size + 1,
    members: [guildMemberJson(guild.bot)],
    channels: channels.filter(({ thread }) => !thread).map(channelJson),
    threads: channels.filter(({ thread }) => thread && !thread.archived).map(channelJson),
  };
}

/** Discord's own line in the system channel, which bears the bot's name. Only the bot is shown it. */
export function joinNoticeJson(channel: Channel): object {
  const id = snowflakeAt(channel.guild.joinedAt, 1);
  return { id, type: MessageType.UserJoin, channel_id: channel.id, author: BOT_USER, content: '' };
}

export function messageJson(message: Message): object {
  return {
    id: message.id,
    type: message.command ? MessageType.ChatInputCommand : message.repliesTo ? MessageType.Reply : 0,
    message_reference: message.repliesTo
      ? { type: 0, message_id: message.repliesTo.id, channel_id: message.channel.id }
      : undefined,
    channel_id: message.channel.id,
    author: message.author ? userJson(message.author) : BOT_USER,
    content: message.content,
    components: message.components,
    flags: message.flags,
    timestamp: timestamp(message.createdAt),
    edited_timestamp: message.editedAt === null ? null : timestamp(message.editedAt),
    attachments: message.attachments.map(({ id, filename, contentType, data }) => ({
      id,
      filename,
      content_type: contentType,
      size: data.length,
    })),
    embeds: [],
    mentions: [],
    mention_roles: [],
    mention_everyone: message.pinged.includes('everyone'),
    pinned: false,
    tts: false,
  };
}

/** The fields of an interaction that say where it was made, by whom, and through which install. */
export function placeJson(member: Member, channel: Channel, { byServer, installerId }: Installs): object {
  const { guild } = channel;
  const common = {
    channel_id: channel.id,
    context: contextOf(guild),
    authorizing_integration_owners: {
      [Install.GuildInstall]: byServer ? (guild.conversation ? '0' : guild.id) : undefined,
      [Install.UserInstall]: installerId,
    },
    app_permissions: String(appPermissionsIn(channel)),
  };
  if (guild.conversation)
    return Object.assign(common, { channel: channelJson(channel), user: userJson(member) });
  return Object.assign(common, {
    guild_id: guild.id,
    guild: { id: guild.id, locale: guild.locale, features: [] },
    guild_locale: guild.locale,
    channel: Object.assign(channelJson(channel), { permissions: String(permissionsIn(member, channel)) }),
    member: Object.assign(memberJson(member, channel), { user: userJson(member) }),
  });
}

/** The `resolved` field of an interaction that names people, channels or roles. */
export function resolvedJson(named: readonly (Member | Channel | Role)[], channel: Channel): object {
  const { guild } = channel;
  const members = named.filter((it) => 'username' in it);
  const channels = named.filter((it) => 'type' in it);
  const roles = named.filter((it) => 'managed' in it);
  const present = members.filter(
    (it) => !guild.conversation && (it === guild.bot ? guild.hasBot : guild.members.has(it.id)),
  );
  return {
    users: byId(members, userJson),
    members: byId(present, (member) => memberJson(member, channel)),
    channels: byId(channels, (it) => ({ ...channelJson(it), app_permissions: String(appPermissionsIn(it)) })),
    roles: byId(roles, (role) => roleJson(role, guild)),
  };
}

function byId<T extends { id: string }>(items: readonly T[], json: (item: T) => object): object | undefined {
  return items.length ? Object.fromEntries(items.map((item) => [item.id, json(item)])) : undefined;
}
