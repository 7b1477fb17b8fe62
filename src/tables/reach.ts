import { MINUTE, type Cancel, type Clock } from '../lib/clock.js';

/** Nothing runs out until the bot could be reached for this long after an outage. */
export const LAST_CHANCE = MINUTE;

/** Time that people were given, as it would run if nothing failed. */
export interface Span {
  readonly since: number;
  readonly deadline: number;
}

/**
 * What is known of whether a club can reach the bot. It can't while the bot is stopped or asleep, while its shard is
 * down or its server unavailable, or while Discord answers no requests.
 */
export interface Reach {
  /** Since when it could without a gap; Infinity while it can't. */
  reachableSince(guildId: string): number;
  /** Calls back, perhaps at once, when the presses made up to `until` have provably arrived, or the gateway is down. */
  whenHeard(guildId: string, until: number, then: () => void): Cancel;
  /** The deadline with the outages so far given back. */
  fairDeadline(guildId: string, span: Span): number;
  /**
   * Calls back, never at once, when the fair deadline has passed and Discord has shown that it works both ways.
   * `moved` is told when an outage has changed that deadline.
   */
  whenDue(guildId: string, span: Span, then: () => void, moved?: () => void): Cancel;
}

/** Tells whether a span has run out. */
export type IsOver = (span: Span) => boolean;

/** For time that only a press asks about, which is proof enough that presses arrive. */
export function overIn(guildId: string, { fairDeadline, clock }: Reach & { readonly clock: Clock }): IsOver {
  return (span) => clock.now() >= fairDeadline(guildId, span);
}
