import { isDeepStrictEqual } from 'node:util';
import {
  InteractionResponseType as Type,
  MessageFlags,
  RequestMethod,
  RESTJSONErrorCodes,
  Routes,
  type APIMessage,
  type RESTPostAPIInteractionCallbackWithResponseResult,
} from 'discord.js';
import type { Logger } from 'pino';
import { MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import { sleep, within } from '../../lib/sleep.js';
import { note, type Message } from '../../views/components.js';
import type { Api, Meter, Result } from '../rest/api.js';
import type { FollowUps } from '../rest/follow-ups.js';
import { isEphemeral, payloadOf, type Payload } from '../rest/payload.js';
import { tokenOf } from '../rest/tokens.js';
import { Unsent, type Renderable } from '../rest/unsent.js';
import type { Deferrals } from './deferrals.js';

type Showing =
  | {
      readonly type: Type.ChannelMessageWithSource;
      readonly message: Renderable;
      readonly private: boolean;
      readonly wantId?: boolean;
    }
  | { readonly type: Type.UpdateMessage; readonly message: Renderable };

/** Shows "thinking…" in a new message, or shows nothing. */
export type Deferring =
  | { readonly type: Type.DeferredChannelMessageWithSource; readonly private: boolean }
  | { readonly type: Type.DeferredMessageUpdate };

export type Answer = Showing | { readonly type: Type.DeferredMessageUpdate };

/** What was sent to buy time for the answer. */
export interface Deferral {
  readonly as: Deferring;
  readonly answered: Promise<Answered>;
}

export interface Answered {
  /** If so, the interaction's token works. */
  readonly taken: boolean;
  /** The token's original: the message that was pressed, or a new one. A new one's is known with `wantId`. */
  readonly messageId: string | null;
  /** Whether everybody sees that message. */
  readonly public?: boolean;
  /** It was meant for everybody, and Discord says that it made it private. Known with `wantId`. */
  readonly madePrivate?: boolean;
  /** The answer came after a deferral, and is that message, where the token's original is another. */
  readonly followUpId?: string;
  /** Another process on the same bot token answered first. */
  readonly byRival?: boolean;
}

interface Asked {
  readonly id: string;
  readonly token: string;
  readonly applicationId: string;
  readonly club?: { readonly id: string; readonly hasBot: boolean };
  /** On the local clock. */
  readonly receivedAt: number;
  /** The message that was pressed. */
  readonly messageId?: string | null;
  readonly onPrivateMessage?: boolean;
  /** What stands in for an answer: one that an erasure overtook and can't be rendered again, or that a stop cut off. */
  apology(trouble: 'outdated' | 'stopped'): string;
}

const PRIVATE_REPLY = { type: Type.ChannelMessageWithSource, private: true };
const ATTEMPTS = 4;
const LOSSES_REMEMBERED = 10_000;
const TIME_TO_ANSWER = 3 * SECOND;
/** An answer that shows what is still on its way to the disk is deferred after this long. */
const WAIT_FOR_DISK = SECOND / 2;
const NOT_TAKEN: Answered = { taken: false, messageId: null };

/** Gets an answer to Discord within the three seconds that it allows. */
export class Answerer {
  private readonly lost = new Set<string>();
  private toldOfRivalAt = -Infinity;

  constructor(
    private readonly api: Api,
    private readonly followUps: FollowUps,
    private readonly deferrals: Deferrals,
    private readonly clock: Clock,
    private readonly log: Logger,
    private readonly meter?: Meter,
  ) {}

  /** Whatever the answer, it is shown as it would have been without the `deferral`. */
  async send(asked: Asked, answer: Answer, deferral?: Deferral | null): Promise<Answered> {
    if (!('message' in answer))
      return deferral ? this.dropDeferred(asked, deferral) : this.callBack(asked, answer);
    const unsent = new Unsent(this.api, answer.message, asked.club?.id);
    if (deferral) return this.sendLate(asked, answer, unsent, deferral);
    const syncing = asked.club && this.api.onDisk(asked.club.id);
    if (syncing && (await within(this.clock, WAIT_FOR_DISK, syncing)) === null)
      return this.sendLate(asked, answer, unsent, this.defer(asked, deferringOf(answer)));
    return this.callBack(asked, answer, unsent);
  }

  defer(asked: Asked, as: Deferring): Deferral {
    const answered = this.callBack(asked, as);
    if (as.type === Type.DeferredChannelMessageWithSource)
      void answered.then(({ taken }) => taken && this.deferrals.began(asked.token, asked.apology('stopped')));
    return { as, answered };
  }

  /** Answers an autocomplete. It is tried once, since the next key asks again. */
  suggest({ id, token }: Pick<Asked, 'id' | 'token'>, choices: readonly object[]): void {
    void this.api.answer({
      method: RequestMethod.Post,
      path: Routes.interactionCallback(id, token),
      body: { type: Type.ApplicationCommandAutocompleteResult, data: { choices } },
    });
  }

  /** Changes the message that was the answer, once Discord has taken that. */
  async revise(asked: Asked, message: Renderable, answered: Promise<Answered>): Promise<void> {
    const unsent = new Unsent(this.api, message, asked.club?.id);
    const { taken, followUpId } = await answered;
    if (taken) await this.edit(asked, unsent, followUpId);
  }

  /** Deletes the message that was the answer. */
  async withdraw({ applicationId, token }: Asked, { followUpId }: Answered): Promise<void> {
    const path = Routes.webhookMessage(applicationId, token, followUpId);
    await this.insist(this.clock.now(), () =>
      this.api.byToken({ method: RequestMethod.Delete, path, repeatable: true }),
    );
  }

  /** Whether another copy of the bot answered that interaction, and so deals the table that it opened. */
  wasRivals(interactionId: string): boolean {
    return this.lost.has(interactionId);
  }

  private async callBack(asked: Asked, answer: Answer | Deferring, unsent?: Unsent): Promise<Answered> {
    const wantsId = 'wantId' in answer && answer.wantId;
    const query = wantsId ? '?with_response=true' : '';

    let isOutdated = false;
    const { result, inDoubt } = await this.insist(asked.receivedAt, () => {
      const message = unsent?.current();
      isOutdated = message === null;
      return this.api.answer<RESTPostAPIInteractionCallbackWithResponseResult | null>({
        method: RequestMethod.Post,
        path: Routes.interactionCallback(asked.id, asked.token) + query,
        ...(message === null ? callbackOf(PRIVATE_REPLY, outdatedNote(asked)) : callbackOf(answer, message)),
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
      if (isOutdated) return NOT_TAKEN;
      if (!result.failed) return taken(asked, answer, result.body?.resource?.message ?? null);
      // The id was in the reply that was lost.
      return taken(asked, answer, wantsId ? await this.findShown(asked) : null);
    }
    // The pressed message was deleted meanwhile, and the press still needs an answer.
    if (code === RESTJSONErrorCodes.UnknownMessage && answer.type === Type.UpdateMessage) {
      await this.callBack(asked, { type: Type.DeferredMessageUpdate });
      return NOT_TAKEN;
    }
    const shown =
      inDoubt || code === RESTJSONErrorCodes.UnknownInteraction ? await this.findShown(asked) : null;
    if (shown) return taken(asked, answer, shown);
    this.log.warn({ interaction: asked.id, ...result }, 'Discord did not take an answer');
    return NOT_TAKEN;
  }

  private async sendLate(
    asked: Asked,
    answer: Showing,
    unsent: Unsent,
    deferral: Deferral,
  ): Promise<Answered> {
    const fits = isDeepStrictEqual(deferral.as, deferringOf(answer));
    const deferred = await (fits ? deferral.answered : this.dropDeferred(asked, deferral));
    if (!deferred.taken) return deferred;
    if (fits) {
      const result = await this.edit(asked, unsent);
      if (!result.failed) this.deferrals.ended(asked.token);
      if (result.failed || unsent.current() === null) return NOT_TAKEN;
      return taken(asked, answer, 'wantId' in answer && answer.wantId ? result.body : null);
    }
    // The pressed message is out of this token's reach. Its lane has other ways.
    if (answer.type === Type.UpdateMessage) return NOT_TAKEN;
    const result = await this.followUp(asked, unsent, answer.private);
    if (result.failed || unsent.current() === null) return NOT_TAKEN;
    const { id } = result.body;
    return {
      taken: true,
      messageId: id,
      followUpId: id,
      madePrivate: !answer.private && isEphemeral(result.body),
    };
  }

  /** Takes away a "thinking…" that nothing will fill. */
  private async dropDeferred(asked: Asked, { as, answered }: Deferral): Promise<Answered> {
    const deferred = await answered;
    if (deferred.taken && as.type === Type.DeferredChannelMessageWithSource) {
      await this.withdraw(asked, deferred);
      this.deferrals.ended(asked.token);
    }
    return deferred;
  }

  private async edit(asked: Asked, unsent: Unsent, messageId?: string): Promise<Result<APIMessage>> {
    const { result } = await this.insist(this.clock.now(), () =>
      this.api.byToken<APIMessage>({
        method: RequestMethod.Patch,
        path: Routes.webhookMessage(asked.applicationId, asked.token, messageId),
        shows: asked.club?.id,
        ...payloadOf(unsent.current() ?? outdatedNote(asked)),
        isStale: unsent.isStale,
        repeatable: true,
      }),
    );
    return result;
  }

  /** One that got no reply isn't sent again, since no nonce would keep it from showing twice. */
  private async followUp(asked: Asked, unsent: Unsent, isPrivate: boolean): Promise<Result<APIMessage>> {
    const send = (): Promise<Result<APIMessage>> => {
      const message = unsent.current();
      return this.api.byToken({
        method: RequestMethod.Post,
        path: Routes.webhook(asked.applicationId, asked.token),
        shows: asked.club?.id,
        ...payloadOf(message ?? outdatedNote(asked), isPrivate || !message ? MessageFlags.Ephemeral : 0),
        isStale: unsent.isStale,
      });
    };
    const spend = (): Promise<Result<APIMessage>> => this.followUps.spend(tokenOf(asked), send);
    return (await this.insist(this.clock.now(), spend, { repeatable: false })).result;
  }

  /** Discord can say that it doesn't know an interaction, and yet show the answer. Only then does its token work. */
  private async findShown({ applicationId, token }: Asked): Promise<APIMessage | null> {
    const request = { method: RequestMethod.Get, path: Routes.webhookMessage(applicationId, token) };
    const { result } = await this.insist(this.clock.now(), () => this.api.byToken<APIMessage>(request));
    return result.failed ? null : result.body;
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
    { repeatable = true } = {},
  ): Promise<{ result: Result<T>; inDoubt: boolean }> {
    let inDoubt = false;
    for (let attempt = 1; ; attempt++) {
      const result = await send();
      inDoubt ||= result.failed === 'unsure';
      const isFinal = !result.failed || result.failed === 'refused' || (inDoubt && !repeatable);
      if (isFinal || attempt === ATTEMPTS) return { result, inDoubt };
      const wait = result.failed === 'rate-limited' ? result.wait : 0;
      if (wait > 0 && this.clock.now() + wait > since + TIME_TO_ANSWER) return { result, inDoubt };
      if (wait > 0) await sleep(this.clock, wait);
    }
  }
}

function outdatedNote(asked: Asked): Message {
  return note(asked.apology('outdated'));
}

function deferringOf(answer: Showing): Deferring {
  return answer.type === Type.UpdateMessage
    ? { type: Type.DeferredMessageUpdate }
    : { type: Type.DeferredChannelMessageWithSource, private: answer.private };
}

function taken(asked: Asked, answer: Answer | Deferring, shown: APIMessage | null): Answered {
  if (answer.type === Type.ChannelMessageWithSource) {
    const madePrivate = !answer.private && shown !== null && isEphemeral(shown);
    return {
      taken: true,
      messageId: shown?.id ?? null,
      public: !answer.private && !madePrivate,
      madePrivate,
    };
  }
  if (answer.type === Type.DeferredChannelMessageWithSource) return { taken: true, messageId: null };
  return { taken: true, messageId: asked.messageId ?? null, public: !asked.onPrivateMessage };
}

function callbackOf(answer: { type: Type; private?: boolean }, message?: Message): Payload {
  const { type } = answer;
  const flags = answer.private ? MessageFlags.Ephemeral : 0;
  if (message) return payloadOf(message, flags, (data) => ({ type, data }));
  return { body: { type, data: flags ? { flags } : undefined } };
}
