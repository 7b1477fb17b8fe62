// The application is added to a server, or to a member's own account. What Discord allows depends on which.
import {
  ApplicationIntegrationType as Install,
  InteractionContextType as Context,
  PermissionFlagsBits as Permission,
} from 'discord.js';
import type { Command } from './commands.js';
import {
  allows,
  botPermissionsIn,
  everyonePermissionsIn,
  neededToPost,
  permissionsIn,
  type Channel,
  type Guild,
  type Member,
  type Message,
} from './model.js';

const MOST_FOLLOW_UPS = 5;
const IN_CONVERSATION = Permission.AttachFiles | Permission.EmbedLinks | Permission.MentionEveryone;
const FOR_ANSWERS = IN_CONVERSATION | Permission.UseExternalEmojis;

/** Who has added the application. */
interface Owners {
  readonly guilds: ReadonlyMap<string, Guild>;
  readonly installers: ReadonlySet<string>;
}

/** The installs that an interaction comes through. It needs one, and may have both. */
export interface Installs {
  readonly byServer: boolean;
  /** Whose own install. */
  readonly installerId: string | undefined;
}

export function installsOfCommand(owners: Owners, member: Member, command: Command): Installs {
  const isHere = command.contexts?.includes(contextOf(member.guild)) ?? true;
  const isFor = (install: Install): boolean => isHere && !!command.integration_types?.includes(install);
  return stillHeld(owners, member, {
    byServer: isFor(Install.GuildInstall),
    installerId: isFor(Install.UserInstall) ? member.id : undefined,
  });
}

/** Whoever presses, it is the install that brought the message that counts. */
export function installsOfPress(owners: Owners, member: Member, { installerId }: Message): Installs {
  return stillHeld(owners, member, { byServer: true, installerId });
}

/** Those of them that haven't been removed. */
export function stillHeld(owners: Owners, member: Member, { byServer, installerId }: Installs): Installs {
  return {
    byServer: byServer && isReachedByServer(owners, member),
    installerId: installerId && owners.installers.has(installerId) ? installerId : undefined,
  };
}

export function isInstalled({ byServer, installerId }: Installs): boolean {
  return byServer || installerId !== undefined;
}

/** A server's install also reaches its members' conversations with the bot. */
function isReachedByServer({ guilds }: Owners, { id, guild }: Member): boolean {
  if (guild.conversation !== 'bot') return guild.hasCommands;
  return [...guilds.values()].some(({ hasBot, members }) => hasBot && members.has(id));
}

export function contextOf({ conversation }: Guild): Context {
  if (!conversation) return Context.Guild;
  return conversation === 'bot' ? Context.BotDM : Context.PrivateChannel;
}

/** For each interaction. Edits aren't counted. */
export function mostFollowUps({ byServer }: Installs): number {
  return byServer ? Infinity : MOST_FOLLOW_UPS;
}

/** Whether each new message that answers this member is private, whatever the bot asks for. */
export function answersPrivately(member: Member, channel: Channel): boolean {
  if (channel.guild.hasCommands || channel.guild.conversation) return false;
  const needed = neededToPost(channel) | Permission.UseExternalApps;
  return member.answersPrivately ?? !allows(permissionsIn(member, channel), needed);
}

export function appPermissionsIn(channel: Channel): bigint {
  const { hasBot, conversation } = channel.guild;
  if (hasBot) return botPermissionsIn(channel);
  if (!conversation) return everyonePermissionsIn(channel) & FOR_ANSWERS;
  return conversation === 'bot' ? FOR_ANSWERS : IN_CONVERSATION;
}
