import { SECOND, type Clock } from '../../lib/clock.js';

/** Requests a second as the bot. Discord allows 50, and the commands and card faces need some. */
const LIMIT = 45;

/**
 * Keeps the bot's own requests under Discord's global limit. Discord counts a request when it arrives, which may
 * be at any time until its answer, so here it counts from its start until a second after that.
 */
export class GlobalLimit {
  private inFlight = 0;
  private readonly endedAt: number[] = [];

  constructor(private readonly clock: Clock) {}

  get load(): number {
    const since = this.clock.now() - SECOND;
    while ((this.endedAt[0] ?? Infinity) <= since) this.endedAt.shift();
    return this.inFlight + this.endedAt.length;
  }

  /** How long the next request must wait; 0 if it may go. */
  get wait(): number {
    const now = this.clock.now();
    return this.load < LIMIT ? 0 : (this.endedAt[0] ?? now) + SECOND - now;
  }

  count<T>(request: Promise<T>): Promise<T> {
    this.inFlight++;
    return request.finally(() => {
      this.inFlight--;
      this.endedAt.push(this.clock.now());
    });
  }
}
