import { Blob } from 'node:buffer';
import { STATUS_CODES } from 'node:http';
import { MessageFlags, type RequestMethod, type RESTError } from 'discord.js';
import { FormData } from 'undici';
import { backoff, SECOND, type Clock } from '../../lib/clock.js';
import type { Work } from '../../lib/work.js';
import type { Message, Picture } from '../../views/components.js';
import { Buckets, MARGIN } from './buckets.js';
import { GlobalLimit } from './global-limit.js';
import { Http, type Outgoing, type Reply } from './http.js';
import type { Observations } from './observations.js';
import type { RouteLimits } from './route-limits.js';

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

export interface Payload {
  readonly body?: object;
  readonly picture?: Picture;
}

export interface Request extends Payload {
  readonly method: RequestMethod;
  readonly path: string;
  /** The server or channel whose stored state it shows. */
  readonly shows?: string;
}

/** For a 429 that names no wait, as Cloudflare's may not. */
const UNSTATED_WAIT = { first: 2 * SECOND, longest: 30 * SECOND };

interface Deps {
  /** The local one. */
  readonly clock: Clock;
  readonly work: Work;
  readonly limits: RouteLimits;
  readonly observations: Observations;
  readonly meter?: Meter;
  /** Resolves when what is stored of a server or channel is on the disk; undefined if it is already. */
  onDisk?(place: string): Promise<void> | undefined;
}

/**
 * Single requests to Discord, with failures as values. Nothing is retried or waited out here: a repeat could post
 * twice, and after a wait the content may no longer be true.
 */
export class Api {
  /** Answers have connections of their own, so that they never wait behind edits. */
  private readonly answers: Http;
  private readonly http: Http;
  private readonly buckets: Buckets;
  private readonly globalLimit: GlobalLimit;
  private readonly authorization: string;
  private unstated = { inARow: 0, until: -Infinity };

  constructor(
    botToken: string,
    apiUrl: string | undefined,
    private readonly deps: Deps,
  ) {
    this.answers = new Http(apiUrl);
    this.http = new Http(apiUrl);
    this.buckets = new Buckets(deps.limits);
    this.globalLimit = new GlobalLimit(deps.clock);
    this.authorization = `Bot ${botToken}`;
  }

  /** How many requests the bot has made as itself in about the last second. */
  get botLoad(): number {
    return this.globalLimit.load;
  }

  /** For an interaction's callback, which has no limit. */
  answer<T>(request: Request): Promise<Result<T>> {
    return this.onceStored(request, async () =>
      this.resultOf(request, await this.answers.send(outgoing(request))),
    );
  }

  /** For the other routes that an interaction's token opens. They are outside the global limit. */
  byToken<T>(request: Request): Promise<Result<T>> {
    return this.withinLimits(request, 'token');
  }

  asBot<T>(request: Request): Promise<Result<T>> {
    return this.withinLimits(request, 'bot');
  }

  close(): void {
    this.answers.close();
    this.http.close();
  }

  private async onceStored<T>({ shows }: Request, send: () => Promise<T>): Promise<T> {
    const done = this.deps.work.begin();
    try {
      const syncing = shows && this.deps.onDisk?.(shows);
      if (syncing) await syncing;
      return await send();
    } finally {
      done();
    }
  }

  private withinLimits<T>(request: Request, sender: 'bot' | 'token'): Promise<Result<T>> {
    const { http, buckets, globalLimit, deps } = this;
    const isBot = sender === 'bot';
    return this.onceStored(request, () =>
      buckets.inTurn(request.method, request.path, async (bucket): Promise<Result<T>> => {
        const wait = Math.max(bucket.wait(), deps.limits.waitFor(sender), isBot ? globalLimit.wait : 0);
        if (wait > 0) return { failed: 'rate-limited', wait };
        const reply = await (isBot
          ? globalLimit.count(http.send(outgoing(request, this.authorization)))
          : http.send(outgoing(request)));
        if (reply) bucket.learn(reply);
        const result = this.resultOf<T>(request, reply);
        if (result.failed === 'rate-limited' && reply?.headers['x-ratelimit-global'])
          deps.limits.close(sender, result.wait);
        return result;
      }),
    );
  }

  private resultOf<T>(request: Request, reply: Reply | null): Result<T> {
    const { observations, meter } = this.deps;
    const body = reply?.text ? parsed(reply.text) : null;
    if (reply && reply.status < 300 && body !== undefined) {
      observations.rateLimit(request, reply.headers);
      return { failed: false, body: body as T };
    }
    const failure = this.failureOf(reply, body as Partial<RESTError> | null);
    meter?.refused(failure.failed === 'rate-limited' ? 429 : failure.status);
    observations.refused(request, failure);
    return failure;
  }

  private failureOf(reply: Reply | null, error: Partial<RESTError> | null): Failure {
    if (!reply || reply.status < 400) return { failed: 'unsure', status: 0 };
    const { status, headers } = reply;
    if (status >= 500) return { failed: 'unsure', status };
    if (status === 429) {
      const stated = Number(headers['retry-after']) * SECOND;
      const wait = stated > 0 ? stated + MARGIN : this.unstatedWait();
      return { failed: 'rate-limited', wait, shared: headers['x-ratelimit-scope'] === 'shared' };
    }
    const reason = [error?.message ?? STATUS_CODES[status], JSON.stringify(error?.errors)].join(' ').trim();
    return { failed: 'refused', status, code: Number(error?.code) || 0, reason };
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

/** Undefined for anything but JSON, such as a proxy's page. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function outgoing({ method, path, body, picture }: Request, authorization?: string): Outgoing {
  const json = body && JSON.stringify(body);
  if (!picture) return { method, path, authorization, body: json };
  const form = new FormData();
  form.append('files[0]', new Blob([picture.data], { type: 'image/png' }), picture.name);
  form.append('payload_json', json);
  return { method, path, authorization, body: form };
}

/** A message as Discord takes it. Mentions ping only the users that the view names. */
export function payloadOf(message: Message, flags = 0): Payload {
  const { components, ping, picture } = message;
  const body = ping
    ? { flags, content: ping.text, components, allowed_mentions: { parse: [], users: ping.userIds } }
    : { flags: flags | MessageFlags.IsComponentsV2, components, allowed_mentions: { parse: [] } };
  if (!picture) return { body };
  return { body: { ...body, attachments: [{ id: '0', filename: picture.name }] }, picture };
}
