import {
  ChannelType,
  Locale,
  MessageFlags,
  PermissionFlagsBits as Permission,
  type APIGatewayBotInfo,
} from 'discord.js';
import { z } from 'zod';
import { HOUR, MINUTE } from '../../lib/clock.js';
import { inLocale, type Commands } from '../commands.js';
import { publicThreadIn, type Directory } from '../directory.js';
import type { ApplicationEmoji } from '../emoji.js';
import { mostFollowUps } from '../installs.js';
import type { Interactions } from '../interactions.js';
import { messageBody } from '../message-schema.js';
import type { Messages } from '../messages.js';
import {
  allows,
  APPLICATION,
  botPermissionsIn,
  isHiddenFrom,
  neededToSee,
  type Channel,
  type Guild,
  type Message,
} from '../model.js';
import { applicationJson, BOT_USER, channelJson, joinNoticeJson, messageJson } from '../payloads.js';
import { invalidForm, parseForm, refusal } from '../refusals.js';
import type { RateLimits } from './rate-limits.js';
import type { Call, Handler, Routes } from './rest-server.js';
import { roleRoutes } from './role-routes.js';

const NONCE_LIFE = 3 * MINUTE;
const APP = '/applications/{application_id}';
const WEBHOOK = '/webhooks/{webhook_id}/{webhook_token}';

const threadName = z.string().trim().min(1).max(100);
const threadChange = z.object({ name: threadName.optional(), archived: z.boolean().nullish() });
const threadBody = z.object({
  name: threadName,
  // Discord's default is a private thread, which nobody else would see.
  type: z.literal([ChannelType.PublicThread, ChannelType.AnnouncementThread, ChannelType.PrivateThread]),
  invitable: z.boolean().nullish(),
  auto_archive_duration: z.literal([60, 1440, 4320, 10080]).nullish(),
});

interface Parts {
  directory: Directory;
  messages: Messages;
  interactions: Interactions;
  commands: Commands;
  emoji: ApplicationEmoji;
  limits: RateLimits;
  gatewayInfo: () => APIGatewayBotInfo;
}

export function routes(parts: Parts): Routes {
  const roles = roleRoutes(parts.directory, parts.limits);
  return { ...applicationRoutes(parts), ...tokenRoutes(parts), ...channelRoutes(parts), ...roles };
}

function applicationRoutes({ directory, commands, emoji, gatewayInfo }: Parts): Routes {
  const joined = (): Guild[] => [...directory.guilds.values()].filter(({ hasBot }) => hasBot);

  function own(handle: Handler): Handler {
    return (call) => {
      if (call.param('application_id') !== APPLICATION.id) throw refusal('otherApplication');
      const answer = handle(call);
      if (call.method !== 'GET') directory.emit('directory');
      return answer;
    };
  }

  return {
    'GET /gateway': () => ({ url: gatewayInfo().url }),
    'GET /gateway/bot': gatewayInfo,
    'GET /applications/@me': () => applicationJson(joined().length, directory.userInstall),
    'GET /users/@me': () => ({ ...BOT_USER, mfa_enabled: directory.ownerHasTwoFactor }),
    'GET /users/@me/guilds': ({ query }) =>
      joined()
        .filter(({ id }) => BigInt(id) > BigInt(query.get('after') ?? 0))
        .sort((one, other) => Number(BigInt(one.id) - BigInt(other.id)))
        .slice(0, Number(query.get('limit') ?? 200))
        .map(({ id, name }) => ({ id, name })),
    [`GET ${APP}/guilds/{guild_id}/commands`]: own(({ param }) => {
      if (!directory.guilds.get(param('guild_id'))?.hasBot) throw refusal('missingAccess');
      return commands.list(param('guild_id'));
    }),
    [`GET ${APP}/commands`]: own(({ query }) =>
      query.get('with_localizations') === 'true'
        ? commands.list()
        : inLocale(commands.list(), Locale.EnglishUS),
    ),
    [`PUT ${APP}/commands`]: own(({ body }) =>
      commands.overwrite(body, { userInstall: directory.userInstall }),
    ),
    [`GET ${APP}/emojis`]: own(() => emoji.list()),
    [`POST ${APP}/emojis`]: own((call) => created(call, emoji.create(call.body))),
    [`DELETE ${APP}/emojis/{emoji_id}`]: own(({ param }) => void emoji.delete(param('emoji_id'))),
  };
}

function created(call: Call, json: object): object {
  call.status = 201;
  return json;
}

function tokenRoutes({ interactions, messages, limits }: Parts): Routes {
  function callback({ param, query, body, files }: Call): object | undefined {
    const response = interactions.answer(param('interaction_id'), param('interaction_token'), body, files);
    return query.get('with_response') === 'true' ? response() : undefined;
  }

  function grantOf({ param, headers }: Call): ReturnType<Interactions['grantFor']> {
    if (param('webhook_id') !== APPLICATION.id) throw refusal('unknownWebhook');
    const grant = interactions.grantFor(param('webhook_token'));
    limits.bucket('token', grant.id, headers);
    return grant;
  }

  function messageOf(call: Call): Message {
    const { original, followUps } = grantOf(call);
    const id = call.route.endsWith('@original') ? original.id : call.param('message_id');
    const message = id === original.id ? original : followUps.find((each) => each.id === id);
    if (!message || message.deleted) throw refusal('unknownMessage');
    return message;
  }

  function followUp(call: Call): object {
    const { original, followUps, channel, member, installs } = grantOf(call);
    if (call.query.has('thread_id')) throw invalidForm(['thread_id'], 'Not supported for a follow-up');
    limits.hidden('channelFollowUps', channel.id);
    const body = parseForm(messageBody, call.body);
    if (original.flags & MessageFlags.Loading && !original.deleted) {
      messages.edit(original, body, call.files);
      return messageJson(original);
    }
    if (followUps.length >= mostFollowUps(installs)) throw refusal('tooManyFollowUps');
    const message = messages.post(channel, body, call.files, { member, command: null, installs, original });
    followUps.push(message);
    return messageJson(message);
  }

  function edit(call: Call): object {
    const message = messageOf(call);
    if (limits.tokenEditsCountAsFollowUps) limits.hidden('channelFollowUps', message.channel.id);
    messages.edit(message, parseForm(messageBody, call.body), call.files);
    return messageJson(message);
  }

  const messageRoutes = (id: string): Routes => ({
    [`GET ${WEBHOOK}/messages/${id}`]: (call) => messageJson(messageOf(call)),
    [`PATCH ${WEBHOOK}/messages/${id}`]: edit,
    [`DELETE ${WEBHOOK}/messages/${id}`]: (call) => void messages.delete(messageOf(call)),
  });
  return {
    'POST /interactions/{interaction_id}/{interaction_token}/callback': callback,
    [`POST ${WEBHOOK}`]: followUp,
    ...messageRoutes('@original'),
    ...messageRoutes('{message_id}'),
  };
}

function channelRoutes({ directory, messages, limits }: Parts): Routes {
  const byNonce = new Map<string, Message>();

  function channelOf({ param }: Call): Channel {
    const channel = directory.channels.get(param('channel_id'));
    if (!channel) throw refusal('unknownChannel');
    if (!channel.guild.hasBot || !allows(botPermissionsIn(channel), neededToSee(channel)))
      throw refusal('missingAccess');
    if (channel.type === ChannelType.PrivateThread && !channel.thread?.memberIds.has(APPLICATION.id))
      throw refusal('missingAccess');
    return channel;
  }

  function need(channel: Channel, permission: bigint): void {
    if (!allows(botPermissionsIn(channel), permission)) throw refusal('missingPermissions');
  }

  function messageOf(call: Call, limit: 'channelEdits' | 'channelDeletes'): Message {
    const channel = channelOf(call);
    limits.bucket(limit, channel.id, call.headers);
    const message = messages.find(channel, call.param('message_id'));
    if (!message || message.onlyFor) throw refusal('unknownMessage');
    return message;
  }

  /** The oldest messages that came `after`, the newest first. */
  function history(call: Call): object {
    const channel = channelOf(call);
    if (!allows(botPermissionsIn(channel), Permission.ReadMessageHistory)) return [];
    const after = BigInt(call.query.get('after') ?? 0);
    return [
      ...(channel === channel.guild.systemChannel ? [joinNoticeJson(channel)] : []),
      ...messages.visibleTo(null, channel).flatMap((it) => (BigInt(it.id) > after ? messageJson(it) : [])),
    ]
      .slice(0, Number(call.query.get('limit') ?? 50))
      .reverse();
  }

  function post(call: Call): object {
    const channel = channelOf(call);
    limits.bucket('channelPosts', channel.id, call.headers);
    need(channel, channel.thread ? Permission.SendMessagesInThreads : Permission.SendMessages);
    if (call.files.length) need(channel, Permission.AttachFiles);
    const body = parseForm(messageBody, call.body);
    if ((body.flags ?? 0) & MessageFlags.Ephemeral)
      throw invalidForm(['flags'], 'Only an answer to an interaction can be ephemeral');

    for (const [nonce, { createdAt }] of byNonce) {
      if (directory.clock.now() - createdAt < NONCE_LIFE) break;
      byNonce.delete(nonce);
    }
    const nonce = String(body.nonce ?? '');
    const earlier = body.enforce_nonce ? byNonce.get(nonce) : undefined;
    const message = earlier ?? messages.post(channel, body, call.files, null);
    if (nonce) byNonce.set(nonce, message);
    return { ...messageJson(message), nonce: body.nonce };
  }

  function edit(call: Call): object {
    const message = messageOf(call, 'channelEdits');
    if (message.author) throw refusal('otherAuthor');
    if (call.files.length) need(message.channel, Permission.AttachFiles);
    if (directory.clock.now() - message.createdAt > HOUR) limits.oldMessageEdit(message.channel.id);
    messages.edit(message, parseForm(messageBody, call.body), call.files);
    return messageJson(message);
  }

  function remove(call: Call): undefined {
    const message = messageOf(call, 'channelDeletes');
    const { thread } = message.channel;
    if (message.author) need(message.channel, Permission.ManageMessages);
    if (thread?.locked && thread.archived) throw refusal('threadArchived');
    messages.delete(message);
  }

  function startThread(call: Call): object {
    const parent = channelOf(call);
    if (![ChannelType.GuildText, ChannelType.GuildAnnouncement].includes(parent.type))
      throw refusal('wrongChannelType');
    const { name, type, invitable, auto_archive_duration } = parseForm(threadBody, call.body);
    const isPrivate = type === ChannelType.PrivateThread;
    need(parent, isPrivate ? Permission.CreatePrivateThreads : Permission.CreatePublicThreads);
    if (isPrivate ? parent.type !== ChannelType.GuildText : type !== publicThreadIn(parent))
      throw refusal('wrongChannelType');
    const thread = directory.addThread(parent, name, undefined, type);
    if (isPrivate) thread.thread?.memberIds.add(APPLICATION.id);
    directory.updateThread(thread, {
      archivesAfter: auto_archive_duration ?? 4320,
      invitable: isPrivate ? (invitable ?? true) : undefined,
    });
    return created(call, channelJson(thread));
  }

  function changeThread(call: Call): object {
    const channel = channelOf(call);
    if (!channel.thread) throw refusal('wrongChannelType');
    const { name = channel.name, archived } = parseForm(threadChange, call.body);
    if (channel.thread.locked) throw refusal('threadLocked');
    if (channel.thread.archived && archived !== false) throw refusal('threadArchived');
    Object.assign(channel, { name });
    directory.updateThread(channel, { archived: archived ?? false });
    return channelJson(channel);
  }

  function addToThread(call: Call): undefined {
    const channel = channelOf(call);
    if (!channel.thread) throw refusal('wrongChannelType');
    need(channel, Permission.SendMessagesInThreads);
    if (channel.thread.archived) throw refusal('threadArchived');
    const member = channel.guild.members.get(call.param('user_id'));
    if (!member) throw refusal('unknownMember');
    if (isHiddenFrom(member, channel.thread.parent)) throw refusal('missingAccess');
    directory.addToThread(channel, member.id);
  }

  return {
    'GET /channels/{channel_id}': (call) => channelJson(channelOf(call)),
    'GET /channels/{channel_id}/messages': history,
    'POST /channels/{channel_id}/messages': post,
    'PATCH /channels/{channel_id}/messages/{message_id}': edit,
    'DELETE /channels/{channel_id}/messages/{message_id}': remove,
    'PATCH /channels/{channel_id}': changeThread,
    'POST /channels/{channel_id}/threads': startThread,
    'PUT /channels/{channel_id}/thread-members/{user_id}': addToThread,
  };
}
