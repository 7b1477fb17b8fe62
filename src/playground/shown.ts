// What one member's app is told about the local Discord.
import { Locale, MessageFlags, PermissionFlagsBits as Permission } from 'discord.js';
import { languageName, Languages } from '../language/languages.js';
import { labelOf } from '../local-discord/commands.js';
import { answersPrivately } from '../local-discord/installs.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import {
  allows,
  APPLICATION,
  isPrivateFrom,
  permissionsOf,
  rolesOf,
  usersOf,
  type Guild,
  type Member,
  type Message,
} from '../local-discord/model.js';
import type { Directory, Persona, ShownMessage, ShownPlace } from './protocol.js';

const languages = new Languages();
const LOCALES = Object.values(Locale)
  .filter((code) => languages.codeFor(code))
  .map((code) => ({ code, name: languageName(code) }));

export function showPlace({ id, name, conversation, hasBot }: Guild): ShownPlace {
  return { id, name, isServer: !conversation, hasBot };
}

export function personasOf(discord: LocalDiscord, guild: Guild): Persona[] {
  return [...guild.members.values()].map((member) => ({
    id: member.id,
    name: member.nick ?? member.name,
    locale: member.locale,
    hasInstall: discord.installers.has(member.id),
    managesServer: allows(permissionsOf(member), Permission.ManageGuild),
    isModerator: allows(permissionsOf(member), Permission.ModerateMembers),
    roleIds: [...member.roles].map(({ id }) => id),
  }));
}

export function directoryFor(
  discord: LocalDiscord,
  member: Member,
  places: readonly Guild[] = [member.guild],
): Directory {
  const channels = [...member.guild.channels.values()].filter((it) => !isPrivateFrom(member, it));
  return {
    bot: APPLICATION,
    places: places.map(showPlace),
    personas: personasOf(discord, member.guild),
    users: Array.from(usersOf(member.guild).values(), ({ id, name }) => ({ id, name })),
    channels: channels.map((channel) => ({
      id: channel.id,
      name: channel.name,
      type: channel.type,
      parentId: channel.thread?.parent.id ?? null,
      answersPrivately: answersPrivately(member, channel),
    })),
    roles: rolesOf(member.guild)
      .sort((a, b) => b.position - a.position)
      .map(({ id, name }) => ({ id, name })),
    locales: LOCALES,
    userCommands: discord
      .userCommandsFor(member)
      .map((it) => ({ name: it.name, label: labelOf(it, member.locale) })),
    commands: discord
      .commandsFor(member)
      .map(({ name, description, options }) => ({ name, description, options })),
  };
}

export function messagesOf(discord: LocalDiscord, member: Member): Message[] {
  return [...member.guild.channels.values()].flatMap((channel) => discord.visibleTo(member, channel));
}

export function showMessage(message: Message, member: Member): ShownMessage {
  const { id, command, createdAt, content, components, attachments, pinged } = message;
  return {
    id,
    channelId: message.channel.id,
    authorId: message.author?.id ?? null,
    command: command && { name: command.name, userId: command.member.id },
    repliesTo: message.repliesTo?.id ?? null,
    createdAt,
    ephemeral: message.onlyFor !== null,
    loading: (message.flags & MessageFlags.Loading) !== 0,
    pingsMe: pinged.includes(member.id) || pinged.includes('everyone'),
    content,
    components,
    files: Object.fromEntries(
      attachments.map((file) => [
        `attachment://${file.filename}`,
        `/attachments/${member.guild.id}/${member.id}/${file.id}`,
      ]),
    ),
  };
}
