import { setTimeout as sleep } from 'node:timers/promises';

const POLL = 10;

/** Counts what has begun and not ended, so that the bot can finish it before it exits. */
export class Work {
  private count = 0;

  get inFlight(): number {
    return this.count;
  }

  /** Call the result, once, at the end. */
  begin(): () => void {
    this.count++;
    return () => void this.count--;
  }

  track<T>(promise: Promise<T>): Promise<T> {
    return promise.finally(this.begin());
  }

  /** Waits until nothing is in flight, for about `limit` ms at most. Sockets run on real time, so this does too. */
  async finish(limit: number): Promise<void> {
    const until = performance.now() + limit;
    while (this.count > 0 && performance.now() < until) await sleep(POLL);
  }
}
