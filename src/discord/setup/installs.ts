// The two ways to add the application: to a server, and to a member's own account.
import {
  ApplicationIntegrationType as Install,
  InteractionContextType as Context,
  type APIApplication,
  type APIApplicationCommand,
} from 'discord.js';
import type { Command } from '../interactions/app.js';

/** The switch in the developer portal. Undefined where Discord doesn't say. */
export function isUserInstallOn(application: APIApplication | undefined): boolean | undefined {
  const installs = application?.integration_types_config;
  return installs ? Install.UserInstall in installs : undefined;
}

/**
 * Whether the commands should be for members' own installs too. Discord refuses such commands while the switch is
 * off. If that isn't known, they stay as they are registered.
 */
export function offersUserInstall(
  application: APIApplication | undefined,
  registered: readonly APIApplicationCommand[],
): boolean {
  return (
    isUserInstallOn(application) ??
    registered.some((it) => it.integration_types?.includes(Install.UserInstall))
  );
}

/** The link that adds the application to a member's own account, if it allows that. */
export function installUrlOf(application: APIApplication): string | null {
  if (!isUserInstallOn(application)) return null;
  return `https://discord.com/oauth2/authorize?client_id=${application.id}&integration_type=${Install.UserInstall}&scope=applications.commands`;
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
