import { SlashCommandBuilder } from '@discordjs/builders';
import type { Command, Handler } from '../src/discord/interactions/app.js';

export function slashCommand(name: string, description: string): SlashCommandBuilder {
  return new SlashCommandBuilder().setName(name).setDescription(description);
}

/** A command for everybody, without options. */
export function plainCommand(
  name: 'daily' | 'forget-me' | 'games' | 'help' | 'play' | 'preferences' | 'puzzle' | 'replay',
  run: Handler,
): Command {
  return { define: ({ t }) => slashCommand(name, t(`command.${name}`)).toJSON(), run };
}
