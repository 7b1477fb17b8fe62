import { STATUS_CODES } from 'node:http';
import type { RESTError } from 'discord.js';
import type { Logger } from 'pino';
import type { Clock } from '../../lib/clock.js';
import type { Work } from '../../lib/work.js';

import { Http } from './http.js';
import type { Observations } from './observations.js';
import type { Payload } from './payload.js';
import type { ProxySettings } from './proxy.js';
import { kindOf, RateLimits, type Attempt, type Sender, type Target } from './rate-limits.js';

/** Connections that a play needs at once: its answer; the next player's hand, the table and one more. */
const WARM = { answers: 1, others: 3 };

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

export type Refused = Extract<Failure, { failed: 'refused' }>;

export type Result<T> = { readonly failed: false; readonly body: T } | Failure;

export interface Request extends Target, Payload {
  /** The club or channel whose stored state it shows. */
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
  readonly proxy?: ProxySettings;
  /** Resolves when what is stored of a club or channel is on the disk; undefined if it is already. */
  onDisk?(place: string): Promise<void> | undefined;
  watchErasures?(guildId?: string): () => boolean;
}

/**
 * Single requests to Discord, with failures as values. Nothing is repeated or waited out here: a repeat could post
 * twice, and after a wait the content may no longer be true.
 */
export class Api {
  /** Told of each request whether Discord answered it. */
  watcher: { answered(): void; unanswered(): void } | undefined;
  readonly limits: RateLimits;
  /** Answers have connections of their own, so that they never wait behind edits. */
  private readonly answers: Http;
  private readonly http: Http;
  private readonly authorization: string;
  /** Each picture has one chance, so that its sender's next attempt goes without it. */
  private readonly failedPictures = new WeakSet<Uint8Array>();

  constructor(
    botToken: string,
    apiUrl: string | undefined,
    private readonly deps: Deps,
  ) {
    const network = { apiUrl, proxy: deps.proxy };
    this.answers = new Http(network);
    this.http = new Http(network);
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

  /** Resolves when a request that `shows` this place may leave; undefined if it may now. */
  onDisk(place: string): Promise<void> | undefined {
    return this.deps.onDisk?.(place);
  }

  /** For what has just been rendered: tells whether somebody has been erased since, in that club or else anywhere. */
  watchErasures(guildId?: string): () => boolean {
    return this.deps.watchErasures?.(guildId) ?? (() => false);
  }

  /** Spares every play the handshakes, the first after a quiet night too. */
  keepWarm(): void {
    this.answers.keepWarm(WARM.answers);
    this.http.keepWarm(WARM.others);
  }

  close(): void {
    this.answers.close();
    this.http.close();
  }

  /** Discord refuses pictures with many codes, few of them documented. Whatever the refusal, the text is tried. */
  private async send<T>(request: Request, sender: Sender): Promise<Result<T>> {
    const { picture } = request;
    if (!picture) return this.sendOnce(request, sender);
    const text = { ...request, picture: undefined, body: request.bodyWithoutPicture };
    if (this.failedPictures.has(picture.data)) return this.sendOnce(text, sender);
    const result = await this.sendOnce<T>(request, sender);
    if (result.failed === 'refused' || result.failed === 'unsure') this.failedPictures.add(picture.data);
    if (result.failed !== 'refused') return result;
    const asText = await this.sendOnce<T>(text, sender);
    const { status, code, reason } = result;
    if (!asText.failed)
      this.deps.log.warn({ place: request.shows, status, code, reason }, 'Discord refused a picture');
    return asText;
  }

  private async sendOnce<T>(request: Request, sender: Sender): Promise<Result<T>> {
    const { work, meter, log } = this.deps;
    const http = sender === 'answer' ? this.answers : this.http;
    const authorization = sender === 'bot' ? this.authorization : undefined;
    const done = work.begin();
    try {
      const syncing = request.shows && this.onDisk(request.shows);
      if (syncing) await syncing;
      let isStale = false;
      const attempt = await this.limits.attempt(request, sender, () => {
        isStale = request.isStale?.() ?? false;
        return isStale ? Promise.resolve(null) : http.send(request, authorization);
      });
      if (isStale) return { failed: 'stale' };
      const result = resultOf<T>(attempt);
      if (result.failed === 'unsure') this.watcher?.unanswered();
      else if (result.failed !== 'rate-limited') this.watcher?.answered();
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
