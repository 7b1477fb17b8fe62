import { ChannelType, Locale, MessageFlags, PermissionFlagsBits as Permission } from 'discord.js';
import { z } from 'zod';
import { HOUR, MINUTE, type Clock } from '../../lib/clock.js';
import { inLocale, type Commands } from '../commands.js';
import { publicThreadIn, type Directory } from '../directory.js';
import type { ApplicationEmoji } from '../emoji.js';
import type { Interactions } from '../interactions.js';
import { messageBody } from '../message-schema.js';
import type { Messages } from '../messages.js';
import { allows, APPLICATION, botPermissionsIn, type Channel, type Guild, type Message } from '../model.js';
import { applicationJson, channelJson, messageJson } from '../payloads.js';
import type { RateLimits } from './rate-limits.js';
import { invalidForm, parseForm, refusal } from '../refusals.js';
import type { Call, Route } from './rest-server.js';
import { roleRoutes } from './role-routes.js';

const NONCE_LIFE = 3 * MINUTE;

const threadChange = z.object({
  name: z.string().trim().min(1).max(100).optional(),
  archived: z.boolean().nullish(),
});
const threadBody = z.object({
  name: z.string().trim().min(1).max(100),
  // Discord's default is a private thread, which nobody else would see.
  type: z.literal([ChannelType.PublicThread, ChannelType.AnnouncementThread]),
  auto_archive_duration: z.literal([60, 1440, 4320, 10080]).nullish(),
});

export interface Parts {
  clock: Clock;
  directory: Directory;
  messages: Messages;
  interactions: Interactions;
  commands: Commands;
  emoji: ApplicationEmoji;
  limits: RateLimits;
  gatewayInfo: () => { url: string; shards: number };
  onChange: () => void;
}

/** Paths are spelt as in Discord's OpenAPI file. A handler that returns nothing answers 204. */
export function routes(parts: Parts): Route[] {
  return [...applicationRoutes(parts), ...tokenRoutes(parts), ...channelRoutes(parts), ...roleRoutes(parts)];
}

function applicationRoutes({ directory, commands, emoji, gatewayInfo, onChange }: Parts): Route[] {
  const own = (method: string, path: string, handle: Route['handle'], status?: number): Route => ({
    method,
    path: `/applications/{application_id}/${path}`,
    status,
    handle(call) {
      if (call.param('application_id') !== APPLICATION.id) throw refusal('otherApplication');
      const answer = handle(call);
      if (method !== 'GET') onChange();
      return answer;
    },
  });
  const joined = (): Guild[] => [...directory.guilds.values()].filter(({ hasBot }) => hasBot);
  const session_start_limit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 16 };
  return [
    { method: 'GET', path: '/gateway/bot', handle: () => ({ ...gatewayInfo(), session_start_limit }) },
    {
      method: 'GET',
      path: '/applications/@me',
      handle: () => applicationJson(joined().length),
    },
    {
      method: 'GET',
      path: '/users/@me/guilds',
      handle: ({ query }) =>
        joined()
          .filter(({ id }) => BigInt(id) > BigInt(query.get('after') ?? 0))
          .sort((one, other) => Number(BigInt(one.id) - BigInt(other.id)))
          .slice(0, Number(query.get('limit') ?? 200))
          .map(({ id, name }) => ({ id, name })),
    },
    own('GET', 'guilds/{guild_id}/commands', ({ param }) => {
      if (!directory.guilds.get(param('guild_id'))?.hasBot) throw refusal('missingAccess');
      return commands.list(param('guild_id'));
    }),
    own('GET', 'commands', ({ query }) =>
      query.get('with_localizations') === 'true'
        ? commands.list()
        : inLocale(commands.list(), Locale.EnglishUS),
    ),
    own('PUT', 'commands', ({ body }) => {
      commands.overwrite(body);
      return commands.list();
    }),
    own('GET', 'emojis', () => emoji.list()),
    own('POST', 'emojis', ({ body }) => emoji.create(body), 201),
    own('DELETE', 'emojis/{emoji_id}', ({ param }) => void emoji.delete(param('emoji_id'))),
  ];
}

function tokenRoutes({ interactions, messages, limits }: Parts): Route[] {
  const webhook = '/webhooks/{webhook_id}/{webhook_token}';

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
    const { original, followUps, channel, member } = grantOf(call);
    if (call.query.has('thread_id')) throw invalidForm(['thread_id'], 'Not supported for a follow-up');
    limits.hidden('channelFollowUps', channel.id);
    const body = parseForm(messageBody, call.body);
    if (original.flags & MessageFlags.Loading && !original.deleted) {
      messages.edit(original, body, call.files);
      return messageJson(original);
    }
    const message = messages.post(channel, body, call.files, { member, command: null, original });
    followUps.push(message);
    return messageJson(message);
  }

  function edit(call: Call): object {
    const message = messageOf(call);
    if (limits.tokenEditsCountAsFollowUps) limits.hidden('channelFollowUps', message.channel.id);
    messages.edit(message, parseForm(messageBody, call.body), call.files);
    return messageJson(message);
  }

  const all: Route[] = [
    {
      method: 'POST',
      path: '/interactions/{interaction_id}/{interaction_token}/callback',
      onArrival: ({ param }) => interactions.noteAttempt(param('interaction_id')),
      handle({ param, query, body, files }) {
        const response = interactions.answer(
          param('interaction_id'),
          param('interaction_token'),
          body,
          files,
        );
        return query.get('with_response') === 'true' ? response() : undefined;
      },
    },
    { method: 'POST', path: webhook, handle: followUp },
    ...[`${webhook}/messages/@original`, `${webhook}/messages/{message_id}`].flatMap((path): Route[] => [
      { method: 'GET', path, handle: (call) => messageJson(messageOf(call)) },
      { method: 'PATCH', path, handle: edit },
      { method: 'DELETE', path, handle: (call) => void messages.delete(messageOf(call)) },
    ]),
  ];
  return all.map((route) => ({ ...route, byToken: true }));
}

function channelRoutes({ clock, directory, messages, limits }: Parts): Route[] {
  const byNonce = new Map<string, Message>();

  function channelOf({ param }: Call): Channel {
    const channel = directory.channels.get(param('channel_id'));
    if (!channel) throw refusal('unknownChannel');
    if (!channel.guild.hasBot || !allows(botPermissionsIn(channel), Permission.ViewChannel))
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

  function post(call: Call): object {
    const channel = channelOf(call);
    limits.bucket('channelPosts', channel.id, call.headers);
    need(channel, channel.thread ? Permission.SendMessagesInThreads : Permission.SendMessages);
    if (call.files.length) need(channel, Permission.AttachFiles);
    const body = parseForm(messageBody, call.body);
    if ((body.flags ?? 0) & MessageFlags.Ephemeral)
      throw invalidForm(['flags'], 'Only an answer to an interaction can be ephemeral');

    for (const [nonce, { createdAt }] of byNonce) {
      if (clock.now() - createdAt < NONCE_LIFE) break;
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
    if (clock.now() - message.createdAt > HOUR) limits.oldMessageEdit(message.channel.id);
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
    need(parent, Permission.CreatePublicThreads);
    const { name, type } = parseForm(threadBody, call.body);
    if (type !== publicThreadIn(parent)) throw refusal('wrongChannelType');
    return channelJson(directory.addChannel(parent.guild, name, { parent }));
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
    if (!channel.guild.members.has(call.param('user_id'))) throw refusal('unknownMember');
    channel.thread.memberIds.add(call.param('user_id'));
  }

  return [
    { method: 'GET', path: '/channels/{channel_id}', handle: (call) => channelJson(channelOf(call)) },
    { method: 'POST', path: '/channels/{channel_id}/messages', handle: post },
    { method: 'PATCH', path: '/channels/{channel_id}/messages/{message_id}', handle: edit },
    { method: 'DELETE', path: '/channels/{channel_id}/messages/{message_id}', handle: remove },
    { method: 'PATCH', path: '/channels/{channel_id}', handle: changeThread },
    { method: 'POST', path: '/channels/{channel_id}/threads', handle: startThread, status: 201 },
    { method: 'PUT', path: '/channels/{channel_id}/thread-members/{user_id}', handle: addToThread },
  ];
}
