import type { Cancel, Clock } from '../../src/lib/clock.js';

interface Timer {
  at: number;
  run: () => void;
}

/** A clock that moves only when told to. */
export class ManualClock implements Clock {
  private timers: Timer[] = [];

  constructor(private time = Date.UTC(2026, 5, 10, 12)) {}

  now(): number {
    return this.time;
  }

  after(ms: number, run: () => void): Cancel {
    const timer = { at: this.time + Math.max(0, Math.ceil(ms)), run };
    const later = this.timers.findIndex((other) => other.at > timer.at);
    this.timers.splice(later < 0 ? this.timers.length : later, 0, timer);
    return () => {
      const index = this.timers.indexOf(timer);
      if (index >= 0) this.timers.splice(index, 1);
    };
  }

  get pendingTimers(): number {
    return this.timers.length;
  }

  get untilNextTimer(): number {
    return (this.timers[0]?.at ?? Infinity) - this.time;
  }

  /** Runs the earliest timer due by `until` and returns true, or moves to `until` and returns false. */
  step(until: number): boolean {
    const next = this.timers[0];
    if (!next || next.at > until) {
      this.time = Math.max(this.time, until);
      return false;
    }
    this.timers.shift();
    this.time = Math.max(this.time, next.at);
    next.run();
    return true;
  }

  /** As a machine that sleeps: the time passes, and no timer runs meanwhile. */
  jump(ms: number): void {
    this.time += ms;
  }

  advance(ms: number): void {
    const until = this.time + ms;
    while (this.step(until));
  }
}
