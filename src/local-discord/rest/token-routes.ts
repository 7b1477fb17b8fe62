// What an interaction's token opens: all that works in a place without the bot.
import { MessageFlags } from 'discord.js';
import { mostFollowUps } from '../installs.js';
import type { Interactions } from '../interactions.js';
import { messageBody } from '../message-schema.js';
import { APPLICATION, type Message } from '../model.js';
import { messageJson } from '../payloads.js';
import { invalidForm, parseForm, refusal } from '../refusals.js';
import type { Call, Routes } from './rest-server.js';
import type { Parts } from './parts.js';

const WEBHOOK = '/webhooks/{webhook_id}/{webhook_token}';

export function tokenRoutes({ interactions, messages, limits }: Parts): Routes {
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
