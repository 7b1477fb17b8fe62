import type {
  APIChatInputApplicationCommandInteraction,
  APIInteractionDataResolved,
  APIMessageComponentInteraction,
  APIUserApplicationCommandInteraction,
} from 'discord-api-types/v10';
import {
  ApplicationCommandOptionType,
  InteractionResponseType,
  MessageFlags,
  type APIUser,
  type ChannelType,
} from 'discord.js';
import { isConversation } from '../../lib/club-ids.js';
import type { Person } from '../../tables/record.js';
import type { Message } from '../../views/components.js';
import { fitted } from '../../views/fit/forms.js';
import { isAsIfPublic } from '../../views/made-private.js';
import type { Renderable } from '../rest/unsent.js';
import type { Answer, Answered, Answerer, Deferral, Deferring } from './answerer.js';
import { allows, parentOf, type Club } from './club.js';
import { withFreshMenus } from './fresh-menus.js';

export type RawInteraction =
  | APIChatInputApplicationCommandInteraction
  | APIUserApplicationCommandInteraction
  | APIMessageComponentInteraction;

export interface SeenMember {
  readonly person: Person;
  readonly roleIds: readonly string[];
}

export interface NamedMember extends Person {
  readonly bot: boolean;
  readonly seesChannel: boolean;
}

const THINKING: Deferring = { type: InteractionResponseType.DeferredChannelMessageWithSource, private: true };
const SILENTLY: Deferring = { type: InteractionResponseType.DeferredMessageUpdate };

/** A slash command or a press in a club, and the ways to answer it. None of them rejects. */
export class Interaction {
  readonly id: string;
  readonly token: string;
  readonly channelId: string;
  readonly user: Person;
  readonly applicationId: string;
  /** The language of the user's Discord. */
  readonly locale: string;
  readonly channelType: ChannelType;
  /** In a thread, the channel that it belongs to; else null. */
  readonly parentChannelId: string | null;
  readonly lastMessageId: string | null;
  /** The message that was pressed; null for a slash command. */
  readonly messageId: string | null;
  /** What it held when Discord took the press. */
  readonly messageComponents: Message['components'];
  /** Whether only this user sees it. A table that Discord has made private counts as public, and so do its notices. */
  readonly onPrivateMessage: boolean;
  /** What was chosen in a menu. */
  readonly values: readonly string[];
  readonly subcommand: string | null;
  /** The member in whose context menu the command was chosen. */
  readonly targetId: string | null;
  /** The command's (or subcommand's) options by name. Users and channels are ids. */
  readonly options: Readonly<Record<string, string | number | boolean>>;
  /** Resolves once Discord has taken the answer, or will no longer take it. */
  readonly answered: Promise<Answered>;
  /** Resolves once Discord has taken or refused a `defer`, and never without one. */
  readonly deferred: Promise<Answered>;
  private settleDeferred: (answered: Promise<Answered>) => void = () => undefined;
  private settle: (answered: Promise<Answered>) => void = () => undefined;
  private deferral: Deferral | null = null;
  hasAnswer = false;
  /** See `holdPressed`. */
  holdsPressed = false;
  /** The first tap, if this is the second of a double tap. */
  repeats: Interaction | null = null;
  private hasReplied = false;
  /** The last touch to whatever `reply`, `update` and `revise` send. */
  finishPrivate = (message: Message): Message => message;

  constructor(
    private readonly raw: RawInteraction,
    readonly club: Club,
    private readonly answerer: Answerer,
    readonly receivedAt: number,
    readonly apology: (trouble: 'outdated' | 'stopped') => string,
  ) {
    const { channel, message, data } = raw;
    const given = ('options' in data && data.options) || [];
    const subcommand = given.find((it) => it.type === ApplicationCommandOptionType.Subcommand);
    this.id = raw.id;
    this.token = raw.token;
    this.applicationId = raw.application_id;
    this.locale = raw.locale;
    this.channelId = channel.id;
    this.channelType = channel.type;
    this.parentChannelId = parentOf(channel);
    this.lastMessageId = ('last_message_id' in channel && channel.last_message_id) || null;
    this.messageId = message?.id ?? null;
    this.messageComponents = message?.components ?? [];
    this.onPrivateMessage =
      ((message?.flags ?? 0) & MessageFlags.Ephemeral) !== 0 && !isAsIfPublic(this.messageComponents);
    this.values = 'values' in data ? data.values : [];
    this.targetId = 'target_id' in data ? data.target_id : null;
    this.subcommand = subcommand?.name ?? null;
    this.options = Object.fromEntries(
      (subcommand?.options ?? given).flatMap((it) => ('value' in it ? [[it.name, it.value]] : [])),
    );
    this.user = personOf((raw.member?.user ?? raw.user) as APIUser, raw.member?.nick);
    this.answered = new Promise((resolve) => (this.settle = resolve));
    this.deferred = new Promise((resolve) => (this.settleDeferred = resolve));
  }

  /** Whoever made it, and the members whom its options or its menu name, as Discord has them now. */
  get members(): SeenMember[] {
    const { resolved } = this;
    const named = Object.entries(resolved.members ?? {}).flatMap(([id, { nick, roles }]) => {
      const user = resolved.users?.[id];
      return user ? { person: personOf(user, nick), roleIds: roles } : [];
    });
    return [{ person: this.user, roleIds: this.club.member.roleIds }, ...named];
  }

  /** The user in a user option. */
  userOption(name: string): NamedMember | null {
    return this.named(String(this.options[name]));
  }

  /** A user whom it names, with their name in this server if they are still a member. */
  named(id: string): NamedMember | null {
    const { users, members } = this.resolved;
    const user = users?.[id];
    // Discord doesn't say who is in a conversation.
    const seesChannel = isConversation(this.club.id) || allows(members?.[id]?.permissions, 'ViewChannel');
    return user ? { ...personOf(user, members?.[id]?.nick), bot: user.bot ?? false, seesChannel } : null;
  }

  /** For its own channel, or a text channel that it names. Null if Discord doesn't say. */
  botMayPostIn(channelId: string): boolean | null {
    if (channelId === this.channelId) return this.club.botMayPost;
    const granted = this.resolved.channels?.[channelId]?.app_permissions;
    return granted === undefined ? null : allows(granted, 'ViewChannel') && allows(granted, 'SendMessages');
  }

  /** Answers with a new message that only this user sees. After a double tap it takes the place of the first. */
  reply(given: Renderable): void {
    const message = this.finished(given);
    if (this.hasAnswer) return;
    const first = this.repeats;
    this.hasReplied = true;
    const answered = this.answer({
      type: InteractionResponseType.ChannelMessageWithSource,
      message,
      private: true,
    });
    if (first) void answered.then(({ taken }) => (taken ? first.withdraw() : undefined));
  }

  /** Says why nothing was done, unless that is because the first of two taps has just done it. */
  refuse(why: Renderable): void {
    if (this.repeats && !this.repeats.hasReplied) this.acknowledge();
    else this.reply(why);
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

  /** Buys time for any answer. The router calls it as soon as a handler waits for something. */
  buyTime(): void {
    if (!this.hasAnswer)
      this.deferral ??= this.answerer.defer(this, this.onPrivateMessage ? SILENTLY : THINKING);
  }

  /** Buys time for a `reply` that may take so long that a stop doesn't wait for it. */
  defer(): void {
    this.deferral ??= this.answerer.defer(this, THINKING);
    this.settleDeferred(this.deferral.answered);
  }

  /** Lets its token edit the pressed message, which nothing else may reach. A `reply` then costs a follow-up. */
  holdPressed(): void {
    if (this.hasAnswer || this.deferral) return;
    this.holdsPressed = true;
    this.deferral = this.answerer.defer(this, SILENTLY);
  }

  /** Answers a press by replacing the pressed message. A public one stays, and the answer is private. */
  update(message: Renderable): void {
    // Finishing the message reads the database, which is closed if a stop gave the answer.
    if (this.hasAnswer) return;
    if (!this.onPrivateMessage) return this.reply(message);
    void this.answer({ type: InteractionResponseType.UpdateMessage, message: this.finished(message) });
  }

  /** Changes the message that `reply` or `update` answered with. */
  async revise(message: Renderable): Promise<void> {
    await this.answerer.revise(this, this.finished(message), this.answered);
  }

  /** Answers a press without showing anything. */
  acknowledge(): void {
    void this.answer({ type: InteractionResponseType.DeferredMessageUpdate });
  }

  /** Discord takes one answer, so only the first call sends. */
  answer(answer: Answer): Promise<Answered> {
    if (this.hasAnswer) return this.answered;
    this.hasAnswer = true;
    // Or a long run of taps would keep them all in memory.
    this.repeats = null;
    this.settle(this.answerer.send(this, answer, this.deferral));
    return this.answered;
  }

  private async withdraw(): Promise<void> {
    const answered = await this.answered;
    if (this.hasReplied && answered.taken) await this.answerer.withdraw(this, answered);
  }

  private get resolved(): APIInteractionDataResolved {
    const { data } = this.raw;
    return ('resolved' in data && data.resolved) || {};
  }

  private finished(message: Renderable): Renderable {
    const finish = (it: Message): Message => ({
      ...withFreshMenus(fitted(it, this.finishPrivate), this.messageComponents, this.id),
      ...(it.picture && { picture: { ...it.picture, instead: finish(it.picture.instead) } }),
    });
    return typeof message === 'function' ? () => finish(message()) : finish(message);
  }
}

export function personOf(user: APIUser, nick: string | null | undefined): Person {
  return { userId: user.id, name: nick ?? user.global_name ?? user.username };
}
