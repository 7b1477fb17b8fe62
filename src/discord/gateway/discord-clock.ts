import type { Cancel, Clock } from '../../lib/clock.js';

/** The estimate sinks this fast (100 µs a second), so that it follows a host's clock that runs fast. */
const DRIFT = 1e-4;

/**
 * Discord's time, learnt from the timestamps in its ids. Nothing arrives before it was stamped, so the quickest
 * delivery seen gives the best estimate, and a slow one changes nothing.
 */
export class DiscordClock implements Clock {
  private offset: number | null = null;
  private learntAt = 0;

  constructor(readonly local: Clock) {}

  now(): number {
    return this.fromLocal(this.local.now());
  }

  after(ms: number, run: () => void): Cancel {
    return this.local.after(ms, run);
  }

  fromLocal(time: number): number {
    return Math.round(time + (this.offset ?? 0));
  }

  /** Something that Discord stamped has just arrived. */
  arrived(stamp: number): void {
    const now = this.local.now();
    const sunk = this.offset === null ? -Infinity : this.offset - Math.abs(now - this.learntAt) * DRIFT;
    this.offset = Math.max(sunk, stamp - now);
    this.learntAt = now;
  }

  /** Discord stamped a request that left at this local time. That also catches an estimate that is too far ahead. */
  answered(stamp: number, sentAtLocal: number): void {
    if (this.offset !== null && this.offset > stamp - sentAtLocal) this.offset = null;
    this.arrived(stamp);
  }
}
