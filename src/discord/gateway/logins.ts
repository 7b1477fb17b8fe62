import type { APIGatewayBotInfo, APIGatewaySessionStartLimit } from 'discord.js';
import type { Logger } from 'pino';
import { backoff, DAY, MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import type { Login, StoredLogins } from '../../store/logins.js';

/** After a shard's logins that were refused in a row. */
const WAIT = { first: 5 * SECOND, longest: 5 * MINUTE };
/** These are never used, since other processes may be logging in at the same moment. */
const RESERVE = 10;
/** Discord's count is asked for again when it is this old. */
const FRESH = MINUTE;

interface Deps {
  /** The local one. */
  readonly clock: Clock;
  readonly stored: Pick<StoredLogins, 'all' | 'replace'>;
  readonly log: Logger;
  fetchInfo(): Promise<APIGatewayBotInfo>;
  waitOut(cause: string, ms: number): Promise<void>;
}

/**
 * Discord resets the token of a bot that logs in 1,000 times in a day. So refused logins are spaced, and once half of
 * the day's are used, the rest are made to last. Both Discord's count and the bot's own outlive a restart.
 */
export class Logins {
  /** Those of the last day, oldest first. */
  private recent: Login[];
  private limit: APIGatewaySessionStartLimit;
  private fetchedAt: number;
  private queue = Promise.resolve();

  constructor(
    { session_start_limit }: APIGatewayBotInfo,
    private readonly deps: Deps,
  ) {
    this.limit = { ...session_start_limit };
    this.fetchedAt = deps.clock.now();
    this.recent = deps.stored.all();
  }

  /** Whether a login that isn't needed can be afforded. */
  get plenty(): boolean {
    return this.allowances().every(({ left }) => left > this.limit.total * 0.75);
  }

  /** Resolves when the shard may log in. `cause` is why its last try failed, if that did. */
  async turnOf(shard: number, cause: string): Promise<void> {
    const own = this.recent.filter((it) => it.shard === shard);
    const refused = own.slice(own.findLastIndex(({ succeeded }) => succeeded) + 1);
    const waited = Math.max(0, this.deps.clock.now() - (refused.at(-1)?.at ?? -Infinity));
    const wait = backoff(refused.length, WAIT.first, WAIT.longest) - waited;
    if (wait > 0) await this.deps.waitOut(cause, wait);
    await (this.queue = this.queue.then(() => this.ration()));
  }

  tried(shard: number): void {
    this.note([...this.recent, { shard, at: this.deps.clock.now(), succeeded: false }]);
  }

  succeeded(shard: number): void {
    const last = this.recent.findLast((it) => it.shard === shard);
    this.note(this.recent.map((it) => (it === last ? { ...it, succeeded: true } : it)));
  }

  private async ration(): Promise<void> {
    const { clock, fetchInfo, waitOut } = this.deps;
    for (let isSpent = true; isSpent;) {
      if (clock.now() - this.fetchedAt >= FRESH) {
        this.limit = { ...(await fetchInfo()).session_start_limit };
        this.fetchedAt = clock.now();
      }
      const scarce = this.allowances().filter(({ left }) => left <= this.limit.total / 2);
      isSpent = scarce.some(({ left }) => left <= RESERVE);
      const waits = scarce.map(({ left, lasts }) => lasts / Math.max(1, left - RESERVE));
      if (scarce.length > 0)
        await waitOut("few of the day's logins are left", Math.max(isSpent ? FRESH : 0, ...waits));
    }
    this.limit.remaining--;
  }

  /** By Discord's count, and by the bot's own: how many are left, and how long those must last. */
  private allowances(): { left: number; lasts: number }[] {
    const now = this.deps.clock.now();
    const { total, remaining, reset_after } = this.limit;
    const own = this.lastDay(this.recent);
    return [
      { left: remaining, lasts: this.fetchedAt + reset_after - now },
      { left: total - own.length, lasts: (own[0]?.at ?? now) + DAY - now },
    ];
  }

  private lastDay(logins: readonly Login[]): Login[] {
    return logins.filter(({ at }) => Math.abs(this.deps.clock.now() - at) < DAY);
  }

  private note(logins: readonly Login[]): void {
    this.recent = this.lastDay(logins);
    try {
      this.deps.stored.replace(this.recent);
    } catch (err) {
      this.deps.log.warn({ err }, 'Could not store the count of logins');
    }
  }
}
