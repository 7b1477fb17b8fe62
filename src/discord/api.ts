import {
  DiscordAPIError,
  HTTPError,
  MessageFlags,
  RateLimitError,
  REST,
  type InternalRequest,
  type RawFile,
  type RESTOptions,
} from 'discord.js';
import { backoff, MINUTE, SECOND, type Clock } from '../lib/clock.js';
import type { Work } from '../lib/work.js';
import type { Message } from '../views/components.js';
import type { Observations } from './observations.js';

/** Figures for the host's monitoring. */
export interface Meter {
  /** An interaction was acknowledged this long after it reached the bot. */
  acknowledged(ms: number): void;
  /** Discord refused a request with this HTTP status; 0 if it gave no answer. */
  refused(status: number): void;
}

export type Failure =
  /** Not carried out; may be sent again after the wait. A `shared` limit is the channel's, not the sender's. */
  | { readonly failed: 'rate-limited'; readonly wait: number; readonly shared?: boolean }
  /** A 5xx, a reset or a timeout (status 0): it may have been carried out, or may yet be. */
  | { readonly failed: 'unsure'; readonly status: number }
  | { readonly failed: 'refused'; readonly status: number; readonly code: number; readonly reason: string };

export type Result<T> = { readonly failed: false; readonly body: T } | Failure;

export interface Request extends Pick<InternalRequest, 'method' | 'fullRoute' | 'body' | 'files' | 'query'> {
  /** The server or channel whose stored state it shows. */
  readonly shows?: string;
}

/** Requests a second as the bot. Discord allows 50, and the commands and card faces need some. */
const BOT_LIMIT = 45;
/** For a 429 that names no wait, as Cloudflare's may not. */
const UNSTATED_WAIT = { first: 2 * SECOND, longest: 30 * SECOND };

interface Deps {
  /** The local one. */
  readonly clock: Clock;
  readonly work: Work;
  readonly observations: Observations;
  readonly meter?: Meter;
  /** Resolves when what is stored of a server or channel is on the disk; undefined if it is already. */
  onDisk?(place: string): Promise<void> | undefined;
}

/**
 * Single requests to Discord, with failures as values. discord.js must neither retry nor wait here: its retries
 * post twice, and after a wait it would send content that is no longer true.
 */
export class Api {
  private readonly tokenRoutes: REST;
  private readonly botRoutes: REST;
  /** When each of the last second's requests as the bot left. */
  private readonly botTimes: number[] = [];
  private unstated = { inARow: 0, until: -Infinity };
  private hostClockAhead: number;

  constructor(
    botToken: string,
    options: Partial<RESTOptions>,
    private readonly deps: Deps,
  ) {
    this.hostClockAhead = Date.now() - deps.clock.now();
    const once = {
      ...options,
      retries: 0,
      timeout: 10 * SECOND,
      handlerSweepInterval: MINUTE,
      rejectOnRateLimit: () => true,
    };
    // Discord exempts token routes from the global limit, but discord.js would count them.
    this.tokenRoutes = new REST({ ...once, globalRequestsPerSecond: Infinity });
    this.botRoutes = new REST(once).setToken(botToken);
  }

  /** How many requests the bot has made as itself in the last second. */
  get botLoad(): number {
    const since = this.deps.clock.now() - SECOND;
    while ((this.botTimes[0] ?? Infinity) <= since) this.botTimes.shift();
    return this.botTimes.length;
  }

  /** For routes that an interaction's token opens. */
  byToken<T>(request: Request): Promise<Result<T>> {
    return this.send(this.tokenRoutes, { auth: false, ...request });
  }

  asBot<T>(request: Request): Promise<Result<T>> {
    const now = this.deps.clock.now();
    if (this.botLoad >= BOT_LIMIT)
      return Promise.resolve({ failed: 'rate-limited', wait: (this.botTimes[0] ?? now) + SECOND - now });
    this.botTimes.push(now);
    return this.send(this.botRoutes, request);
  }

  close(): void {
    for (const rest of [this.tokenRoutes, this.botRoutes]) {
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    }
  }

  private async send<T>(rest: REST, request: InternalRequest & Request): Promise<Result<T>> {
    const { work, observations, meter } = this.deps;
    const done = work.begin();
    this.followHostClock();
    try {
      const syncing = request.shows && this.deps.onDisk?.(request.shows);
      if (syncing) await syncing;
      const response = await rest.queueRequest(request);
      observations.rateLimit(request, response.headers);
      const text = await response.text();
      return { failed: false, body: (text ? JSON.parse(text) : null) as T };
    } catch (error) {
      const failure = this.failureOf(error);
      // A wait that discord.js imposed before sending has no `Retry-After` of its own: Discord refused nothing.
      const heldBack = error instanceof RateLimitError && error.retryAfter === error.timeToReset;
      if (heldBack) return failure;
      meter?.refused(failure.failed === 'rate-limited' ? 429 : failure.status);
      observations.refused(request, failure);
      return failure;
    } finally {
      done();
    }
  }

  /** discord.js times its limits by the host's clock. Set back an hour, that would close a route for an hour. */
  private followHostClock(): void {
    const ahead = Date.now() - this.deps.clock.now();
    if (ahead < this.hostClockAhead - SECOND)
      for (const rest of [this.tokenRoutes, this.botRoutes]) {
        rest.handlers.clear();
        rest.globalReset = -1;
      }
    this.hostClockAhead = ahead;
  }

  private failureOf(error: unknown): Failure {
    if (error instanceof RateLimitError) {
      const wait = Math.max(error.timeToReset, error.retryAfter || this.unstatedWait());
      return { failed: 'rate-limited', wait, shared: error.scope === 'shared' };
    }
    if (error instanceof DiscordAPIError)
      return {
        failed: 'refused',
        status: error.status,
        code: Number(error.code) || 0,
        reason: error.message,
      };
    return { failed: 'unsure', status: error instanceof HTTPError ? error.status : 0 };
  }

  /** Doubles each time that waiting it out was not enough. */
  private unstatedWait(): number {
    const now = this.deps.clock.now();
    const { first, longest } = UNSTATED_WAIT;
    const { inARow, until } = this.unstated;
    const next = now < until ? inARow : now - until < longest ? inARow + 1 : 1;
    const wait = backoff(next, first, longest);
    if (now >= until) this.unstated = { inARow: next, until: now + wait };
    return wait;
  }
}

/** A message as Discord takes it. Mentions ping only the users that the view names. */
export function payloadOf(message: Message, flags = 0): { body: object; files?: RawFile[] } {
  const { components, ping, picture } = message;
  const body = ping
    ? { flags, content: ping.text, components, allowed_mentions: { parse: [], users: ping.userIds } }
    : { flags: flags | MessageFlags.IsComponentsV2, components, allowed_mentions: { parse: [] } };
  if (!picture) return { body };
  return {
    body: { ...body, attachments: [{ id: '0', filename: picture.name }] },
    files: [{ name: picture.name, data: picture.data, contentType: 'image/png' }],
  };
}
