import { SlashCommandBuilder } from '@discordjs/builders';
import { ApplicationIntegrationType, InteractionContextType } from 'discord.js';
import type { Command, Handler } from '../src/discord/interactions/app.js';

/** Starts the definition of a command that is installed and used in servers only. */
export function serverCommand(name: string, description: string): SlashCommandBuilder {
  return new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    .setContexts(InteractionContextType.Guild)
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall);
}

/** A command for everybody, without options. */
export function plainCommand(
  name: 'daily' | 'forget-me' | 'games' | 'help' | 'play' | 'preferences' | 'puzzle' | 'replay',
  run: Handler,
): Command {
  return { define: ({ t }) => serverCommand(name, t(`command.${name}`)).toJSON(), run };
}
