import { STATUS_CODES } from 'node:http';
import { MessageFlags, type RESTError } from 'discord.js';
import type { Logger } from 'pino';
import type { Clock } from '../../lib/clock.js';
import type { Work } from '../../lib/work.js';
import type { Message } from '../../views/components.js';
import { Http, type Outgoing } from './http.js';
import type { Observations } from './observations.js';
import { kindOf, RateLimits, type Attempt, type Sender, type Target } from './rate-limits.js';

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
  /** Not sent: somebody whom it may name was erased while it waited. */
  | { readonly failed: 'stale' }
  /** A 5xx, a reset or a timeout (status 0): it may have been carried out, or may yet be. */
  | { readonly failed: 'unsure'; readonly status: number }
  | { readonly failed: 'refused'; readonly status: number; readonly code: number; readonly reason: string };

export type Result<T> = { readonly failed: false; readonly body: T } | Failure;

export type Payload = Pick<Outgoing, 'body' | 'picture'>;

export interface Request extends Target {
  /** The server or channel whose stored state it shows. */
  readonly shows?: string;
  /** Asked at the last moment before it leaves. */
  readonly isStale?: () => boolean;
}

interface Deps {
  /** The local one. */
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
  readonly observations: Observations;
  readonly meter?: Meter;
  /** Resolves when what is stored of a server or channel is on the disk; undefined if it is already. */
  onDisk?(place: string): Promise<void> | undefined;
  watchErasures?(guildId?: string): () => boolean;
}

/**
 * Single requests to Discord, with failures as values. Nothing is retried or waited out here: a repeat could post
 * twice, and after a wait the content may no longer be true.
 */
export class Api {
  readonly limits: RateLimits;
  /** Answers have connections of their own, so that they never wait behind edits. */
  private readonly answers: Http;
  private readonly http: Http;
  private readonly authorization: string;

  constructor(
    botToken: string,
    apiUrl: string | undefined,
    private readonly deps: Deps,
  ) {
    this.answers = new Http(apiUrl);
    this.http = new Http(apiUrl);
    this.limits = new RateLimits(deps.clock, deps.observations);
    this.authorization = `Bot ${botToken}`;
  }

  /** For an interaction's callback. */
  answer<T>(request: Request): Promise<Result<T>> {
    return this.send(request, 'answer');
  }

  /** For the other routes that an interaction's token opens. */
  byToken<T>(request: Request): Promise<Result<T>> {
    return this.send(request, 'token');
  }

  asBot<T>(request: Request): Promise<Result<T>> {
    return this.send(request, 'bot');
  }

  /** For what has just been rendered: tells whether somebody has been erased since, in that club or else anywhere. */
  watchErasures(guildId?: string): () => boolean {
    return this.deps.watchErasures?.(guildId) ?? (() => false);
  }

  close(): void {
    this.answers.close();
    this.http.close();
  }

  private async send<T>(request: Request, sender: Sender): Promise<Result<T>> {
    const { work, onDisk, meter, log } = this.deps;
    const http = sender === 'answer' ? this.answers : this.http;
    const authorization = sender === 'bot' ? this.authorization : undefined;
    const done = work.begin();
    try {
      const syncing = request.shows && onDisk?.(request.shows);
      if (syncing) await syncing;
      let isStale = false;
      const attempt = await this.limits.attempt(request, sender, () => {
        isStale = request.isStale?.() ?? false;
        return isStale ? Promise.resolve(null) : http.send(request, authorization);
      });
      if (isStale) return { failed: 'stale' };
      const result = resultOf<T>(attempt);
      const heldBack = attempt.wait > 0 && !attempt.reply;
      if (result.failed && !heldBack) {
        meter?.refused(result.failed === 'rate-limited' ? 429 : result.status);
        log.debug(result, `${kindOf(request)} failed`);
      }
      return result;
    } finally {
      done();
    }
  }
}

function resultOf<T>({ reply, wait }: Attempt): Exclude<Result<T>, { failed: 'stale' }> {
  if (wait > 0) return { failed: 'rate-limited', wait };
  const status = reply?.status ?? 0;
  const body = reply?.text ? parsed(reply.text) : null;
  if (reply && status < 300 && body !== undefined) return { failed: false, body: body as T };
  if (status < 400) return { failed: 'unsure', status: 0 };
  if (status >= 500) return { failed: 'unsure', status };
  const error = body as Partial<RESTError> | null | undefined;
  const reason = [error?.message ?? STATUS_CODES[status], JSON.stringify(error?.errors)].join(' ').trim();
  return { failed: 'refused', status, code: Number(error?.code) || 0, reason };
}

/** Undefined for anything but JSON, such as a proxy's page. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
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
