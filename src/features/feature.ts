import type { Command, GameModule, Presses, ServerListener, Services } from '../discord/interactions/app.js';
import type { Lines } from '../discord/interactions/lines.js';
import type { MemberListener } from '../discord/interactions/member-listener.js';
import type { Period } from '../store/outages.js';
import type { StoredFeature } from '../store/stored-feature.js';

/** All that a feature's folder gives the rest of the bot. */
export interface Feature extends StoredFeature {
  /** Slash commands that have no file in commands/. */
  readonly commands?: readonly Command[];
  readonly presses?: Presses;
  readonly lines?: Lines;
  /** Makes what it keeps while a bot runs. Its handlers reach that through `app.running`. */
  start?(services: Services): Running & object;
}

export interface Running extends MemberListener, ServerListener {
  /** These clubs can be heard for the first time. */
  wake?(ownsGuild: (guildId: string) => boolean): void;
  /**
   * Something that a club's figures go by has changed: a game ended, a setting, a sanction, a season, an erasure.
   * It may be told inside a transaction, so it only asks for work to be done.
   */
  changed?(guildId: string): void;

  /** An outage of these clubs is over. */
  outageOver?(wasHit: (guildId: string) => boolean, outage: Period): void;
  close?(): void;
}

/** What a bot is made of. */
export interface Modules {
  readonly games: readonly GameModule[];
  readonly features: readonly Feature[];
}
