import { hash } from 'node:crypto';
import {
  ChannelType,
  MessageType,
  RequestMethod,
  RESTJSONErrorCodes as Code,
  Routes,
  ThreadAutoArchiveDuration,
  type APIChannel,
  type APIMessage,
} from 'discord.js';
import { backoff, SECOND } from '../../lib/clock.js';
import { Sleeps } from '../../lib/sleep.js';
import { firstIdAt } from '../../lib/snowflake.js';
import type { Thread } from '../../store/clubs/threads.js';
import type { Failure, Refused } from './api.js';
import { ChannelRoutes, type ClubChannel, type DeliveryDeps, type Miss } from './channel-routes.js';
import { keyOf, tokenOf, type Posted } from './tokens.js';
import { Unsent, type Renderable } from './unsent.js';

/** How long a request is tried for. Somebody may be watching "thinking…" meanwhile. */
const PATIENCE = 15 * SECOND;

/** The kind of thread that each kind of channel takes. A forum's posts are threads already. */
const THREAD_TYPES: Partial<Record<ChannelType, ChannelType>> = {
  [ChannelType.GuildText]: ChannelType.PublicThread,
  [ChannelType.GuildAnnouncement]: ChannelType.AnnouncementThread,
};

export function takesThreads(type: ChannelType): boolean {
  return type in THREAD_TYPES;
}

export function isVoice(type: ChannelType): boolean {
  return type === ChannelType.GuildVoice || type === ChannelType.GuildStageVoice;
}

export function threadOf({ type, parent_id }: { type: ChannelType; parent_id?: string | null }): Thread {
  return { parentId: parent_id ?? null, private: type === ChannelType.PrivateThread };
}

/** A short value that is the same for the same text. */
export function nonceOf(text: string): string {
  return hash('sha1', text).slice(0, 24);
}

/** An interaction, whose token reaches its channel for a quarter of an hour. */
interface TokenBearer {
  readonly id: string;
  readonly token: string;
  readonly applicationId: string;
  /** The message that was pressed. */
  readonly messageId?: string | null;
  readonly club: { readonly hasBot: boolean; readonly botMayPost: boolean };
}

/** What the bot does in a channel with no table to go by. Passing trouble is waited out, briefly. */
export class Channels {
  /** By channel: why Discord refused the last post, or the last new thread, that was tried there. */
  readonly refused = { posts: new Map<string, Refused>(), threads: new Map<string, Refused>() };
  private readonly sleeps: Sleeps;

  constructor(private readonly deps: DeliveryDeps) {
    this.sleeps = new Sleeps(deps.clock);
  }

  /**
   * The new message's id; null if Discord didn't take it. It is silent unless it is a `ping`. Discord drops a
   * second post of the same `name` for a few minutes, so a caller may try again, after a crash too. Where the bot
   * may not post, the token of `via` does.
   */
  async post(
    place: ClubChannel,
    message: Renderable,
    name: string,
    via?: TokenBearer,
  ): Promise<string | null> {
    const { channelId } = place;
    const routes = this.routesTo(place, via);
    const token = via && !via.club.botMayPost ? tokenOf(via) : null;
    const how = { private: false, lasting: true, nonce: nonceOf(`${channelId} ${name}`) };
    const post = this.fresh(message, (it) => routes.post(it, token, how));
    // A token's post takes no nonce.
    const sent = await this.insist(post, { repeatable: !token });
    if (!sent.failed && !sent.posted.key) this.refused.posts.delete(channelId);
    else if (routes.refusal) this.refused.posts.set(channelId, routes.refusal);
    return sent.failed ? null : sent.posted.id;
  }

  /**
   * `later`: the trouble may pass. `gone`: it is deleted, too old or out of reach, so post it anew. `via` is the
   * interaction whose token posted the message, or holds it.
   */
  async edit(
    place: ClubChannel,
    messageId: string,
    message: Renderable,
    via?: TokenBearer,
  ): Promise<'edited' | 'later' | 'gone'> {
    const routes = this.routesTo(place, via);
    const edit = this.fresh(message, (it) => routes.edit(postedBy(via, messageId), it, false));
    let sent = await this.insist(edit);
    if (sent.failed && routes.botHasAccess && routes.refusal?.code === Code.InvalidActionOnArchivedThread) {
      const reopen = {
        method: RequestMethod.Patch,
        path: Routes.channel(place.channelId),
        body: { archived: false },
      };
      if (!(await this.insist(() => this.deps.api.asBot(reopen))).failed) sent = await this.insist(edit);
    }
    if (!sent.failed) return 'edited';
    return sent.failed === 'rate-limited' || sent.failed === 'unsure' ? 'later' : 'gone';
  }

  /** Tries a few times, and then lets it be. */
  async remove(place: ClubChannel, messageId: string, via?: TokenBearer): Promise<void> {
    await this.routesTo(place, via).retire(postedBy(via, messageId), false);
  }

  /**
   * The new thread's id; null if Discord didn't make one. Edits don't keep a thread from archiving, and a game is
   * mostly edits, so it stays open for a day after its last post, or for a `slow` game a week. Only the bot and
   * moderators can add anybody to a private one.
   */
  async createThread(
    parent: { id: string; type: ChannelType },
    title: () => string,
    { slow = false, isPrivate = false } = {},
  ): Promise<string | null> {
    const create = this.fresh(title, (name, isStale) =>
      this.deps.api.asBot<APIChannel>({
        method: RequestMethod.Post,
        path: Routes.threads(parent.id),
        body: {
          name,
          type: isPrivate ? ChannelType.PrivateThread : THREAD_TYPES[parent.type],
          invitable: isPrivate ? false : undefined,
          auto_archive_duration: slow ? ThreadAutoArchiveDuration.OneWeek : ThreadAutoArchiveDuration.OneDay,
        },
        isStale,
      }),
    );
    // No nonce would keep a repeat from making a second thread.
    const made = await this.insist(create, { repeatable: false });
    if (!made.failed) this.refused.threads.delete(parent.id);
    else if (made.failed === 'refused') this.refused.threads.set(parent.id, made);
    return made.failed ? null : made.body.id;
  }

  /** Leaves any other channel alone. False if it is worth trying again later. */
  async renameOwnThread(threadId: string, name: string): Promise<boolean> {
    const { api } = this.deps;
    const path = Routes.channel(threadId);
    const found = await this.insist(() => api.asBot<APIChannel>({ method: RequestMethod.Get, path }));
    if (found.failed) return found.failed === 'refused';
    if (!('thread_metadata' in found.body) || found.body.name === name) return true;
    // An archived thread can be changed only by reopening it. Discord refuses a bot without Manage Threads another's.
    const body = { name, archived: false };
    const sent = await this.insist(() => api.asBot({ method: RequestMethod.Patch, path, body }));
    return !sent.failed || sent.failed === 'refused';
  }

  /** One that is gone, or closed to the bot, has no parent. Null if Discord didn't answer, or it is no thread. */
  async findThread(id: string): Promise<Thread | null> {
    const found = await this.deps.api.asBot<APIChannel>({
      method: RequestMethod.Get,
      path: Routes.channel(id),
    });
    if (found.failed) return found.failed === 'refused' ? { parentId: null, private: true } : null;
    return 'thread_metadata' in found.body ? threadOf(found.body) : null;
  }

  /** What has become of a channel or a thread. Null if it can be used, or Discord doesn't say. */
  async fateOf(id: string): Promise<'deleted' | 'locked' | null> {
    const request = { method: RequestMethod.Get, path: Routes.channel(id) };
    const found = await this.insist(() => this.deps.api.asBot<APIChannel>(request));
    if (found.failed)
      return found.failed === 'refused' && found.code === Code.UnknownChannel ? 'deleted' : null;
    return 'thread_metadata' in found.body && found.body.thread_metadata?.locked ? 'locked' : null;
  }

  /** Puts a thread in somebody's list of channels. If that fails, links and pings still lead to a public one. */
  async addToThread(threadId: string, userId: string): Promise<boolean> {
    const request = { method: RequestMethod.Put, path: Routes.threadMembers(threadId, userId) };
    return !(await this.insist(() => this.deps.api.asBot(request))).failed;
  }

  /** Takes a thread of the bot's off everybody's list. To delete it would need Manage Threads. */
  async archiveThread(threadId: string): Promise<void> {
    const request = { method: RequestMethod.Patch, path: Routes.channel(threadId), body: { archived: true } };
    await this.insist(() => this.deps.api.asBot(request));
  }

  /** The id of the newest message that everybody sees. Null if Discord didn't say; that is not worth a second try. */
  async lastMessageId({ guildId, channelId }: ClubChannel): Promise<string | null> {
    if (!this.deps.hasBot(guildId)) return null;
    const request = { method: RequestMethod.Get, path: Routes.channel(channelId) };
    const channel = await this.deps.api.asBot<{ last_message_id?: string | null }>(request);
    return channel.failed ? null : (channel.body.last_message_id ?? null);
  }

  /**
   * Whether one of a channel's first messages since that time is known to be that user's, and to have that text.
   * Null if Discord didn't say.
   */
  async hasPostedSince(
    { guildId, channelId }: ClubChannel,
    userId: string,
    time: number,
    text = '',
  ): Promise<boolean | null> {
    if (!this.deps.hasBot(guildId)) return false;
    const path = `${Routes.channelMessages(channelId)}?after=${firstIdAt(time - 1)}&limit=100`;
    const found = await this.insist(() =>
      this.deps.api.asBot<APIMessage[]>({ method: RequestMethod.Get, path }),
    );
    if (found.failed) return found.failed === 'refused' ? false : null;
    // Discord's own notice that somebody has joined bears their name too.
    return found.body.some(
      ({ author, type, content, components }) =>
        author.id === userId &&
        type !== MessageType.UserJoin &&
        JSON.stringify([content, components]).includes(text),
    );
  }

  /** What is waiting to be tried again never settles. */
  close(): void {
    this.sleeps.close();
  }

  private routesTo(place: ClubChannel, via?: TokenBearer): ChannelRoutes {
    // The application's id is for token routes.
    return new ChannelRoutes(this.deps, via?.applicationId ?? '', place);
  }

  /** An attempt to send something, as it is after any erasure since it was rendered. */
  private fresh<Content extends object | string, T extends { failed: false } | Failure | Miss>(
    source: Renderable<Content>,
    send: (content: Content, isStale: () => boolean) => Promise<T>,
  ): () => Promise<T | { failed: 'stale' }> {
    const unsent = new Unsent(this.deps.api, source);
    return async function attempt(): Promise<T | { failed: 'stale' }> {
      const content = unsent.current();
      if (content === null) return { failed: 'stale' };
      const sent = await send(content, unsent.isStale);
      return sent.failed === 'stale' ? attempt() : sent;
    };
  }

  private async insist<T extends { failed: false } | Failure | Miss>(
    send: () => Promise<T>,
    { repeatable = true } = {},
  ): Promise<T> {
    const { local } = this.deps.clock;
    const deadline = local.now() + PATIENCE;
    for (let attempt = 1; ; attempt++) {
      const sent = await send();
      const retry = sent.failed === 'unsure' && repeatable ? backoff(attempt, SECOND, PATIENCE) : Infinity;
      const wait = sent.failed === 'rate-limited' ? sent.wait : retry;
      if (local.now() + wait > deadline) return sent;
      await this.sleeps.sleep(wait);
    }
  }
}

function postedBy(via: TokenBearer | undefined, id: string): Posted {
  return { id, key: via ? keyOf(tokenOf(via), via.messageId === id ? undefined : id) : null };
}
