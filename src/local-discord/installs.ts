// What a member's own install allows, in a place that lacks the application's commands.
import {
  ApplicationIntegrationType as Install,
  InteractionContextType as Context,
  PermissionFlagsBits as Permission,
} from 'discord.js';
import type { Command } from './commands.js';
import { allows, permissionsIn, type Channel, type Guild, type Member } from './model.js';

/** For each interaction. Edits aren't counted. */
export const MOST_FOLLOW_UPS = 5;

export function contextOf({ conversation }: Guild): Context {
  if (!conversation) return Context.Guild;
  return conversation === 'bot' ? Context.BotDM : Context.PrivateChannel;
}

/** Whether a member finds the command in that place, by its install or by their own. */
export function isOffered(command: Command, guild: Guild, hasOwnInstall: boolean): boolean {
  const { contexts, integration_types: installs } = command;
  if (contexts && !contexts.includes(contextOf(guild))) return false;
  if (guild.hasCommands && installs?.includes(Install.GuildInstall)) return true;
  return hasOwnInstall && !!installs?.includes(Install.UserInstall);
}

/** Where this is false, Discord makes each new message private. */
export function mayAnswerInPublic(member: Member, channel: Channel): boolean {
  const toPost = channel.thread ? Permission.SendMessagesInThreads : Permission.SendMessages;
  return allows(permissionsIn(member, channel), toPost | Permission.UseExternalApps);
}
