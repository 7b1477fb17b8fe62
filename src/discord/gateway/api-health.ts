import { RequestMethod, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { MINUTE, SECOND, type Cancel, type Clock } from '../../lib/clock.js';
import type { Api } from '../rest/api.js';
import type { Link } from './outages.js';

/** An answer proves for this long that requests work. A failure raises a doubt if none follows it as soon. */
const FRESH = 5 * SECOND;
const ASK_AGAIN_AFTER = 10 * SECOND;
/** A quiet bot can't know when requests began to fail. It grants this much. */
const LONGEST_UNNOTICED = 5 * MINUTE;

interface Deps {
  /** The local one. */
  readonly clock: Clock;
  readonly api: Api;
  readonly link: Link;
  readonly log: Logger;
}

/** What is known about whether Discord answers requests. While it doesn't, presses arrive and come to nothing. */
export class ApiHealth {
  private answeredAt = -Infinity;
  private asking: Promise<void> | null = null;
  private cancelDoubt: Cancel | null = null;
  private closed = false;

  constructor(private readonly deps: Deps) {}

  get upSince(): number {
    return this.deps.link.upSince;
  }

  /** Discord has answered a request, if only to refuse it. */
  answered(): void {
    this.answeredAt = this.deps.clock.now();
    this.cancelDoubt?.();
    this.cancelDoubt = null;
    if (this.upSince < Infinity) return;
    this.deps.log.info('Discord answers requests again');
    this.deps.link.mend();
  }

  /** A request got a 5xx, or no answer. */
  unanswered(): void {
    if (this.closed) return;
    this.cancelDoubt ??= this.deps.clock.after(this.upSince < Infinity ? FRESH : ASK_AGAIN_AFTER, () => {
      this.cancelDoubt = null;
      void this.check();
    });
  }

  /** Resolves when `upSince` is up to date. */
  async check(): Promise<void> {
    if (this.deps.clock.now() - this.answeredAt < FRESH) return;
    await (this.asking ??= this.ask().finally(() => (this.asking = null)));
  }

  close(): void {
    this.closed = true;
    this.cancelDoubt?.();
  }

  private async ask(): Promise<void> {
    const { api, clock, link, log } = this.deps;
    const { answeredAt } = this;
    await api.asBot({ method: RequestMethod.Get, path: Routes.currentApplication() });
    if (this.closed || this.answeredAt !== answeredAt) return;
    if (this.upSince < Infinity) log.warn('Discord answers no requests; games wait until it does');
    link.fail(Math.min(clock.now() - answeredAt, LONGEST_UNNOTICED));
    this.unanswered();
  }
}
