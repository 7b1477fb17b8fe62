import { MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import { Refusal } from '../refusals.js';

interface Limit {
  requests: number;
  perMs: number;
}

/** Only `global` is documented; the others are what Discord's users report. */
const LIMITS = {
  global: { requests: 50, perMs: SECOND },
  token: { requests: 5, perMs: 2 * SECOND },
  channelPosts: { requests: 5, perMs: 5 * SECOND },
  channelEdits: { requests: 5, perMs: 5 * SECOND },
  channelDeletes: { requests: 5, perMs: SECOND },
  channelFollowUps: { requests: 30, perMs: MINUTE },
  memberRoles: { requests: 10, perMs: 10 * SECOND },
  oldMessageEdits: { requests: 3, perMs: MINUTE },
} satisfies Record<string, Limit>;

type LimitName = keyof typeof LIMITS;

/** `true` turns the usual limits on; an object does too, and changes some. */
export type RateLimitOptions =
  boolean | (Partial<Record<LimitName, Limit>> & { tokenEditsCountAsFollowUps?: boolean });

export type Headers = Record<string, string>;

export function rateLimited(retryAfterMs: number, scope: 'user' | 'shared' | 'global', code = 0): Refusal {
  const global = scope === 'global';
  return new Refusal(
    429,
    code,
    code === 30046
      ? 'Maximum number of edits to messages older than 1 hour reached.'
      : 'You are being rate limited.',
    { retry_after: retryAfterMs / SECOND, global },
    {
      'retry-after': String(Math.ceil(retryAfterMs / SECOND)),
      'x-ratelimit-scope': scope,
      ...(global && { 'x-ratelimit-global': 'true' }),
    },
  );
}

/** Fixed windows, each opened by its first request. Every method throws a 429 when its window is full. */
export class RateLimits {
  readonly tokenEditsCountAsFollowUps: boolean;
  private readonly on: boolean;
  private readonly limits: Record<LimitName, Limit>;
  private readonly windows = new Map<string, { used: number; endsAt: number }>();
  private sweptAt = 0;

  constructor(
    private readonly clock: Clock,
    options: RateLimitOptions,
  ) {
    const { tokenEditsCountAsFollowUps = false, ...limits } = typeof options === 'object' ? options : {};
    this.on = options !== false;
    this.limits = { ...LIMITS, ...limits };
    this.tokenEditsCountAsFollowUps = tokenEditsCountAsFollowUps;
  }

  /** A route's own bucket, which every answer describes in its headers. */
  bucket(name: LimitName, key: string, headers: Headers): void {
    if (!this.on) return;
    const { remaining, waitMs } = this.take(name, key);
    Object.assign(headers, {
      'x-ratelimit-bucket': name,
      'x-ratelimit-limit': String(this.limits[name].requests),
      'x-ratelimit-remaining': String(Math.max(0, remaining)),
      'x-ratelimit-reset': ((this.clock.now() + waitMs) / SECOND).toFixed(3),
      'x-ratelimit-reset-after': (waitMs / SECOND).toFixed(3),
    });
    if (remaining < 0) throw rateLimited(waitMs, 'user');
  }

  /** A limit that no header announces before it is hit. */
  hidden(name: 'global' | 'channelFollowUps', key = ''): void {
    if (!this.on) return;
    const { remaining, waitMs } = this.take(name, key);
    if (remaining < 0) throw rateLimited(waitMs, name === 'global' ? 'global' : 'shared');
  }

  /** Applies even with the limits off. */
  oldMessageEdit(channelId: string): void {
    const { remaining, waitMs } = this.take('oldMessageEdits', channelId);
    if (remaining < 0) throw rateLimited(waitMs, 'shared', 30046);
  }

  private take(name: LimitName, key: string): { remaining: number; waitMs: number } {
    const now = this.clock.now();
    if (now - this.sweptAt >= MINUTE) {
      this.sweptAt = now;
      for (const [id, { endsAt }] of this.windows) if (endsAt <= now) this.windows.delete(id);
    }
    const { requests, perMs } = this.limits[name];
    let window = this.windows.get(name + key);
    if (!window || window.endsAt <= now)
      this.windows.set(name + key, (window = { used: 0, endsAt: now + perMs }));
    return { remaining: requests - ++window.used, waitMs: window.endsAt - now };
  }
}
