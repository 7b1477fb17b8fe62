import { SlashCommandBuilder } from '@discordjs/builders';
import {
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import type { Logger } from 'pino';
import type { Clock } from '../clock.js';
import type { Store } from '../store/store.js';
import type { Tables } from '../tables/tables.js';
import type { CardEmoji } from '../views/cards.js';
import type { Interaction } from './interaction.js';
import type { Presenter } from './presenter.js';

/** What a handler can reach. */
export interface App {
  readonly tables: Tables;
  readonly store: Store;
  readonly presenter: Presenter;
  readonly emoji: CardEmoji;
  readonly clock: Clock;
  readonly log: Logger;
}

/**
 * Answers an interaction, once. `args` are the parts of a `custom_id` after the handler's name; like
 * `interaction.values`, they may be stale or made up. If a handler throws, the router answers for it.
 */
export type Handler = (interaction: Interaction, app: App, args: readonly string[]) => void | Promise<void>;

export interface Command {
  readonly definition: RESTPostAPIChatInputApplicationCommandsJSONBody;
  readonly run: Handler;
  /** Handlers for buttons and menus, by the first part of their `custom_id`. Names are global. */
  readonly presses?: Readonly<Record<string, Handler>>;
}

/** Starts the definition of a command that is installed and used in servers only. */
export function serverCommand(name: string, description: string): SlashCommandBuilder {
  return new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    .setContexts(InteractionContextType.Guild)
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall);
}
