import type { Cancel, Clock } from './clock.js';

/** Sleeps that end with their owner: once it has closed them, none ever settles. */
export class Sleeps {
  closed = false;
  private readonly cancels = new Set<Cancel>();

  constructor(private readonly clock: Clock) {}

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => {
      if (this.closed) return;
      const cancel = this.clock.after(ms, () => {
        this.cancels.delete(cancel);
        resolve();
      });
      this.cancels.add(cancel);
    });
  }

  close(): void {
    this.closed = true;
    for (const cancel of this.cancels) cancel();
  }
}

/** What the promise gives, or null if that takes longer than `ms`. */
export function within<T>(clock: Clock, ms: number, promise: Promise<T>): Promise<T | null> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => resolve(null));
    void promise.then(resolve, reject).finally(cancel);
  });
}

export function sleep(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve));
}
