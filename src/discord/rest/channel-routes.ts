import { MessageFlags, RequestMethod, RESTJSONErrorCodes as Code, Routes, type APIMessage } from 'discord.js';
import type { Logger } from 'pino';
import { backoff, MINUTE, SECOND } from '../../lib/clock.js';
import { stampOf } from '../../lib/snowflake.js';
import type { Message } from '../../views/components.js';
import type { Api, Failure, Refused, Request, Result } from './api.js';
import type { DiscordClock } from '../gateway/discord-clock.js';
import type { FollowUps } from './follow-ups.js';
import type { Observations } from './observations.js';
import { isEphemeral, payloadOf, type Payload } from './payload.js';
import type { SpareTime } from '../display/spare-time.js';
import { keyOf, USABLE_FOR, type Posted, type Token } from './tokens.js';

const RETIRE_ATTEMPTS = 4;
/** In requests a second as the bot. From `busy` on, tables are posted by token, and so can be edited by it. */
const LOAD = { light: 10, busy: 25, full: 40 };
/** A post waits this long for the bot's own route, which covers a channel's 5 posts in 5 s. */
const WORTH_WAITING = 6.5 * SECOND;
/** A route that gave no answer is the second choice for this long. */
const SHUNNED_FOR = 30 * SECOND;
/** A 403 or 404 can pass. A route that gives this many in a row is left alone for a while. */
const REFUSALS = { final: 3, rest: 2 * MINUTE };
/** How long a 403 outweighs interactions that say the bot has permission, as they do in a private thread. */
const DISTRUST_FOR = 10 * MINUTE;

/** The bot's own route, among tokens. */
const BOT = null;
type Way<T extends Token = Token> = T | typeof BOT;

export type Miss =
  | Exclude<Failure, { failed: 'refused' }>
  /** `no-route`: no usable token, and no access as the bot. `rejected`: Discord won't take this content. */
  | { readonly failed: 'no-route' | 'message-gone' | 'rejected' };

export type Sent<T> = ({ readonly failed: false } & T) | Miss;

export interface DeliveryDeps {
  readonly api: Api;
  readonly followUps: FollowUps;
  /** Where it is false, nothing is sent as the bot. */
  hasBot(guildId: string): boolean;
  readonly clock: DiscordClock;
  readonly log: Logger;
  readonly observations: Observations;
  readonly spareTime: SpareTime;
}

export interface ClubChannel {
  readonly guildId: string;
  readonly channelId: string;
}

export interface Posting {
  readonly private: boolean;
  /** Up to 25 characters. It lets Discord drop the bot's repeat of a post whose answer was lost. */
  readonly nonce: string;
  /** It must not appear twice, so it takes the bot's route however busy that is. */
  readonly lasting?: boolean;
}

interface Permits {
  readonly hasBot: boolean;
  readonly botMayPost: boolean;
  readonly botMayAttach: boolean;
}

/**
 * The ways into one channel. A new message goes as the bot, since a token's is drawn as a reply to a message that
 * its readers may not see. An edit goes by token, outside the bot's global limit. Each is the other's way round.
 */
export class ChannelRoutes {
  /** The channel is deleted or locked. Nothing more is sent. */
  lost = false;
  /** What would be public is for one person alone, and goes by their tokens. */
  forOne = false;
  /** The tokens whose public posts Discord has made private. They make no more. */
  readonly privateTokens = new Set<string>();
  /** The last request that Discord turned down. */
  refusal: Refused | null = null;
  /** The messages that follow-ups hang on. */
  readonly anchors = new Set<string>();
  /** What the last interaction here said of the bot. Null until there is one since the club has had the bot. */
  private permits: { readonly post: boolean; readonly attach: boolean } | null = null;
  private deniedUntil = -Infinity;
  /** By token, and under null for the bot. */
  private readonly refusals = new Map<string | null, { count: number; at: number }>();
  private readonly noncesInDoubt = new Set<string>();
  private unanswered = { byToken: false, at: -Infinity };

  constructor(
    private readonly deps: DeliveryDeps,
    private readonly applicationId: string,
    private readonly place: ClubChannel,
    /** The place whose writes its messages wait for. */
    private readonly shows = place.channelId,
  ) {}

  get botHasAccess(): boolean {
    if (this.forOne || !this.deps.hasBot(this.place.guildId)) return false;
    return (this.permits?.post ?? true) && this.now >= this.deniedUntil && !this.isResting(BOT);
  }

  /** Whether a lasting message can have a picture. A token needs no permission for one. */
  get takesPictures(): boolean {
    return !this.botHasAccess || (this.permits?.attach ?? true);
  }

  /** How long a private message that nobody is waiting on should hold back. */
  get waitToSpare(): number {
    return this.deps.api.limits.waitToSpare(this.channelId);
  }

  /** Whether public messages must go by token: the bot may not post, or its own routes are that loaded. */
  needsTokens(load: keyof typeof LOAD): boolean {
    return !this.botHasAccess || this.deps.api.limits.botLoad >= LOAD[load];
  }

  /** Takes an interaction's word for what the bot may do here. */
  permit({ hasBot, botMayPost: post, botMayAttach: attach }: Permits): void {
    if (post !== this.permits?.post) this.deniedUntil = -Infinity;
    this.permits = hasBot ? { post, attach } : null;
  }

  /** Infinite for a token that can't be used. */
  ageOf(token: Token | null): number {
    if (!token || this.isResting(token)) return Infinity;
    const age = this.deps.clock.now() - token.issuedAt;
    return age < USABLE_FOR ? age : Infinity;
  }

  /** Whether a token is good for one more post. */
  mayPostWith(token: Token | null, courtesy = false): token is Token {
    return !!token && this.ageOf(token) < Infinity && this.deps.followUps.allows(token, courtesy);
  }

  async post(
    message: Message,
    token: Token | null,
    how: Posting,
  ): Promise<Sent<{ posted: Posted & { id: string } }>> {
    const { nonce } = how;
    const quiet = message.ping ? 0 : MessageFlags.SuppressNotifications;
    const isPublic = !how.private && !this.forOne;
    const flags = isPublic ? quiet : MessageFlags.Ephemeral;
    const byToken =
      this.mayPostWith(token) && !(isPublic && this.privateTokens.has(token.token)) ? [token] : [];
    let ways: Way[] = byToken;
    if (!how.private && this.botHasAccess) {
      // Only the nonce can tell whether the last attempt went through.
      if (this.noncesInDoubt.has(nonce)) ways = [BOT];
      else ways = !how.lasting && this.needsTokens('busy') ? [...byToken, BOT] : [BOT, ...byToken];
    }
    const sentAt = this.now;
    const sent = await this.send(ways, RequestMethod.Post, (way) =>
      way
        ? { path: Routes.webhook(this.applicationId, way.token), ...payloadOf(message, flags) }
        : {
            path: Routes.channelMessages(this.channelId),
            ...payloadOf(message, flags, (body) => ({ nonce, enforce_nonce: true, ...body })),
          },
    );
    if (sent.failed === 'unsure' && !this.unanswered.byToken) this.noncesInDoubt.add(nonce);
    if (sent.failed) return sent;
    this.noncesInDoubt.delete(nonce);
    const { way } = sent;
    const { id } = sent.message;
    if (way && isPublic && isEphemeral(sent.message)) {
      this.privateTokens.add(way.token);
      void this.retire({ id, key: keyOf(way, id) }, true);
      return { failed: 'stale' };
    }
    if (way?.origin) this.anchors.add(way.origin);
    // With a nonce, the message may be an earlier attempt's.
    if (way) this.deps.clock.answered(stampOf(id), sentAt);
    else this.deps.clock.arrived(stampOf(id));
    return { failed: false, posted: { id, key: way && keyOf(way, id) } };
  }

  async edit(posted: Posted, message: Message, isPrivate: boolean): Promise<Sent<{ message: APIMessage }>> {
    const sent = await this.change(posted, isPrivate, RequestMethod.Patch, payloadOf(message));
    // An old message can refuse edits for an hour (30046). A new one is quicker.
    return sent.failed === 'rate-limited' && sent.wait > MINUTE + SECOND ? { failed: 'no-route' } : sent;
  }

  /**
   * Deletes a message, or leaves `remnant` in its place. Tries a few times and then lets it be: a leftover copy
   * does no harm. Resolves to false if it gives up at once.
   */
  async retire(
    posted: Posted,
    isPrivate: boolean,
    remnant: Message | null = null,
    attempt = 1,
  ): Promise<boolean> {
    if (posted.id) this.anchors.delete(posted.id);
    const sent = await (remnant
      ? this.edit(posted, remnant, isPrivate)
      : this.change(posted, isPrivate, RequestMethod.Delete, {}));
    const mayPass = sent.failed === 'rate-limited' || sent.failed === 'unsure' || sent.failed === 'stale';
    if (!mayPass || attempt === RETIRE_ATTEMPTS) return !sent.failed;
    const wait = sent.failed === 'rate-limited' ? sent.wait : attempt * SECOND;
    this.deps.clock.after(wait, () => void this.retire(posted, isPrivate, remnant, attempt + 1));
    return true;
  }

  private get channelId(): string {
    return this.place.channelId;
  }

  private get now(): number {
    return this.deps.clock.local.now();
  }

  private isResting(way: Way): boolean {
    const refused = this.refusals.get(way && way.token);
    return !!refused && refused.count >= REFUSALS.final && this.now - refused.at < REFUSALS.rest;
  }

  private change(
    { id, key }: Posted,
    isPrivate: boolean,
    method: RequestMethod,
    payload: Payload,
  ): Promise<Sent<{ message: APIMessage }>> {
    const byKey = key ? [key] : [];
    const asBot = !isPrivate && id !== null ? [BOT] : [];
    const shunned = this.unanswered.byToken && this.now - this.unanswered.at < SHUNNED_FOR;
    // What a channel allows by token is then kept for the hands, which have no other route.
    const botFirst =
      (shunned || this.deps.api.limits.editsAreScarce(this.channelId)) && !this.needsTokens('full');
    return this.send(botFirst ? [...asBot, ...byKey] : [...byKey, ...asBot], method, (way) => ({
      path: way
        ? Routes.webhookMessage(this.applicationId, way.token, way.target)
        : Routes.channelMessage(this.channelId, String(id)),
      ...payload,
    }));
  }

  /** Takes the first of the ways that is open. If none is, the wait is for the one that opens first. */
  private async send<T extends Token>(
    ways: readonly Way<T>[],
    method: RequestMethod,
    request: (way: Way<T>) => Omit<Request, 'method'>,
  ): Promise<Sent<{ message: APIMessage; way: Way<T> }>> {
    const { channelId } = this;
    const isStale = this.deps.api.watchErasures();
    let wait = Infinity;
    for (const way of ways) {
      if (this.lost || (way ? this.ageOf(way) === Infinity : !this.botHasAccess)) continue;
      // A follow-up takes no nonce.
      const repeatable = !way || method !== RequestMethod.Post;
      const sent = await this.attempt(way, {
        method,
        channelId,
        shows: this.shows,
        isStale,
        repeatable,
        ...request(way),
      });
      if (!sent.failed) return { way, ...sent };
      if (sent.failed === 'no-route') continue;
      if (sent.failed !== 'rate-limited') return sent;
      wait = Math.min(wait, sent.wait);
      if (!way && method === RequestMethod.Post && sent.wait <= WORTH_WAITING) break;
    }
    return wait < Infinity ? { failed: 'rate-limited', wait } : { failed: 'no-route' };
  }

  private async attempt(way: Way, request: Request): Promise<Sent<{ message: APIMessage }>> {
    const { api, followUps, observations } = this.deps;
    const send = (): Promise<Result<APIMessage>> => (way ? api.byToken(request) : api.asBot(request));
    const result = await (way && request.method === RequestMethod.Post ? followUps.spend(way, send) : send());
    if (!result.failed) {
      this.refusals.delete(way && way.token);
      if (way && !this.botHasAccess && this.deps.hasBot(this.place.guildId))
        observations.once('token routes work where the bot has no access to the channel');
      return { failed: false, message: result.body };
    }
    if (result.failed === 'refused') return this.learnFrom(result, way, request);
    if (result.failed === 'unsure') this.unanswered = { byToken: way !== BOT, at: this.now };
    return result;
  }

  private learnFrom(refusal: Refused, way: Way, sent: Request): Miss {
    const { status, code, reason } = (this.refusal = refusal);
    const isPost = sent.method === RequestMethod.Post;
    const forbidden = code === Code.MissingAccess || code === Code.MissingPermissions;
    if (code === Code.UnknownMessage && !isPost) return { failed: 'message-gone' };
    // Another token may have some left.
    if (code === Code.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages) return { failed: 'no-route' };
    if (code === Code.UnknownChannel || code === Code.ThreadLocked) {
      this.lost = true;
    } else if (code === Code.InvalidActionOnArchivedThread) {
      // The bot's own post reopens an archived thread. If that is refused too, nothing will.
      this.lost ||= !way && isPost;
    } else if (![401, 403, 404].includes(status)) {
      this.deps.log.warn({ channel: this.channelId, status, code, reason }, 'Discord rejected a message');
      return { failed: 'rejected' };
    } else if (forbidden && !way) {
      this.deniedUntil = this.now + DISTRUST_FOR;
    } else {
      if (forbidden) this.deps.observations.once('a token route was refused for a missing permission');
      const before = this.refusals.get(way && way.token)?.count ?? 0;
      const count = status === 401 ? REFUSALS.final : before + 1;
      this.refusals.set(way && way.token, { count, at: this.now });
      if (count < REFUSALS.final) return { failed: 'rate-limited', wait: backoff(count, SECOND, MINUTE) };
    }
    return { failed: 'no-route' };
  }
}
