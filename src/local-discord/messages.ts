import { ChannelType, MessageFlags } from 'discord.js';
import type { Directory } from './directory.js';
import { answersPrivately, type Installs } from './installs.js';
import { chosenIn, menusOf, textOf } from './message-parts.js';
import { applyBody, BLANK, FIXED_FLAGS, pingsOf, unresolvedIn } from './message-rules.js';
import type { MessageBody } from './message-schema.js';
import type { Attachment, Channel, Member, Message, MessageContent, Upload } from './model.js';
import { refusal } from './refusals.js';

/** What an edit that changes only components does to `edited_timestamp`. */
export type EditStamps = 'advances' | 'null' | 'unchanged';

/** The interaction that a message answers or follows. */
interface Origin {
  member: Member;
  command: string | null;
  installs: Installs;
  /** The interaction's first answer, once it has one. */
  original: Message | null;
}

/** A channel forgets its least recently changed message past this many public, or ephemeral, ones. */
const KEPT_PER_CHANNEL = 200;
const KEPT_GLITCHES = 100;

type Shelves = Record<'public' | 'ephemeral', Map<string, Message>>;

/** Ids are numbers without leading zeros, so this is their numeric order. */
function byAge({ id: one }: Message, { id: other }: Message): number {
  return one.length - other.length || (one < other ? -1 : 1);
}

export class Messages {
  /** What Discord took, but its apps may show wrongly. */
  readonly glitches: string[] = [];
  private readonly byChannel = new WeakMap<Channel, Shelves>();
  /** The last choice in a menu of users, roles or channels. An app shows it until the menu's `custom_id` changes. */
  private readonly picks = new WeakMap<Message, { customId: string; values: readonly string[] }>();

  constructor(
    private readonly directory: Directory,
    private readonly editStamps: EditStamps,
    private readonly hasEmoji: (id: string) => boolean,
  ) {}

  find(channel: Channel, id: string): Message | undefined {
    const shelves = this.shelves(channel);
    return shelves.public.get(id) ?? shelves.ephemeral.get(id);
  }

  /** Oldest first. A null user is a spectator, who has no ephemeral messages. */
  visibleTo(userId: string | null, channel: Channel): Message[] {
    const shelves = this.shelves(channel);
    const own = [...shelves.ephemeral.values()].filter((it) => it.onlyFor === userId && !it.dismissed);
    return [...shelves.public.values(), ...own].sort(byAge);
  }

  chat(author: Member, channel: Channel, content: string): Message {
    if (channel.thread) this.directory.addToThread(channel, author.id);
    return this.add(channel, { ...BLANK, content }, author, null, []);
  }

  post(channel: Channel, body: MessageBody, uploads: readonly Upload[], origin: Origin | null): Message {
    const blank = { ...BLANK, flags: (body.flags ?? 0) & FIXED_FLAGS };
    const content = applyBody(blank, body, this.attach(channel, uploads), this.hasEmoji);
    this.checkMentions(content, body);
    return this.add(channel, content, null, origin, pingsOf(content, body, origin !== null));
  }

  /** The "thinking" message of a deferred reply. */
  postLoading(channel: Channel, flags: number, origin: Origin): Message {
    const content = { ...BLANK, flags: (flags & MessageFlags.Ephemeral) | MessageFlags.Loading };
    return this.add(channel, content, null, origin, []);
  }

  edit(message: Message, body: MessageBody, uploads: readonly Upload[]): void {
    const { thread } = message.channel;
    if (message.deleted) throw refusal('unknownMessage');
    if (thread?.locked && !message.onlyFor) throw refusal('threadLocked');
    if (thread?.archived && !message.onlyFor) throw refusal('threadArchived');
    const content = applyBody(message, body, this.attach(message.channel, uploads), this.hasEmoji);
    const now = this.directory.clock.now();
    if (this.editStamps === 'advances' || content.content !== message.content) message.editedAt = now;
    else if (this.editStamps === 'unchanged') message.editedAt ??= now;
    Object.assign(message, content, { changedAt: now });
    this.checkMentions(content, body);
    this.checkPick(message);
    this.shelve(message);
    this.directory.emit('message', message, 'edited');
  }

  picked(message: Message, customId: string, values: readonly string[]): void {
    this.picks.set(message, { customId, values });
  }

  delete(message: Message): void {
    if (message.deleted) return;
    message.deleted = true;
    this.shelfOf(message).delete(message.id);
    this.directory.emit('message', message, 'deleted');
  }

  /** Dismissing happens in the person's app: the bot can go on editing what nobody sees. */
  dismiss(message: Message): void {
    if (!message.onlyFor) throw new Error('Only an ephemeral message can be dismissed');
    message.dismissed = true;
    this.directory.emit('message', message, 'dismissed');
  }

  deleteAll(channel: Channel): void {
    for (const shelf of Object.values(this.shelves(channel)))
      for (const it of shelf.values()) this.delete(it);
  }

  /** Messages must enter in the order of their ids. */
  enter(message: Message): Message {
    if (!message.onlyFor) message.channel.lastMessageId = message.id;
    this.shelve(message);
    this.directory.emit('message', message, 'created');
    return message;
  }

  private add(
    channel: Channel,
    content: MessageContent,
    author: Member | null,
    origin: Origin | null,
    pinged: string[],
  ): Message {
    const isForced = origin && answersPrivately(origin.member, channel);
    const flags = content.flags | (isForced ? MessageFlags.Ephemeral : 0);
    const onlyFor = origin && flags & MessageFlags.Ephemeral ? origin.member.id : null;
    if (channel.thread?.locked && !onlyFor) throw refusal('threadLocked');
    if (channel.thread?.archived && !onlyFor) this.directory.updateThread(channel, { archived: false });
    else if (channel.thread && !onlyFor) this.directory.keepOpen(channel);
    if (channel.type === ChannelType.PrivateThread && !onlyFor) this.bringIn(channel, pinged);
    const now = this.directory.clock.now();
    const message: Message = {
      id: this.directory.ids.next(),
      channel,
      author,
      onlyFor,
      command: origin?.command ? { name: origin.command, member: origin.member } : null,
      installerId: origin?.installs.installerId,
      repliesTo: origin?.original ?? null,
      pinged: onlyFor ? pinged.filter((id) => id === onlyFor) : pinged,
      createdAt: now,
      changedAt: now,
      editedAt: null,
      dismissed: false,
      deleted: false,
      ...content,
      flags,
    };
    return this.enter(message);
  }

  /** A ping in a private thread lets whoever it names read all of that. */
  private bringIn(thread: Channel, pinged: readonly string[]): void {
    for (const id of pinged) if (thread.guild.members.has(id)) this.directory.addToThread(thread, id);
  }

  private checkMentions(content: MessageContent, body: MessageBody): void {
    if (unresolvedIn(content, body).length > 0) this.glitch(`@unknown-user in "${textOf(content)}"`);
  }

  private checkPick(message: Message): void {
    const pick = this.picks.get(message);
    const menu = pick && menusOf(message).find((it) => it.custom_id === pick.customId);
    if (!menu) this.picks.delete(message);
    else if (chosenIn(menu).toSorted().join() !== pick.values.toSorted().join())
      this.glitch(`The menu ${menu.custom_id} still shows the last choice`);
  }

  private glitch(what: string): void {
    if (this.glitches.length < KEPT_GLITCHES) this.glitches.push(what);
  }

  private attach({ guild }: Channel, uploads: readonly Upload[]): Attachment[] {
    if (uploads.length > 0 && guild.uploadsLimited) throw refusal('uploadsLimited');
    return uploads.map((upload) => ({ ...upload, id: this.directory.ids.next() }));
  }

  private shelve(message: Message): void {
    const shelf = this.shelfOf(message);
    shelf.delete(message.id);
    shelf.set(message.id, message);
    if (shelf.size <= KEPT_PER_CHANNEL) return;
    const [stalest] = shelf.values();
    if (stalest) this.delete(stalest);
  }

  private shelfOf(message: Message): Map<string, Message> {
    return this.shelves(message.channel)[message.onlyFor ? 'ephemeral' : 'public'];
  }

  private shelves(channel: Channel): Shelves {
    let shelves = this.byChannel.get(channel);
    if (!shelves) this.byChannel.set(channel, (shelves = { public: new Map(), ephemeral: new Map() }));
    return shelves;
  }
}
