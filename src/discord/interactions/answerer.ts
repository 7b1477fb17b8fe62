import {
  InteractionResponseType,
  MessageFlags,
  RequestMethod,
  RESTJSONErrorCodes,
  Routes,
  type APIMessage,
  type RESTPostAPIInteractionCallbackWithResponseResult,
} from 'discord.js';
import type { Logger } from 'pino';
import { MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import { sleep } from '../../lib/sleep.js';
import type { Message } from '../../views/components.js';
import type { Api, Meter, Result } from '../rest/api.js';
import { payloadOf, type Payload } from '../rest/payload.js';
import { Unsent, type Renderable } from '../rest/unsent.js';

export type Answer =
  | {
      readonly type: InteractionResponseType.ChannelMessageWithSource;
      readonly message: Renderable;
      readonly private: boolean;
      readonly wantId?: boolean;
    }
  | { readonly type: InteractionResponseType.DeferredChannelMessageWithSource }
  | { readonly type: InteractionResponseType.DeferredMessageUpdate }
  | { readonly type: InteractionResponseType.UpdateMessage; readonly message: Renderable };

export interface Answered {
  /** If so, the interaction's token works. */
  readonly taken: boolean;
  /** The token's original: the message that was pressed, or a new one. A new one's is known with `wantId`. */
  readonly messageId: string | null;
  /** Whether everybody sees that message. */
  readonly public?: boolean;
  /** Another process on the same bot token answered first. */
  readonly byRival?: boolean;
}

interface Asked {
  readonly id: string;
  readonly token: string;
  readonly applicationId: string;
  readonly club?: { readonly id: string };
  /** On the local clock. */
  readonly receivedAt: number;
  /** The message that was pressed. */
  readonly messageId?: string | null;
  readonly onPrivateMessage?: boolean;
  /** Stands in for an answer that an erasure overtook, and that can't be rendered again. */
  outdatedNote(): Message;
}

const PRIVATE_REPLY = { type: InteractionResponseType.ChannelMessageWithSource, private: true };
const ATTEMPTS = 4;
const LOSSES_REMEMBERED = 10_000;
const TIME_TO_ANSWER = 3 * SECOND;

/** Gets an answer to Discord within the three seconds that it allows. */
export class Answerer {
  private readonly lost = new Set<string>();
  private toldOfRivalAt = -Infinity;

  constructor(
    private readonly api: Api,
    private readonly clock: Clock,
    private readonly log: Logger,
    private readonly meter?: Meter,
  ) {}

  async send(asked: Asked, answer: Answer): Promise<Answered> {
    const query = 'wantId' in answer && answer.wantId ? '?with_response=true' : '';
    const unsent = 'message' in answer ? new Unsent(this.api, answer.message, asked.club?.id) : null;
    let isOutdated = false;
    const { result, inDoubt } = await this.insist(asked.receivedAt, () => {
      const message = unsent?.current();
      isOutdated = message === null;
      return this.api.answer<RESTPostAPIInteractionCallbackWithResponseResult | null>({
        method: RequestMethod.Post,
        path: Routes.interactionCallback(asked.id, asked.token) + query,
        ...(message === null ? callbackOf(PRIVATE_REPLY, asked.outdatedNote()) : callbackOf(answer, message)),
        shows: unsent ? asked.club?.id : undefined,
        isStale: unsent?.isStale,
        repeatable: true,
      });
    });
    const code = result.failed === 'refused' ? result.code : null;
    const answeredBefore = code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
    if (answeredBefore && !inDoubt) return this.lostToRival(asked.id);
    if (!result.failed || answeredBefore) {
      this.meter?.acknowledged(this.clock.now() - asked.receivedAt);
      if (isOutdated) return { taken: false, messageId: null };
      return taken(asked, answer, (!result.failed && result.body?.resource?.message?.id) || null);
    }
    // The pressed message was deleted meanwhile, and the press still needs an answer.
    if (code === RESTJSONErrorCodes.UnknownMessage && answer.type === InteractionResponseType.UpdateMessage) {
      await this.send(asked, { type: InteractionResponseType.DeferredMessageUpdate });
      return { taken: false, messageId: null };
    }
    const shownId =
      inDoubt || code === RESTJSONErrorCodes.UnknownInteraction ? await this.findShown(asked) : null;
    if (shownId) return taken(asked, answer, shownId);
    this.log.warn({ interaction: asked.id, ...result }, 'Discord did not take an answer');
    return { taken: false, messageId: null };
  }

  /** Whether another copy of the bot answered that interaction, and so deals the table that it opened. */
  wasRivals(interactionId: string): boolean {
    return this.lost.has(interactionId);
  }

  /** Fills in a reply that was deferred, or changes one, once Discord has taken the `first` answer. */
  async complete(asked: Asked, message: Renderable, first: Promise<Answered>): Promise<Answered> {
    const unsent = new Unsent(this.api, message, asked.club?.id);
    if (!(await first).taken) return first;
    const { result } = await this.insist(this.clock.now(), () =>
      this.api.byToken({
        method: RequestMethod.Patch,
        path: Routes.webhookMessage(asked.applicationId, asked.token),
        shows: asked.club?.id,
        ...payloadOf(unsent.current() ?? asked.outdatedNote()),
        isStale: unsent.isStale,
        repeatable: true,
      }),
    );
    return { taken: !result.failed, messageId: null };
  }

  /** Discord can say that it doesn't know an interaction, and yet show the answer. Only then does its token work. */
  private async findShown({ applicationId, token }: Asked): Promise<string | null> {
    const request = { method: RequestMethod.Get, path: Routes.webhookMessage(applicationId, token) };
    const { result } = await this.insist(this.clock.now(), () => this.api.byToken<APIMessage>(request));
    return result.failed ? null : result.body.id;
  }

  private lostToRival(id: string): Answered {
    this.lost.add(id);
    if (this.lost.size > LOSSES_REMEMBERED) this.lost.delete(this.lost.values().next().value ?? id);
    const now = this.clock.now();
    if (now - this.toldOfRivalAt >= MINUTE) {
      this.toldOfRivalAt = now;
      this.log.warn(
        'Another copy of the bot is running on this DISCORD_TOKEN, and answered a player first. Stop one of the two, or reset the token',
      );
    }
    return { taken: false, messageId: null, byRival: true };
  }

  /** `inDoubt`: some attempt may have been carried out without our hearing of it. */
  private async insist<T>(
    since: number,
    send: () => Promise<Result<T>>,
  ): Promise<{ result: Result<T>; inDoubt: boolean }> {
    let inDoubt = false;
    for (let attempt = 1; ; attempt++) {
      const result = await send();
      inDoubt ||= result.failed === 'unsure';
      if (!result.failed || result.failed === 'refused' || attempt === ATTEMPTS) return { result, inDoubt };
      const wait = result.failed === 'rate-limited' ? result.wait : 0;
      if (wait > 0 && this.clock.now() + wait > since + TIME_TO_ANSWER) return { result, inDoubt };
      if (wait > 0) await sleep(this.clock, wait);
    }
  }
}

function taken(asked: Asked, answer: Answer, newId: string | null): Answered {
  if (answer.type === InteractionResponseType.ChannelMessageWithSource)
    return { taken: true, messageId: newId, public: !answer.private };
  if (answer.type === InteractionResponseType.DeferredChannelMessageWithSource)
    return { taken: true, messageId: null };
  return { taken: true, messageId: asked.messageId ?? null, public: !asked.onPrivateMessage };
}

function callbackOf(
  answer: { type: InteractionResponseType; private?: boolean },
  message?: Message,
): Payload {
  const { type } = answer;
  if (message)
    return payloadOf(message, answer.private ? MessageFlags.Ephemeral : 0, (data) => ({ type, data }));
  const thinking = type === InteractionResponseType.DeferredChannelMessageWithSource;
  return { body: { type, data: thinking ? { flags: MessageFlags.Ephemeral } : undefined } };
}
