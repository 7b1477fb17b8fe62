import type {
  APIChatInputApplicationCommandInteraction,
  APIMessageComponentInteraction,
} from 'discord-api-types/v10';
import {
  ApplicationCommandOptionType,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  type APIApplicationCommandInteractionDataOption,
  type APIUser,
  type ChannelType,
} from 'discord.js';
import type { Person } from '../../tables/record.js';
import type { Message } from '../../views/components.js';
import type { Answer, Answered, Answerer } from './answerer.js';
import { allows, parentOf, type Club } from './club.js';

export type RawInteraction = APIChatInputApplicationCommandInteraction | APIMessageComponentInteraction;

/** A slash command or a press in a club, and the ways to answer it. None of them rejects. */
export class Interaction {
  readonly id: string;
  readonly token: string;
  readonly channelId: string;
  readonly user: Person;
  readonly applicationId: string;
  /** Resolves once Discord has taken the answer, or will no longer take it. */
  readonly answered: Promise<Answered>;
  /** Resolves once Discord has taken or refused a `defer`, and never without one. */
  readonly deferred: Promise<Answered>;
  private settleDeferred: (answered: Promise<Answered>) => void = () => undefined;
  private settle: (answered: Promise<Answered>) => void = () => undefined;
  private deferral: Promise<Answered> | null = null;
  hasAnswer = false;
  /** The last touch to whatever `reply`, `update` and `revise` send. */
  finishPrivate = (message: Message): Message => message;

  constructor(
    private readonly raw: RawInteraction,
    readonly club: Club,
    private readonly answerer: Answerer,
    readonly receivedAt: number,
  ) {
    this.id = raw.id;
    this.token = raw.token;
    this.applicationId = raw.application_id;

    this.channelId = raw.channel.id;
    this.user = personOf((raw.member?.user ?? raw.user) as APIUser, raw.member?.nick);
    this.answered = new Promise((resolve) => (this.settle = resolve));
    this.deferred = new Promise((resolve) => (this.settleDeferred = resolve));
  }

  /** The language of the user's Discord. */
  get locale(): string {
    return this.raw.locale;
  }

  /** The message that was pressed; null for a slash command. */
  get messageId(): string | null {
    return this.raw.message?.id ?? null;
  }

  /** What the pressed message held when Discord took the press. */
  get messageComponents(): Message['components'] {
    return this.raw.message?.components ?? [];
  }

  /** Whether the pressed message is one that only this user sees. */
  get onPrivateMessage(): boolean {
    return ((this.raw.message?.flags ?? 0) & MessageFlags.Ephemeral) !== 0;
  }

  get lastMessageId(): string | null {
    const { channel } = this.raw;
    return ('last_message_id' in channel && channel.last_message_id) || null;
  }

  get channelType(): ChannelType {
    return this.raw.channel.type;
  }

  /** In a thread, the channel that it belongs to; else null. */
  get parentChannelId(): string | null {
    return parentOf(this.raw.channel);
  }

  /** What was chosen in a menu. */
  get values(): readonly string[] {
    return 'values' in this.raw.data ? this.raw.data.values : [];
  }

  get subcommand(): string | null {
    const [first] = this.topOptions;
    return first?.type === ApplicationCommandOptionType.Subcommand ? first.name : null;
  }

  /** The command's (or subcommand's) options by name. Users and channels are ids. */
  get options(): Readonly<Record<string, string | number | boolean>> {
    const [first] = this.topOptions;
    const given = first?.type === ApplicationCommandOptionType.Subcommand ? first.options : this.topOptions;
    return Object.fromEntries((given ?? []).flatMap((it) => ('value' in it ? [[it.name, it.value]] : [])));
  }

  /** The user in a user option, with their name in this server if they are still a member. */
  userOption(name: string): (Person & { readonly bot: boolean; readonly seesChannel: boolean }) | null {
    if (this.raw.type !== InteractionType.ApplicationCommand) return null;
    const id = String(this.options[name]);
    const { users, members } = this.raw.data.resolved ?? {};
    const user = users?.[id];
    const seesChannel = allows(members?.[id]?.permissions, 'ViewChannel');
    return user ? { ...personOf(user, members?.[id]?.nick), bot: user.bot ?? false, seesChannel } : null;
  }

  /** Answers with a new message that only this user sees. */
  reply(given: Message): void {
    const message = this.finishPrivate(given);
    void this.answer({ type: InteractionResponseType.ChannelMessageWithSource, message, private: true });
  }

  /** Answers with a new message that everybody sees. */
  post(message: Message, { wantId = false } = {}): Promise<Answered> {
    return this.answer({
      type: InteractionResponseType.ChannelMessageWithSource,
      message,
      private: false,
      wantId,
    });
  }

  /** Buys time for a `reply` that needs a request of its own first. */
  defer(): void {
    this.deferral ??= this.answerer.send(this, {
      type: InteractionResponseType.DeferredChannelMessageWithSource,
    });
    this.settleDeferred(this.deferral);
  }

  /** Answers a press by replacing the pressed message. A public one stays, and the answer is private. */
  update(message: Message): void {
    if (!this.onPrivateMessage) return this.reply(message);
    void this.answer({ type: InteractionResponseType.UpdateMessage, message: this.finishPrivate(message) });
  }

  /** Changes the message that `reply` or `update` answered with. */
  async revise(message: Message): Promise<void> {
    if ((await this.answered).taken) await this.answerer.complete(this, this.finishPrivate(message));
  }

  /** Answers a press without showing anything. */
  acknowledge(): void {
    void this.answer({ type: InteractionResponseType.DeferredMessageUpdate });
  }

  /** Discord takes one answer, so only the first call sends. */
  answer(answer: Answer): Promise<Answered> {
    if (this.hasAnswer) return this.answered;
    this.hasAnswer = true;
    if (!this.deferral) this.settle(this.answerer.send(this, answer));
    else if (!('message' in answer)) this.settle(this.deferral);
    else
      this.settle(this.deferral.then((it) => (it.taken ? this.answerer.complete(this, answer.message) : it)));
    return this.answered;
  }

  private get topOptions(): readonly APIApplicationCommandInteractionDataOption[] {
    return this.raw.type === InteractionType.ApplicationCommand ? (this.raw.data.options ?? []) : [];
  }
}

function personOf(user: APIUser, nick: string | null | undefined): Person {
  return { userId: user.id, name: nick ?? user.global_name ?? user.username };
}
