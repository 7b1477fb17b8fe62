import type { Logger } from 'pino';
import type { Clock } from '../lib/clock.js';
import type { Random } from '../lib/random.js';
import type { Supervisor } from '../lib/supervisor.js';
import type { Store } from '../store/store.js';
import type { Tables } from '../tables/tables.js';
import type { Message } from '../views/components.js';
import type { Reader, ShownGame } from '../views/game-views.js';

export interface TournamentDeps {
  readonly store: Store;
  readonly tables: Tables;
  readonly games: readonly ShownGame[];
  /** What the bot does as itself. Null and false mean that Discord didn't take it. */
  readonly channels: {
    post(channelId: string, message: Message, name: string): Promise<string | null>;
    edit(channelId: string, messageId: string, message: Message): Promise<boolean>;
    createThread(parent: { id: string; type: number }, name: string): Promise<string | null>;
    addToThread(threadId: string, userId: string): Promise<void>;
  };
  readonly painter: Supervisor;
  readonly clock: Clock;
  readonly random: Random;
  readonly log: Logger;
  /** For what a whole server reads, or for a ping of these members. */
  readerOf(guildId: string, pinged?: readonly string[]): Reader;
  /** Since when a server's presses have been arriving without a gap; Infinity while they aren't. */
  hearingSince(guildId: string): number;
  /** Resolves once all presses made so far have arrived, or the connection is known to be down. */
  caughtUp(guildId: string): Promise<void>;
  ended(guildId: string): void;
}
