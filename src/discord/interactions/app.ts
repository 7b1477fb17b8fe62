import type {
  RESTPostAPIChatInputApplicationCommandsJSONBody,
  RESTPostAPIContextMenuApplicationCommandsJSONBody,
} from 'discord.js';
import type { Logger } from 'pino';
import type { Clock } from '../../lib/clock.js';
import type { Random } from '../../lib/random.js';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Work } from '../../lib/work.js';
import type { Store } from '../../store/store.js';
import type { PrivateRounds } from '../../tables/private-rounds.js';
import type { Reach } from '../../tables/reach.js';
import type { ChannelOrClub } from '../../tables/table-store.js';
import type { Table } from '../../tables/table.js';
import type { Tables } from '../../tables/tables.js';
import type { Offer, Reader, ShownGame } from '../../views/game-views.js';
import type { Displays } from '../display/displays.js';
import type { Arrival } from '../gateway/arrival.js';
import type { ChannelAccess } from '../gateway/channel-access.js';
import type { Outages } from '../gateway/outages.js';
import type { Channels } from '../rest/channels.js';
import type { Roles } from '../rest/roles.js';
import type { Interaction } from './interaction.js';
import type { Lines } from './lines.js';
import type { Names } from './names.js';
import type { Readers } from './readers.js';
import type { Sight } from './sight.js';
import type { TablesHere } from './tables-here.js';
import type { Taps } from './taps.js';

/** The host's own web pages. */
export interface HostLinks {
  readonly privacy?: string;
  readonly support?: string;
}

/** The parts of a running bot. */
export interface Services extends Reach {
  readonly games: readonly ShownGame[];
  /** What the features add to the shared screens. */
  readonly lines: readonly Lines[];
  readonly store: Store;
  readonly tables: Tables;
  readonly rounds: PrivateRounds;
  readonly displays: Displays;
  readonly readers: Readers;
  readonly names: Names;
  readonly channels: Channels;
  readonly access: ChannelAccess;
  readonly outages: Outages;
  readonly roles: Roles;
  /** They think and draw away from the main thread. */
  readonly thinker: Supervisor;
  readonly painter: Supervisor;
  readonly links: HostLinks;
  /** False if other processes, with databases of their own, serve some of the clubs. */
  readonly servesAll: boolean;
  /** The link that adds the bot to a member's own account; null while the application doesn't allow that. */
  installUrl(): string | null;
  readonly random: Random;
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
  /** Resolves once all of a club's presses so far have arrived, or the connection is known to be down. */
  caughtUp(guildId: string): Promise<void>;
}

/** What a handler can reach. */
export interface App extends Omit<Services, 'tables'> {
  readonly tables: Omit<Tables, 'find' | 'inChannel' | 'open' | 'join' | 'accept'>;
  /** The way to the tables of the interaction's channel. */
  readonly here: TablesHere;
  /** Whoever made the interaction. */
  readonly reader: Reader;
  /** Its club's, so that a handler can write screens with the app. */
  readonly hasBot: boolean;
  /** What they may be told of other channels. */
  readonly sight: Sight;
  readonly taps: Taps;
  /** What a feature's `start` returned, by its class. */
  running<State>(type: new (...args: never[]) => State): State;
}

/**
 * Answers an interaction, once. `args` are the parts of a `custom_id` after the handler's name; like
 * `interaction.values`, they may be stale or made up. If a handler throws, the router answers for it, and if it
 * waits for anything, the router acknowledges the interaction first.
 */
export type Handler = (interaction: Interaction, app: App, args: readonly string[]) => void | Promise<void>;

/** Handlers for buttons and menus, by the first part of their `custom_id`. Names are global. */
export type Presses = Readonly<Record<string, Handler>>;

/** At most 25 values for a half-typed option. Anybody may ask, and what is then sent need not be one of them. */
export type Suggester = (typed: string, now: number) => { name: string; value: string }[];

export interface Command {
  /** Unset, a member's own install brings it everywhere. With `bot`, only a server's install does. */
  readonly needs?: 'server' | 'bot';
  define(
    offer: Offer,
  ): RESTPostAPIChatInputApplicationCommandsJSONBody | RESTPostAPIContextMenuApplicationCommandsJSONBody;
  readonly run: Handler;
  /** For its options that have autocomplete, by name. */
  readonly suggest?: Readonly<Record<string, Suggester>>;
}

/** All that a game's folder exports. */
export interface GameModule<
  Options extends object = object,
  State extends object = object,
  T = Table,
> extends ShownGame<Options, State, T> {
  /** Its own buttons, besides those that every table has. */
  readonly presses?: Presses;
}

export interface ServerListener {
  /** Discord has described a club, which may have just added the bot. */
  arrived?(arrival: Arrival): void;
  /** A channel or a thread is deleted or locked, or the bot was removed from a club. */
  lost?(place: ChannelOrClub): void;
  /** The channels and threads that it must hear of as `lost`, although Discord sent no event. */
  channelsInUse?(guildId: string): string[];
  /** Says which of a club's channels, threads aside, are deleted: as it happens, and at each new session. */
  channelsDeleted?(guildId: string, isDeleted: (channelId: string) => boolean): void;
  /** Likewise for its roles. */
  rolesDeleted?(guildId: string, isDeleted: (roleId: string) => boolean): void;
}
