// The two ways to add the application: to a server, and to a member's own account.
import {
  ApplicationIntegrationType as Install,
  InteractionContextType as Context,
  type APIApplication,
} from 'discord.js';
import type { Command } from '../interactions/app.js';

/** The switch in the developer portal. While it is off, Discord refuses commands for such an install. */
export function allowsUserInstall(application: APIApplication): boolean {
  return Install.UserInstall in (application.integration_types_config ?? {});
}

/** The part of a command's definition that says where Discord offers it. */
export function placesFor(
  { needs }: Command,
  userInstall: boolean,
): { integration_types: Install[]; contexts: Context[] } {
  const travels = userInstall && needs !== 'bot';
  return {
    integration_types: travels ? [Install.GuildInstall, Install.UserInstall] : [Install.GuildInstall],
    contexts: travels && !needs ? [Context.Guild, Context.BotDM, Context.PrivateChannel] : [Context.Guild],
  };
}
