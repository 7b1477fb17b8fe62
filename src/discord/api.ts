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
import { MINUTE, SECOND } from '../lib/clock.js';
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
  /** Not carried out; may be sent again after the wait. */
  | { readonly failed: 'rate-limited'; readonly wait: number }
  /** A 5xx, a reset or a timeout (status 0): it may have been carried out, or may yet be. */
  | { readonly failed: 'unsure'; readonly status: number }
  | { readonly failed: 'refused'; readonly status: number; readonly code: number; readonly reason: string };

export type Result<T> = { readonly failed: false; readonly body: T } | Failure;

export type Request = Pick<InternalRequest, 'method' | 'fullRoute' | 'body' | 'files' | 'query'>;

/**
 * Single requests to Discord, with failures as values. discord.js must neither retry nor wait here: its retries
 * post twice, and after a wait it would send content that is no longer true.
 */
export class Api {
  private readonly tokenRoutes: REST;
  private readonly botRoutes: REST;

  constructor(
    botToken: string,
    options: Partial<RESTOptions>,
    private readonly work: Work,
    private readonly observations: Observations,
    private readonly meter?: Meter,
  ) {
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

  /** For routes that an interaction's token opens. */
  byToken<T>(request: Request): Promise<Result<T>> {
    return this.send(this.tokenRoutes, { auth: false, ...request });
  }

  asBot<T>(request: Request): Promise<Result<T>> {
    return this.send(this.botRoutes, request);
  }

  close(): void {
    for (const rest of [this.tokenRoutes, this.botRoutes]) {
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    }
  }

  private async send<T>(rest: REST, request: InternalRequest): Promise<Result<T>> {
    const done = this.work.begin();
    try {
      const response = await rest.queueRequest(request);
      this.observations.rateLimit(request, response.headers);
      const text = await response.text();
      return { failed: false, body: (text ? JSON.parse(text) : null) as T };
    } catch (error) {
      const failure = failureOf(error);
      // A wait that discord.js imposed before sending has no `Retry-After` of its own: Discord refused nothing.
      const heldBack = error instanceof RateLimitError && error.retryAfter === error.timeToReset;
      if (heldBack) return failure;
      this.meter?.refused(failure.failed === 'rate-limited' ? 429 : failure.status);
      this.observations.refused(request, failure);
      return failure;
    } finally {
      done();
    }
  }
}

function failureOf(error: unknown): Failure {
  if (error instanceof RateLimitError)
    return { failed: 'rate-limited', wait: Math.max(error.timeToReset, error.retryAfter) || SECOND };
  if (error instanceof DiscordAPIError)
    return { failed: 'refused', status: error.status, code: Number(error.code), reason: error.message };
  return { failed: 'unsure', status: error instanceof HTTPError ? error.status : 0 };
}

/** A message as Discord takes it. Mentions ping only the user that the view names. */
export function payloadOf(message: Message, ephemeral = false): { body: object; files?: RawFile[] } {
  const { components, ping, picture } = message;
  const body = {
    flags: MessageFlags.IsComponentsV2 | (ephemeral ? MessageFlags.Ephemeral : 0),
    components,
    allowed_mentions: ping ? { parse: [], users: [ping] } : { parse: [] },
  };
  if (!picture) return { body };
  return {
    body: { ...body, attachments: [{ id: '0', filename: picture.name }] },
    files: [{ name: picture.name, data: picture.data, contentType: 'image/png' }],
  };
}
