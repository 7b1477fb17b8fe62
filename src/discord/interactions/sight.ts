import { ChannelType } from 'discord-api-types/v10';
import type { Logger } from 'pino';
import { SECOND, type Clock } from '../../lib/clock.js';
import { within } from '../../lib/sleep.js';
import type { Thread } from '../../store/clubs/threads.js';
import type { Store } from '../../store/store.js';
import { isPerson, seatOf, type PublicRecord } from '../../tables/record.js';
import type { ChannelAccess } from '../gateway/channel-access.js';
import { threadOf, type Channels } from '../rest/channels.js';
import type { Interaction } from './interaction.js';

/** As many as a menu lists. */
const MOST_LOOKUPS = 25;
/** An answer is due within three seconds. */
const PATIENCE = SECOND;

interface Deps {
  readonly access: ChannelAccess;
  readonly channels: Channels;
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Logger;
}

/** Which channels the maker of one interaction sees. Ask it before telling them of anything outside their channel. */
export class Sight {
  private readonly lookups = new Map<string, Promise<void>>();

  constructor(
    private readonly interaction: Interaction,
    private readonly deps: Deps,
  ) {}

  /** Remembers where the interaction's own thread belongs, if something is going on in it. */
  noteThread(isInUse: () => boolean): void {
    const { channelId, channelType, parentChannelId } = this.interaction;
    if (parentChannelId && !this.deps.store.threads.get(channelId)?.parentId && isInUse())
      this.keep(channelId, threadOf({ type: channelType, parent_id: parentChannelId }));
  }

  /** Whether the bot has reason to know that they do. */
  sees(channelId: string): boolean {
    return this.judge(channelId) === true;
  }

  /** Unless the bot knows that they don't. For what is meant for them anyway. */
  mightSee(channelId: string): boolean {
    return this.judge(channelId) !== false;
  }

  /** A private round was played in no channel's view, and its feature says who may see it. */
  seesGame(game: Pick<PublicRecord, 'guildId' | 'channelId' | 'seats' | 'private'>): boolean {
    const { club, user } = this.interaction;
    if (game.guildId !== club.id) return false;
    return game.private || seatOf(game, user.userId) !== null || this.sees(game.channelId);
  }

  /** In a private thread that the bot made, the people whom it is for; else null. A ping would let another read it all. */
  get insiders(): string[] | null {
    const { channelId, channelType } = this.interaction;
    const table = channelType === ChannelType.PrivateThread && this.deps.store.games.firstIn(channelId);
    if (!table) return null;
    return table.seats
      .filter(isPerson)
      .map(({ userId }) => userId)
      .concat(table.opponentId ?? []);
  }

  /** Whether this is a private thread that the bot made for others than that user. */
  shutsOut(userId: string): boolean {
    return this.insiders?.includes(userId) === false;
  }

  /** Writes a screen, and again if it asked about threads that Discord has since explained. */
  async informed<Screen>(write: () => Screen): Promise<Screen> {
    const screen = write();
    if (this.lookups.size === 0) return screen;
    await within(this.deps.clock, PATIENCE, Promise.all(this.lookups.values()));
    return write();
  }

  /** Null where the bot can't tell. */
  private judge(id: string): boolean | null {
    const { club, user, channelId, parentChannelId } = this.interaction;
    const { access, store } = this.deps;
    // Discord gives the owner this permission too.
    if (id === channelId || id === parentChannelId || club.member.may('Administrator')) return true;
    const mayRead = access.mayRead(club.id, id, user.userId, club.member.roleIds);
    if (mayRead !== undefined) return mayRead;
    const thread = store.threads.get(id);
    if (!thread && club.hasBot && !this.lookups.has(id) && this.lookups.size < MOST_LOOKUPS)
      this.lookups.set(id, this.lookUp(id));
    if (!thread?.parentId) return null;
    const seesParent = this.judge(thread.parentId);
    // Only a privileged bot is told who is in a private thread.
    return seesParent && thread.private ? null : seesParent;
  }

  private async lookUp(threadId: string): Promise<void> {
    const thread = await this.deps.channels.findThread(threadId);
    if (thread) this.keep(threadId, thread);
  }

  private keep(threadId: string, thread: Thread): void {
    const { store, log } = this.deps;
    try {
      store.threads.note(this.interaction.club.id, threadId, thread);
    } catch (err) {
      log.warn({ err }, 'Could not store where a thread belongs');
    }
  }
}
