import { RequestMethod, RESTJSONErrorCodes as Code, Routes, type APIMessage } from 'discord.js';
import type { Logger } from 'pino';
import { MINUTE, SECOND } from '../lib/clock.js';
import { stampOf } from '../lib/snowflake.js';
import type { Message } from '../views/components.js';
import { payloadOf, type Api, type Failure, type Request, type Result } from './api.js';
import type { DiscordClock } from './discord-clock.js';
import type { Observations } from './observations.js';
import type { SpareTime } from './spare-time.js';

/** Discord's 15 minutes, less a margin for the way there. */
const TOKEN_LIFE = 14.5 * MINUTE;
const DELETE_ATTEMPTS = 4;

/** An interaction's token. It can post in the interaction's channel. */
export interface Token {
  readonly token: string;
  readonly issuedAt: number;
}

/** A token that can edit one particular message, which it knows as `target`. */
export interface Key extends Token {
  readonly target: string;
}

/** A message on Discord, and the freshest key to it. Its id is unknown only until somebody presses it. */
export interface Posted {
  id: string | null;
  key: Key | null;
}

export type Miss =
  | Exclude<Failure, { failed: 'refused' }>
  /** `no-route`: no usable token, and no access as the bot. `rejected`: Discord won't take this content. */
  | { readonly failed: 'no-route' | 'message-gone' | 'rejected' };

export type Sent<T> = ({ readonly failed: false } & T) | Miss;

export interface DeliveryDeps {
  readonly api: Api;
  readonly clock: DiscordClock;
  readonly log: Logger;
  readonly observations: Observations;
  readonly spareTime: SpareTime;
}

export function tokenOf(interaction: { readonly id: string; readonly token: string }): Token {
  return { token: interaction.token, issuedAt: stampOf(interaction.id) };
}

export function keyOf({ token, issuedAt }: Token, target = '@original'): Key {
  return { token, issuedAt, target };
}

/** The later of two tokens; interactions are not answered in order. */
export function fresher<T extends Token>(held: T | null | undefined, offered: T): T {
  return held && held.issuedAt > offered.issuedAt ? held : offered;
}

/** The ways into one table's channel: by token where there is one, else as the bot. */
export class ChannelRoutes {
  /** Cleared by a 403, and set again only by an interaction that says so, so that no 403 is repeated. */
  botHasAccess = true;
  /** The channel is deleted or locked. Nothing more is sent. */
  lost = false;
  private readonly revoked = new Set<string>();

  constructor(
    private readonly deps: DeliveryDeps,
    private readonly applicationId: string,
    private readonly channelId: string,
  ) {}

  /** Infinite for a token that can't be used. */
  ageOf(token: Token | null): number {
    if (!token || this.revoked.has(token.token)) return Infinity;
    const age = this.deps.clock.now() - token.issuedAt;
    return age < TOKEN_LIFE ? age : Infinity;
  }

  /** `nonce` (25 characters at most) lets Discord drop the bot's repeat of a post whose answer was lost. */
  async post(
    message: Message,
    token: Token | null,
    how: { private: boolean; nonce: string },
  ): Promise<Sent<{ posted: Posted & { id: string } }>> {
    const payload = payloadOf(message, how.private);
    const sentAt = this.deps.clock.local.now();
    const sent = await this.send(token, !how.private, (usable) =>
      usable
        ? {
            method: RequestMethod.Post,
            fullRoute: Routes.webhook(this.applicationId, usable.token),
            ...payload,
          }
        : {
            method: RequestMethod.Post,
            fullRoute: Routes.channelMessages(this.channelId),
            files: payload.files,
            body: { ...payload.body, nonce: how.nonce, enforce_nonce: true },
          },
    );
    if (sent.failed) return sent.failed === 'message-gone' ? { failed: 'no-route' } : sent;
    const { id } = sent.message;
    // With a nonce, the message may be an earlier attempt's.
    if (sent.token) this.deps.clock.answered(stampOf(id), sentAt);
    return { failed: false, posted: { id, key: sent.token && keyOf(sent.token, id) } };
  }

  edit(posted: Posted, message: Message, isPrivate: boolean): Promise<Sent<{ message: APIMessage }>> {
    return this.change(posted, isPrivate, { method: RequestMethod.Patch, ...payloadOf(message) });
  }

  /** Tries a few times and then lets it be: a leftover copy does no harm. */
  async delete(posted: Posted, isPrivate: boolean, attempt = 1): Promise<void> {
    const sent = await this.change(posted, isPrivate, { method: RequestMethod.Delete });
    if ((sent.failed !== 'rate-limited' && sent.failed !== 'unsure') || attempt === DELETE_ATTEMPTS) return;
    const wait = sent.failed === 'rate-limited' ? sent.wait : attempt * SECOND;
    this.deps.clock.after(wait, () => void this.delete(posted, isPrivate, attempt + 1));
  }

  private change(
    posted: Posted,
    isPrivate: boolean,
    request: Omit<Request, 'fullRoute'>,
  ): Promise<Sent<{ message: APIMessage }>> {
    const { id, key } = posted;
    return this.send(key, !isPrivate && id !== null, (usable) => ({
      fullRoute: usable
        ? Routes.webhookMessage(this.applicationId, usable.token, usable.target)
        : Routes.channelMessage(this.channelId, String(id)),
      ...request,
    }));
  }

  private async send<T extends Token>(
    token: T | null,
    botMay: boolean,
    request: (usable: T | null) => Request,
  ): Promise<Sent<{ message: APIMessage; token: T | null }>> {
    const usable = this.ageOf(token) < Infinity ? token : null;
    if (this.lost || (!usable && !(botMay && this.botHasAccess))) return { failed: 'no-route' };
    const { api, observations } = this.deps;
    const sent = request(usable);
    const result: Result<APIMessage> = await (usable ? api.byToken(sent) : api.asBot(sent));
    if (!result.failed) {
      if (usable && !this.botHasAccess)
        observations.once('token routes work where the bot has no access to the channel');
      return { failed: false, message: result.body, token: usable };
    }
    // An old message can refuse edits for an hour (30046). A new one is quicker.
    if (result.failed === 'rate-limited' && sent.method === RequestMethod.Patch && result.wait > MINUTE)
      return { failed: 'no-route' };
    if (result.failed !== 'refused') return result;
    const miss = this.learnFrom(result, usable, sent);
    return miss.failed === 'no-route' && usable ? this.send<T>(null, botMay, request) : miss;
  }

  private learnFrom(
    refusal: Extract<Failure, { failed: 'refused' }>,
    token: Token | null,
    sent: Request,
  ): Miss {
    const { status, code, reason } = refusal;
    if (code === Code.UnknownMessage) return { failed: 'message-gone' };
    if (code === Code.UnknownChannel || code === Code.ThreadLocked) {
      this.lost = true;
    } else if (code === Code.InvalidActionOnArchivedThread) {
      // The bot's own post reopens an archived thread. If that is refused too, nothing will.
      this.lost ||= !token && sent.method === RequestMethod.Post;
    } else if (![401, 403, 404].includes(status) || (status === 403 && sent.files)) {
      this.deps.log.warn({ channel: this.channelId, status, code, reason }, 'Discord rejected a message');
      return { failed: 'rejected' };
    } else if (token) {
      if (status === 403) this.deps.observations.once('a token route was refused for a missing permission');
      this.revoked.add(token.token);
    } else {
      this.botHasAccess = false;
    }
    return { failed: 'no-route' };
  }
}
