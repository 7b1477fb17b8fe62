import { DAY, MINUTE, type Clock } from '../../lib/clock.js';

/** Of a channel's 30 token requests a minute, those after this many are kept for what a player is waiting on. */
const SPARE_PER_MINUTE = 10;

/** Which routes are closed, for all tables. No header announces the limits that matter most, so 429s teach them. */
export class RouteLimits {
  private readonly opensAt = new Map<string, number>();
  /** By channel, while edits are scarce: when its last few token requests left. */
  private readonly spent = new Map<string, number[]>();
  private scarceUntil = -Infinity;
  private sweptAt = -Infinity;

  constructor(private readonly clock: Clock) {}

  /** Whether edits by token have been seen to count toward a channel's follow-ups. */
  get editsAreScarce(): boolean {
    return this.clock.now() < this.scarceUntil;
  }

  learnEditsAreScarce(): void {
    this.scarceUntil = this.clock.now() + DAY;
  }

  /** How long the route of that name stays closed; 0 if it is open. */
  waitFor(route: string): number {
    const opensAt = this.opensAt.get(route);
    return opensAt === undefined ? 0 : Math.max(0, opensAt - this.clock.now());
  }

  close(route: string, wait: number): void {
    this.sweep();
    this.opensAt.set(route, this.clock.now() + wait);
  }

  /** A post or an edit by token is leaving for that channel. */
  spend(channelId: string): void {
    if (!this.editsAreScarce) return;
    this.sweep();
    const times = this.spent.get(channelId) ?? [];
    this.spent.set(channelId, [...times.slice(1 - SPARE_PER_MINUTE), this.clock.now()]);
  }

  /** How long a token request that nobody is waiting on should hold back. */
  waitToSpare(channelId: string): number {
    const oldest = this.spent.get(channelId)?.at(-SPARE_PER_MINUTE) ?? -Infinity;
    return Math.max(0, oldest + MINUTE - this.clock.now());
  }

  private sweep(): void {
    const now = this.clock.now();
    if (now - this.sweptAt < MINUTE) return;
    this.sweptAt = now;
    for (const [route, time] of this.opensAt) if (time <= now) this.opensAt.delete(route);
    for (const [id, times] of this.spent) if (times.every((it) => now - it >= MINUTE)) this.spent.delete(id);
  }
}
