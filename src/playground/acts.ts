// Checks what a page asks for, and does it on the local Discord as that member.
import { Locale, PermissionFlagsBits as Permission } from 'discord.js';
import { z } from 'zod';
import type { Interaction } from '../local-discord/interaction.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import { allows, permissionsOf, type Member } from '../local-discord/model.js';
import { MAX_CHAT_LENGTH } from './protocol.js';
import { messagesOf } from './shown.js';

const MAX_NAME_LENGTH = 32;

const id = z.string().max(20);
const key = z.string().max(100);
const typed = z.string().trim().min(1).max(MAX_CHAT_LENGTH);

const act = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('chat'), channelId: id, text: typed }),
  z.object({ kind: z.literal('command'), channelId: id, line: typed }),
  z.object({ kind: z.literal('user-command'), channelId: id, name: key, userId: id }),
  z.object({ kind: z.literal('press'), messageId: id, customId: key }),
  z.object({ kind: z.literal('choose'), messageId: id, customId: key, values: z.array(key).max(25) }),
  z.object({ kind: z.literal(['dismiss', 'delete']), messageId: id }),
  z.object({ kind: z.literal('locale'), locale: key }),
  z.object({ kind: z.literal('rename'), name: z.string() }),
  z.object({ kind: z.literal('install') }),
  z.object({ kind: z.literal('add-bot') }),
]);
export const pageRequest = z.union([
  z.object({ serial: z.int(), act }),
  z.object({ channelId: id, typing: z.string().max(MAX_CHAT_LENGTH) }),
]);
export type Act = z.infer<typeof act>;

/** Resolves with a sentence for the person if it didn't work, and else with null. */
export async function perform(discord: LocalDiscord, member: Member, act: Act): Promise<string | null> {
  if (act.kind === 'rename') {
    const name = act.name.replace(/\p{Cs}/gu, '').trim();
    if (!name || [...name].length > MAX_NAME_LENGTH) return `A name has 1 to ${MAX_NAME_LENGTH} characters.`;
    discord.renameMember(member, name);
    return null;
  }

  if (act.kind === 'locale') {
    const locale = Object.values(Locale).find((it: string) => it === act.locale);
    if (!locale) return 'Discord has no such language.';
    discord.changeLocale(member, locale);
    return null;
  }

  if (act.kind === 'install') {
    discord.install(member);
    return null;
  }

  if (act.kind === 'add-bot') {
    const { guild } = member;
    if (guild.conversation) return 'A bot can only be added to a server.';
    if (guild.hasBot) return `${guild.name} has the bot.`;
    if (!allows(permissionsOf(member), Permission.ManageGuild)) return 'Adding a bot needs Manage Server.';
    discord.addBot(guild);
    return null;
  }

  if ('channelId' in act) {
    const channel = member.guild.channels.get(act.channelId);
    if (!channel) return 'The channel was deleted.';
    if (act.kind === 'command') return problemOf(discord.run(member, channel, act.line));
    if (act.kind === 'user-command') {
      const target = member.guild.members.get(act.userId);
      return target ? problemOf(discord.runOn(member, channel, act.name, target)) : 'They are not here.';
    }
    if (channel.thread?.locked) return 'The thread is locked.';
    discord.chat(member, channel, act.text);
    return null;
  }

  const message = messagesOf(discord, member).find(({ id }) => id === act.messageId);
  if (!message) return 'The message is gone.';
  switch (act.kind) {
    case 'press':
      return problemOf(discord.press(member, message, act.customId));
    case 'choose':
      return problemOf(discord.choose(member, message, act.values, { customId: act.customId }));
    case 'dismiss':
      if (!message.onlyFor) return 'Only a private message can be dismissed.';
      discord.dismiss(message);
      return null;
    case 'delete':
      if (message.onlyFor) return 'A private message can only be dismissed.';
      if (message.author !== member && !allows(permissionsOf(member), Permission.ManageMessages))
        return "Deleting somebody else's message needs Manage Messages.";
      discord.deleteMessage(message);
      return null;
  }
}

async function problemOf(interaction: Interaction): Promise<string | null> {
  const outcome = await interaction.done;
  return outcome.state === 'answered' ? null : outcome.reason;
}
