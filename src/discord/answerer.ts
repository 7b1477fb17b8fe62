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
import { SECOND, type Clock } from '../lib/clock.js';
import type { Message } from '../views/components.js';
import { payloadOf, type Api, type Request, type Result, type Meter } from './api.js';

export type Answer =
  | {
      readonly type: InteractionResponseType.ChannelMessageWithSource;
      readonly message: Message;
      readonly private: boolean;
      readonly wantId?: boolean;
    }
  | { readonly type: InteractionResponseType.DeferredChannelMessageWithSource }
  | { readonly type: InteractionResponseType.DeferredMessageUpdate }
  | { readonly type: InteractionResponseType.UpdateMessage; readonly message: Message };

/** When `taken`, the interaction's token works. `messageId` is known for a new message sent with `wantId`. */
export interface Answered {
  readonly taken: boolean;
  readonly messageId: string | null;
}

interface Asked {
  readonly id: string;
  readonly token: string;
  readonly applicationId: string;
  /** On the local clock. */
  readonly receivedAt: number;
}

const ATTEMPTS = 4;
const TIME_TO_ANSWER = 3 * SECOND;
const WITH_RESPONSE = new URLSearchParams({ with_response: 'true' });

/** Gets an answer to Discord within the three seconds that it allows. */
export class Answerer {
  constructor(
    private readonly api: Api,
    private readonly clock: Clock,
    private readonly log: Logger,
    private readonly meter?: Meter,
  ) {}

  async send(asked: Asked, answer: Answer): Promise<Answered> {
    const result = await this.insist<RESTPostAPIInteractionCallbackWithResponseResult | null>(
      asked.receivedAt,
      {
        method: RequestMethod.Post,
        fullRoute: Routes.interactionCallback(asked.id, asked.token),
        body: { type: answer.type, data: dataOf(answer) },
        query: 'wantId' in answer && answer.wantId ? WITH_RESPONSE : undefined,
      },
    );
    // "Already acknowledged" means that an attempt whose reply was lost got through.
    if (
      !result.failed ||
      (result.failed === 'refused' &&
        result.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)
    ) {
      this.meter?.acknowledged(this.clock.now() - asked.receivedAt);
      return { taken: true, messageId: (!result.failed && result.body?.resource?.message?.id) || null };
    }
    this.log.warn({ interaction: asked.id, ...result }, 'Discord did not take an answer');
    return { taken: false, messageId: null };
  }

  /** Fills in a reply that was deferred. */
  async complete(asked: Asked, message: Message): Promise<Answered> {
    const result = await this.insist<APIMessage>(this.clock.now(), {
      method: RequestMethod.Patch,
      fullRoute: Routes.webhookMessage(asked.applicationId, asked.token),
      ...payloadOf(message),
    });
    return { taken: !result.failed, messageId: null };
  }

  private async insist<T>(since: number, request: Request): Promise<Result<T>> {
    for (let attempt = 1; ; attempt++) {
      const result = await this.api.byToken<T>(request);
      if (!result.failed || result.failed === 'refused' || attempt === ATTEMPTS) return result;
      const wait = result.failed === 'rate-limited' ? result.wait : 0;
      if (wait > 0 && this.clock.now() + wait > since + TIME_TO_ANSWER) return result;
      if (wait > 0) await new Promise<void>((resolve) => this.clock.after(wait, resolve));
    }
  }
}

function dataOf(answer: Answer): object | undefined {
  if ('message' in answer) return payloadOf(answer.message, 'private' in answer && answer.private).body;
  const thinking = answer.type === InteractionResponseType.DeferredChannelMessageWithSource;
  return thinking ? { flags: MessageFlags.Ephemeral } : undefined;
}
