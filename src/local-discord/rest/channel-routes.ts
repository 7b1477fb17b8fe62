// Messages and threads, as the bot.
import { ChannelType, MessageFlags, PermissionFlagsBits as Permission } from 'discord.js';
import { z } from 'zod';
import { HOUR, MINUTE } from '../../lib/clock.js';
import { publicThreadIn } from '../directory.js';
import { messageBody } from '../message-schema.js';
import {
  allows,
  APPLICATION,
  botPermissionsIn,
  isHiddenFrom,
  neededToPost,
  neededToSee,
  type Channel,
  type Message,
} from '../model.js';
import { channelJson, joinNoticeJson, messageJson } from '../payloads.js';
import { invalidForm, parseForm, refusal } from '../refusals.js';
import { created, type Call, type Routes } from './rest-server.js';
import type { Parts } from './parts.js';

const NONCE_LIFE = 3 * MINUTE;

const threadName = z.string().trim().min(1).max(100);
const threadChange = z.object({ name: threadName.optional(), archived: z.boolean().nullish() });
const threadBody = z.object({
  name: threadName,
  // Left out, it would make a private thread unasked.
  type: z.literal([ChannelType.PublicThread, ChannelType.AnnouncementThread, ChannelType.PrivateThread]),
  invitable: z.boolean().nullish(),
  auto_archive_duration: z.literal([60, 1440, 4320, 10080]).nullish(),
});

export function channelRoutes({ directory, messages, limits }: Parts): Routes {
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
    need(channel, neededToPost(channel));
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
    if (isPrivate) directory.addToThread(thread, APPLICATION.id);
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
