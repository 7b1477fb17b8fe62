import type { Logger } from 'pino';
import type { Language } from '../language/language.js';
import type { Clock } from '../lib/clock.js';
import type { Holding } from '../standings/honours.js';
import type { Store } from '../store/store.js';
import type { Message } from '../views/components.js';
import type { Reader } from '../views/game-views.js';
import type { RoleSurvey } from './role-rules.js';

export interface DailyNews {
  /** How a server did at the game's deal of the day on which `time` falls; null if nobody played it. */
  dailyNews?(guildId: string, time: number, store: Store, t: Language): Message | null;
}

/** `absent`: they are not in the server. A number is how long Discord asks the bot to wait. */
export type RoleOutcome = 'done' | 'absent' | 'failed' | number;

export interface HonourDeps {
  readonly store: Store;
  readonly games: readonly DailyNews[];
  readonly channels: { post(channelId: string, message: Message, name: string): Promise<string | null> };
  readonly roles: {
    /** Null if Discord didn't say. */
    survey(guildId: string): Promise<RoleSurvey | null>;
    set(guildId: string, holding: Holding, held: boolean): Promise<RoleOutcome>;
  };
  readonly clock: Clock;
  readonly log: Logger;
  /** For what a whole server reads. */
  readerOf(guildId: string): Reader;
}
