import { RequestMethod } from 'discord.js';
import { backoff, HOUR, MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import type { Outgoing, Reply } from './http.js';
import type { Observations } from './observations.js';

/** Requests a second as the bot. Discord allows 50, and the commands and card faces need some. */
const GLOBAL_LIMIT = 45;
/** Of a channel's 30 token requests a minute, those after this many are kept for what a player is waiting on. */
const SPARE_PER_MINUTE = 10;
/** A second refusal so soon after the first has passed shows that a channel's edits are scarce, for so long. */
const SCARCITY = { repeatWithin: 5 * MINUTE, lasts: HOUR };
/** Added to each wait that Discord names, which it has rounded. */
const MARGIN = 50;
/** For a 429 that names no wait, as Cloudflare's may not. */
const UNSTATED_WAIT = { first: 2 * SECOND, longest: 30 * SECOND };
/** Discord keeps separate limits for each channel, server and interaction token. */
const OWNER = /^\/(?:(?:channels|guilds)\/\d+|webhooks\/\d+\/[^/]+)/;

/** An interaction's answer has no limit. The other routes that its token opens are outside the global one. */
export type Sender = 'answer' | 'token' | 'bot';

export interface Target extends Outgoing {
  /** Where a token's request goes, which its path doesn't say. All the tokens there share a limit. */
  readonly channelId?: string;
}

export interface Attempt {
  /** Null if none came, or the request was held back. */
  readonly reply: Reply | null;
  /** How long until it may be sent again, if a limit stopped it; else 0. */
  readonly wait: number;
}

/** What a request is about, without its ids and its token: fit for the log. */
export function kindOf({ method, path }: Target): string {
  return `${method} ${path.split('/', 2)[1]}`;
}

function ownerOf({ path }: Target): string {
  return OWNER.exec(path)?.[0] ?? '';
}

/**
 * Decides whether a request may leave, and learns from each reply. A request passes four gates: its sender's, its
 * bucket's, its route's and its channel's. Headers announce only the bucket's limit, so 429s teach the others.
 */
export class RateLimits {
  /** By gate, while it is closed. */
  private readonly opensAt = new Map<string, number>();
  /** By route. Several routes may share a bucket. */
  private readonly buckets = new Map<string, string>();
  /** By bucket, while it has requests: the last of them. */
  private readonly lines = new Map<string, Promise<unknown>>();
  /** By channel, while edits are scarce: when its last few token requests left. */
  private readonly spent = new Map<string, number[]>();
  private readonly asBot = { inFlight: 0, endedAt: [] as number[] };
  /** By place, while its 429s name no wait. */
  private readonly unstated = new Map<string, { inARow: number; until: number }>();
  /** By channel: when the last shared limit on its edits by token ended. */
  private readonly editsRefusedUntil = new Map<string, number>();
  /** By channel. */
  private readonly scarceUntil = new Map<string, number>();
  private sweptAt = -Infinity;

  /** The clock is the local one. */
  constructor(
    private readonly clock: Clock,
    private readonly observations: Observations,
  ) {}

  /**
   * The bot's own requests that count toward the global limit. Discord counts one when it arrives, which may be at
   * any time until its answer, so here it counts from its start until a second after that.
   */
  get botLoad(): number {
    const { inFlight, endedAt } = this.asBot;
    const since = this.clock.now() - SECOND;
    while ((endedAt[0] ?? Infinity) <= since) endedAt.shift();
    return inFlight + endedAt.length;
  }

  /** Whether edits by token have lately been seen to count toward that channel's follow-ups. */
  editsAreScarce(channelId: string): boolean {
    return this.clock.now() < (this.scarceUntil.get(channelId) ?? -Infinity);
  }

  /** How long a token request that nobody is waiting on should hold back. */
  waitToSpare(channelId: string): number {
    const oldest = this.spent.get(channelId)?.at(-SPARE_PER_MINUTE) ?? -Infinity;
    return Math.max(0, oldest + MINUTE - this.clock.now());
  }

  /** Calls `send` if every gate is open. */
  async attempt(target: Target, sender: Sender, send: () => Promise<Reply | null>): Promise<Attempt> {
    if (sender === 'answer') return this.read(target, await send());
    const { method, path, channelId } = target;
    const owner = ownerOf(target);
    const route = kindOf(target) + path.slice(owner.length).replace(/\d+|@original/g, '');
    const bucket = (): string => `bucket ${this.buckets.get(route) ?? route} ${owner}`;
    const ofRoute = `${route} ${owner}`;
    const ofChannel = sender === 'token' && channelId ? `${method} by token ${channelId}` : ofRoute;

    return this.inTurn(bucket(), async () => {
      const held = this.waitAt([sender, bucket(), ofRoute, ofChannel], sender);
      if (held > 0) return { reply: null, wait: held };
      if (sender === 'token') this.spend(target);
      const reply = await (sender === 'bot' ? this.countAsBot(send()) : send());
      const attempt = this.read(target, reply);
      if (!reply) return attempt;

      const { headers } = reply;
      if (headers['x-ratelimit-bucket']) this.buckets.set(route, String(headers['x-ratelimit-bucket']));
      if (headers['x-ratelimit-remaining'] === '0')
        this.close(bucket(), Number(headers['x-ratelimit-reset-after'] ?? 0) * SECOND + MARGIN);
      if (attempt.wait === 0) return attempt;
      // One with an error code, such as 30046 for an old message, is about something narrower than the channel.
      const isShared = headers['x-ratelimit-scope'] === 'shared' && !/"code":\s*[1-9]/.test(reply.text);
      const gate = isShared ? ofChannel : ofRoute;
      this.close(headers['x-ratelimit-global'] ? sender : gate, attempt.wait);
      if (gate !== ofRoute && channelId && method === RequestMethod.Patch)
        this.editRefused(channelId, attempt.wait);
      return attempt;
    });
  }

  /** A bucket takes one request at a time, since only its answer tells whether there is room for another. */
  private async inTurn(bucket: string, go: () => Promise<Attempt>): Promise<Attempt> {
    const sent = this.lines.get(bucket)?.then(go, go) ?? go();
    this.lines.set(bucket, sent);
    try {
      return await sent;
    } finally {
      if (this.lines.get(bucket) === sent) this.lines.delete(bucket);
    }
  }

  private waitAt(gates: readonly string[], sender: Sender): number {
    const now = this.clock.now();
    const full = sender === 'bot' && this.botLoad >= GLOBAL_LIMIT;
    let opensAt = full ? (this.asBot.endedAt[0] ?? now) + SECOND : now;
    for (const gate of gates) opensAt = Math.max(opensAt, this.opensAt.get(gate) ?? now);
    return opensAt - now;
  }

  private countAsBot<T>(sent: Promise<T>): Promise<T> {
    this.asBot.inFlight++;
    return sent.finally(() => {
      this.asBot.inFlight--;
      this.asBot.endedAt.push(this.clock.now());
    });
  }

  private spend({ method, channelId }: Target): void {
    if (!channelId || method === RequestMethod.Delete || !this.editsAreScarce(channelId)) return;
    this.sweep();
    const times = this.spent.get(channelId) ?? [];
    this.spent.set(channelId, [...times.slice(1 - SPARE_PER_MINUTE), this.clock.now()]);
  }

  /** Finds the wait in a 429, and logs each limit the first time that it is seen. */
  private read(target: Target, reply: Reply | null): Attempt {
    if (reply?.status === 429) {
      const stated = Number(reply.headers['retry-after']) * SECOND;
      const wait = stated > 0 ? stated + MARGIN : this.unstatedWait(target.channelId ?? ownerOf(target));
      this.observations.once(
        `${kindOf(target)} met a further limit`,
        `, with a wait of ${Math.round(wait)} ms`,
      );
      return { reply, wait };
    }
    const limit = reply?.headers['x-ratelimit-limit'];
    if (limit && reply.status < 300) {
      const period = ` in about ${reply.headers['x-ratelimit-reset-after']} s`;
      this.observations.once(`${kindOf(target)} allows ${limit} requests`, period);
    }
    return { reply, wait: 0 };
  }

  /** Doubles each time that waiting it out was not enough. */
  private unstatedWait(place: string): number {
    const now = this.clock.now();
    const { first, longest } = UNSTATED_WAIT;
    const { inARow, until } = this.unstated.get(place) ?? { inARow: 0, until: -Infinity };
    const next = now < until ? inARow : now - until < longest ? inARow + 1 : 1;
    const wait = backoff(next, first, longest);
    if (now >= until) this.unstated.set(place, { inARow: next, until: now + wait });
    return wait;
  }

  /** One refusal may be about anything, and so may those that were on their way with it. */
  private editRefused(channelId: string, wait: number): void {
    const now = this.clock.now();
    const since = now - (this.editsRefusedUntil.get(channelId) ?? -Infinity);
    this.editsRefusedUntil.set(channelId, now + wait);
    if (since < 0 || since > SCARCITY.repeatWithin) return;
    this.observations.once("edits by token count toward a channel's limit, so tables are edited as the bot");
    this.scarceUntil.set(channelId, now + SCARCITY.lasts);
  }

  private close(gate: string, wait: number): void {
    this.sweep();
    this.opensAt.set(gate, this.clock.now() + wait);
  }

  private sweep(): void {
    const now = this.clock.now();
    if (now - this.sweptAt < MINUTE) return;
    this.sweptAt = now;
    for (const [gate, time] of this.opensAt) if (time <= now) this.opensAt.delete(gate);
    for (const [id, time] of this.scarceUntil) if (time <= now) this.scarceUntil.delete(id);
    for (const [id, time] of this.editsRefusedUntil)
      if (now - time > SCARCITY.repeatWithin) this.editsRefusedUntil.delete(id);
    for (const [id, { until }] of this.unstated)
      if (now - until > UNSTATED_WAIT.longest) this.unstated.delete(id);
    for (const [id, times] of this.spent) if (times.every((it) => now - it >= MINUTE)) this.spent.delete(id);
  }
}
