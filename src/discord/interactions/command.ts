import type { RESTPostAPIChatInputApplicationCommandsJSONBody } from 'discord.js';
import type { Logger } from 'pino';
import type { DailyNews } from '../../honours/deps.js';
import type { Honours } from '../../honours/honours.js';
import type { Clock } from '../../lib/clock.js';
import type { Random } from '../../lib/random.js';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Store } from '../../store/store.js';
import type { Table } from '../../tables/table.js';
import type { Tables } from '../../tables/tables.js';
import type { Tournaments } from '../../tournaments/tournaments.js';
import type { Reader, ShownGame } from '../../views/game-views.js';
import type { HostLinks } from '../../views/help/topics.js';
import type { Channels } from '../rest/channels.js';
import type { Displays } from '../display/displays.js';
import type { Interaction } from './interaction.js';
import type { Readers } from './readers.js';
import type { TablesHere } from './tables-here.js';
import type { Taps } from './taps.js';

/** What a handler can reach. */
export interface App {
  readonly tables: Omit<Tables, 'find' | 'inChannel' | 'seatedAt' | 'open'>;
  /** The way to the tables of the interaction's channel. */
  readonly here: TablesHere;
  /** Whoever made the interaction. */
  readonly reader: Reader;
  readonly taps: Taps;
  readonly readers: Readers;
  readonly store: Store;
  readonly displays: Displays;
  /** The threads that think and draw. */
  readonly thinker: Supervisor;
  readonly painter: Supervisor;
  readonly random: Random;
  readonly channels: Channels;
  readonly tournaments: Tournaments;
  readonly honours: Honours;
  readonly links: HostLinks;
  readonly clock: Clock;
  readonly log: Logger;
}

/**
 * Answers an interaction, once. `args` are the parts of a `custom_id` after the handler's name; like
 * `interaction.values`, they may be stale or made up. If a handler throws, the router answers for it.
 */
export type Handler = (interaction: Interaction, app: App, args: readonly string[]) => void | Promise<void>;

/** Handlers for buttons and menus, by the first part of their `custom_id`. Names are global. */
export type Presses = Readonly<Record<string, Handler>>;

export interface Command {
  define(offer: Pick<Reader, 't' | 'games'>): RESTPostAPIChatInputApplicationCommandsJSONBody;
  readonly run: Handler;
  readonly presses?: Presses;
}

/** All that a game's folder exports. */
export interface GameModule<Options extends object = object, State extends object = object, T = Table>
  extends ShownGame<Options, State, T>, DailyNews {
  /** Its own buttons, besides those that every table has. */
  readonly presses?: Presses;
  /** Answers /daily, if it has a deal of the day. */
  readonly daily?: Handler;
  /** Its own lines in a member's /gems. */
  profile?(guildId: string, userId: string, app: App): string[];
}
