import { randomUUID } from 'node:crypto';
import { InteractionType, MessageFlags } from 'discord.js';
import type { WebSocket } from 'ws';
import { MINUTE, SECOND, type Cancel } from '../lib/clock.js';
import { Autocompletes, type Choice } from './autocompletes.js';
import type { CommandOption } from './commands.js';
import type { Directory } from './directory.js';
import type { Gateway } from './gateway.js';
import { isInstalled, stillHeld, type Installs } from './installs.js';
import { Interaction, type Outcome } from './interaction.js';
import { callbackBody, type MessageBody } from './message-schema.js';
import type { Messages } from './messages.js';
import { APPLICATION, isHiddenFrom, type Channel, type Member, type Message, type Upload } from './model.js';
import { messageJson, placeJson } from './payloads.js';
import { invalidForm, NotPossible, parseForm, refusal } from './refusals.js';
import { MAX_UPLOAD_BYTES } from './rest/request-body.js';

const ANSWER_WITHIN = 3 * SECOND;
const TOKEN_LIFE = 15 * MINUTE;

/** How an interaction travels to the bot. Its id and its 3 seconds date from the press all the same. */
export interface Delivery {
  /** Keep it until `deliver()` is called. */
  hold?: boolean;
  delayMs?: number;
}

/** What a person did: a slash command (by its name), or a use of a message's component. */
interface Act {
  member: Member;
  channel: Channel;
  command: string | null;
  pressed: Message | null;
  installs: Installs;
  data: object;
}

/** What an interaction's token may touch. */
interface Grant extends Omit<Act, 'data'> {
  id: string;
  createdAt: number;
  original: Message | null;
  followUps: Message[];
}

interface Pending {
  interaction: Interaction;
  cancelDeadline: Cancel;
  /** The connection that it went out on, until the bot tries to answer. */
  sentOn: WebSocket | null;
}

export class Interactions {
  private readonly grants = new Map<string, Grant>();
  private readonly pending = new Map<string, Pending>();
  private readonly autocompletes: Autocompletes;
  private sweptAt = 0;

  constructor(
    private readonly directory: Directory,
    private readonly gateway: Gateway,
    private readonly messages: Messages,
  ) {
    this.autocompletes = new Autocompletes(directory.clock);
  }

  get awaitingAnswer(): number {
    let count = 0;
    for (const { sentOn } of this.pending.values()) if (sentOn && sentOn.readyState === sentOn.OPEN) count++;
    return count;
  }

  /** Starts an interaction, or a refused one if `prepare` finds that the person can't do it. */
  start(description: string, delivery: Delivery, prepare: () => Act): Interaction {
    const id = this.directory.ids.next();
    try {
      const act = prepare();
      if (act.channel.guild.unavailable) throw new NotPossible('The server is unavailable.');
      return this.send(id, description, delivery, act);
    } catch (error) {
      if (!(error instanceof NotPossible)) throw error;
      const refused = new Interaction(id, description, () => {});
      refused.settle({ state: 'refused', reason: error.message });
      return refused;
    }
  }

  /** Asks the bot for suggestions. Resolves to null if it gives none in time. */
  autocomplete({ data, ...act }: Act, option: CommandOption): Promise<Choice[] | null> {
    const grant = this.grant(this.directory.ids.next(), act);
    const token = tokenFor(grant.id);
    const json = {
      ...interactionJson(grant, token, data),
      type: InteractionType.ApplicationCommandAutocomplete,
    };
    const choices = this.autocompletes.await(token, option);
    this.gateway.dispatch(act.channel.guild, 'INTERACTION_CREATE', json);
    return choices;
  }

  noteAttempt(id: string): void {
    const pending = this.pending.get(id);
    if (pending) pending.sentOn = null;
  }

  /** Applies a callback, and returns what `with_response` would ask for. */
  answer(id: string, token: string, body: unknown, uploads: readonly Upload[]): () => object {
    if (this.autocompletes.answer(token, body))
      return () => ({ interaction: { id, type: InteractionType.ApplicationCommandAutocomplete } });
    const grant = this.grants.get(token);
    const pending = this.pending.get(id);
    if (grant?.id !== id) throw refusal('unknownInteraction');
    if (grant.original) throw refusal('alreadyAcknowledged');
    const afterMs = this.directory.clock.now() - grant.createdAt;
    if (!pending || afterMs > ANSWER_WITHIN) throw refusal('unknownInteraction');

    const { type, data } = parseForm(callbackBody, body);
    const message = this.apply(grant, type, data ?? {}, uploads);
    grant.original = message;
    pending.cancelDeadline();
    this.settle(pending.interaction, { state: 'answered', type, message, afterMs });
    return () => ({
      interaction: {
        id,
        type: typeOf(grant),
        response_message_id: message.id,
        response_message_loading: type === 5,
        response_message_ephemeral: message.onlyFor !== null,
      },
      resource: type === 4 || type === 7 ? { type, message: messageJson(message) } : { type },
    });
  }

  /** What a webhook token grants now. */
  grantFor(token: string): Grant & { original: Message } {
    const grant = this.grants.get(token);
    if (!grant || this.directory.clock.now() - grant.createdAt >= TOKEN_LIFE) throw refusal('invalidToken');
    const installs = stillHeld(this.directory, grant.member, grant.installs);
    if (!grant.original || !isInstalled(installs)) throw refusal('unknownWebhook');
    if (grant.channel.deleted) throw refusal('unknownChannel');
    return { ...grant, original: grant.original };
  }

  close(): void {
    this.autocompletes.close();
    for (const { cancelDeadline } of this.pending.values()) cancelDeadline();
  }

  private apply(grant: Grant, type: 4 | 5 | 6 | 7, body: MessageBody, uploads: readonly Upload[]): Message {
    const { channel, pressed } = grant;
    if (channel.deleted && type !== 6) throw refusal('unknownChannel');
    if (type === 4) return this.messages.post(channel, body, uploads, grant);
    if (type === 5) {
      if ((body.flags ?? 0) & ~MessageFlags.Ephemeral)
        throw invalidForm(['data', 'flags'], 'A deferred reply takes only the EPHEMERAL flag');
      return this.messages.postLoading(channel, body.flags ?? 0, grant);
    }
    if (!pressed) throw invalidForm(['type'], 'Only an interaction with a component can update its message');
    if (type === 7) this.messages.edit(pressed, body, uploads);
    return pressed;
  }

  private send(id: string, description: string, delivery: Delivery, { data, ...act }: Act): Interaction {
    const { clock } = this.directory;
    const { member, channel } = act;
    if (channel.deleted) throw new NotPossible('The channel was deleted.');
    if (!isInstalled(act.installs)) throw new NotPossible('The application was removed.');
    if (!channel.guild.members.has(member.id)) throw new NotPossible(`${member.name} is not here.`);
    if (isHiddenFrom(member, channel)) throw new NotPossible(`${member.name} can't see #${channel.name}.`);

    this.sweep();
    const grant = this.grant(id, act);
    const token = tokenFor(id);
    const json = interactionJson(grant, token, data);
    const interaction = new Interaction(id, description, () =>
      this.gateway.dispatch(channel.guild, 'INTERACTION_CREATE', json, this.noteSent.bind(this, id)),
    );
    const cancelDeadline = clock.after(ANSWER_WITHIN, () =>
      this.settle(interaction, { state: 'failed', reason: 'The bot did not answer within 3 seconds.' }),
    );
    this.grants.set(token, grant);
    this.pending.set(id, { interaction, cancelDeadline, sentOn: null });
    this.directory.emit('sent', interaction, act);
    if (delivery.delayMs) clock.after(delivery.delayMs, interaction.deliver);
    else if (!delivery.hold) interaction.deliver();
    return interaction;
  }

  private grant(id: string, act: Omit<Act, 'data'>): Grant {
    return { id, createdAt: this.directory.clock.now(), original: null, followUps: [], ...act };
  }

  private settle(interaction: Interaction, outcome: Outcome): void {
    this.pending.delete(interaction.id);
    interaction.settle(outcome);
    this.directory.emit('settled', interaction);
  }

  private noteSent(id: string, socket: WebSocket): void {
    const pending = this.pending.get(id);
    if (pending) pending.sentOn = socket;
  }

  private sweep(): void {
    const now = this.directory.clock.now();
    if (now - this.sweptAt < MINUTE) return;
    this.sweptAt = now;
    for (const [token, { createdAt }] of this.grants) {
      if (now - createdAt < TOKEN_LIFE) break;
      this.grants.delete(token);
    }
  }
}

function tokenFor(id: string): string {
  return Buffer.from(`interaction:${id}:${randomUUID()}${randomUUID()}`).toString('base64url');
}

function typeOf({ pressed }: Grant): InteractionType {
  return pressed ? InteractionType.MessageComponent : InteractionType.ApplicationCommand;
}

function interactionJson(grant: Grant, token: string, data: object): object {
  const { id, member, channel, pressed } = grant;
  return {
    id,
    token,
    type: typeOf(grant),
    version: 1,
    application_id: APPLICATION.id,
    data,
    message: pressed ? messageJson(pressed) : undefined,
    locale: member.locale,
    entitlements: [],
    attachment_size_limit: MAX_UPLOAD_BYTES,
    ...placeJson(member, channel, grant.installs),
  };
}
