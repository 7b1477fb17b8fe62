import type { Services } from '../../discord/interactions/app.js';
import { SECOND } from '../../lib/clock.js';
import { at } from '../../lib/lists.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { gameOf } from '../../tables/game.js';
import type { Person } from '../../tables/record.js';
import { illustrated, type Message, type Notice } from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';
import { withoutErased } from './list.js';
import {
  end,
  entrantOf,
  matchesOf,
  peopleOf,
  remind,
  timeOut,
  TIMES,
  withMatch,
} from './rules/tournament.js';
import type { Match, Tournament } from './rules/types.js';
import { StoredTournaments } from './sql.js';
import { boardView } from './views/board.js';
import { callView, threadName } from './views/call.js';
import { endingNotice } from './views/ending.js';
import { reminderPing, reopeningPing } from './views/sign-up-pings.js';

/** A match that has been called again this often gets no new thread. */
const MOST_THREADS = 2;
/** Where a match's call is lost this often, something deletes what the bot posts. Nobody can be called there. */
const MOST_LOST_CALLS = 20;
/** A call that took longer than this to post has its time start again. */
const DEADLINE_SLACK = 2 * SECOND;

interface Runner {
  readonly loop: { ask(): void };
  change(rule: (cup: Tournament) => Tournament): Tournament;
  isOverdue(match: Match): boolean;
}

/** What a tournament shows on Discord: its board, its pings, the calls with their threads, and its ending. */
export class TournamentMessages {
  /** The command's own answer, while it is on its way to becoming the tournament's message. */
  answering: Promise<unknown> | null = null;
  /** What each message is known to show, by its id. One that isn't here is sent again. */
  private readonly shown = new Map<string, string>();

  constructor(
    private readonly runner: Runner,
    private readonly deps: Services,
  ) {}

  /** An interaction's answer has made a message show this. With null, it is to be checked that it is still there. */
  noteShown(messageId: string, message: Message | null): void {
    this.shown.set(messageId, JSON.stringify(message));
    this.runner.loop.ask();
  }

  /** The most pressing thing to send. It resolves to false if Discord didn't take it. */
  nextRequest(cup: Tournament): (() => Promise<boolean>) | null {
    if (cup.appointment?.reminder === 'due') return () => this.remind(cup);
    const matches = matchesOf(cup);
    const isAwaited = ({ gameId, result }: Match): boolean => !cup.ending && !gameId && !result;
    const overdue = matches.findIndex((it) => isAwaited(it) && this.runner.isOverdue(it));
    if (overdue >= 0) return () => this.closeCall(cup, overdue);
    const uncalled = matches.findIndex((it) => isAwaited(it) && !it.messageId && !this.mustQueue(cup, it));
    if (uncalled >= 0)
      return () => (at(matches, uncalled).channelId ? this.call(cup, uncalled) : this.place(cup, uncalled));
    if (this.isStale(cup.messageId, this.boardOf(cup))) return () => this.showBoard(cup);
    if (cup.reopens && !cup.ending) return () => this.tellOfReopening(cup);
    const stale = matches.findIndex(
      (it, table) => it.messageId && this.isStale(it.messageId, this.callOf(cup, table)),
    );
    if (stale >= 0) return () => this.editCall(cup, stale).then(() => true);
    return cup.ending ? () => this.finish(cup) : null;
  }

  /** Where a game allows one table in a channel, matches without a thread take turns. */
  private mustQueue(cup: Tournament, { channelId }: Match): boolean {
    const isThere = (it: Match): boolean => it.channelId === channelId && it.messageId !== null && !it.result;
    return gameOf(this.deps.games, cup).seating.onePerChannel === true && matchesOf(cup).some(isThere);
  }

  private async remind(cup: Tournament): Promise<boolean> {
    const now = this.deps.clock.now();
    const isSent = await this.ping(
      cup,
      `reminder ${cup.id} ${cup.appointment?.at}`,
      () => this.renamed(cup).entrants,
      (userIds, reader) => reminderPing(remind(this.renamed(cup), now), userIds, reader),
    );
    if (isSent) this.runner.change((it) => remind(it, now));
    return isSent;
  }

  private async tellOfReopening(cup: Tournament): Promise<boolean> {
    const those = (): Person[] => {
      const { entrants = [] } = new StoredTournaments(this.deps.store).find(String(cup.reopens)) ?? {};
      const now = this.renamed(cup);
      return entrants.filter(({ userId }) => entrantOf(now, userId) === null);
    };
    const isSent = await this.ping(cup, `reopening ${cup.id}`, those, (userIds, reader) =>
      reopeningPing(cup, userIds, reader),
    );
    if (isSent) this.runner.change((it) => ({ ...it, reopens: undefined }));
    return isSent;
  }

  /** Leaves out whoever is barred or erased by the time that it is sent. With nobody to tell, it counts as sent. */
  private async ping(
    { guildId, channelId, pingId: before }: Tournament,
    name: string,
    those: () => readonly Person[],
    view: (userIds: readonly string[], reader: Reader) => Message,
  ): Promise<boolean> {
    const { store, channels, readers } = this.deps;
    const mayPing = (id: string): boolean =>
      !isAnonymous(id) &&
      !store.games.isBarred(guildId, id) &&
      !store.erasures.underWay(guildId).includes(id);
    const userIds = (): string[] =>
      those()
        .map(({ userId }) => userId)
        .filter(mayPing);
    const render = (): Message => view(userIds(), readers.ofGroup(guildId, userIds()));
    if (userIds().length === 0) return true;
    const pingId = await channels.post({ guildId, channelId }, render, name);
    if (!pingId) return false;
    this.runner.change((it) => ({ ...it, pingId }));
    if (before && before !== pingId) void channels.remove({ guildId, channelId }, before);
    return true;
  }

  private async place(cup: Tournament, table: number): Promise<boolean> {
    const { channels, access } = this.deps;
    const { pair, recalls } = at(matchesOf(cup), table);
    const { guildId, channelId: id, threadsIn } = cup;
    // A text channel can become one for announcements, which takes another kind of thread.
    const type = threadsIn === null ? null : (access.typeOf(guildId, id) ?? threadsIn);
    const threadId =
      type === null || recalls >= MOST_THREADS
        ? null
        : await channels.createThread({ id, type }, () =>
            threadName(this.renamed(cup), table, this.deps.readers.ofClub(cup.guildId).t),
          );
    this.changeMatch(cup, table, { channelId: threadId ?? id });
    if (threadId) for (const it of pair) void channels.addToThread(threadId, at(cup.entrants, it).userId);
    return true;
  }

  private async call(cup: Tournament, table: number): Promise<boolean> {
    const { channels, clock } = this.deps;
    const { channelId, recalls } = at(matchesOf(cup), table);
    if (recalls >= MOST_LOST_CALLS) {
      this.runner.change((now) => end(now, 'lost-channel', clock.now()));
      return true;
    }
    const began = clock.now();
    const called = withMatch(cup, table, { deadline: began + TIMES.ready });
    const message = this.callOf(called, table);
    const name = `call ${cup.id} ${cup.rounds.length} ${table} ${recalls}`;
    const messageId = await channels.post(
      { guildId: cup.guildId, channelId: String(channelId) },
      () => this.callOf(this.renamed(called), table),
      name,
    );
    if (messageId) {
      this.shown.set(messageId, JSON.stringify(message));
      const from = clock.now() - began > DEADLINE_SLACK ? clock.now() : began;
      this.changeMatch(cup, table, { messageId, deadline: from + TIMES.ready });
    } else if (channelId !== cup.channelId)
      this.changeMatch(cup, table, { channelId: null, recalls: recalls + 1 });
    return messageId !== null || channelId !== cup.channelId;
  }

  /** False if the call is gone, and will be made again. */
  private async editCall(cup: Tournament, table: number): Promise<boolean> {
    const { channelId, messageId, recalls } = at(matchesOf(cup), table);
    const message = this.callOf(cup, table);
    const render = (): Message => this.callOf(this.renamed(cup), table);
    const place = { guildId: cup.guildId, channelId: String(channelId) };
    const outcome = await this.deps.channels.edit(place, String(messageId), render);
    this.shown.set(String(messageId), JSON.stringify(message));
    if (outcome === 'edited') return true;
    this.changeMatch(cup, table, { messageId: null, deadline: null, recalls: recalls + 1 });
    return false;
  }

  /** Nobody forfeits unless their Ready button was still there, and their press would have been heard. */
  private async closeCall(cup: Tournament, table: number): Promise<boolean> {
    if (!(await this.editCall(cup, table))) return true;
    await this.deps.caughtUp(cup.guildId);
    this.runner.change((now) => {
      const match = at(matchesOf(now), table);
      return !now.ending && !match.gameId && this.runner.isOverdue(match) ? timeOut(now, table) : now;
    });
    return true;
  }

  private async showBoard(cup: Tournament): Promise<boolean> {
    const { channels } = this.deps;
    const { id, messageId: old } = cup;
    const message = this.boardOf(cup);
    const render = (): Message => this.boardOf(this.renamed(cup));
    const edited = old !== null && (await channels.edit(cup, old, render)) === 'edited';
    const messageId = edited ? old : await channels.post(cup, render, `tournament ${id} after ${old}`);
    if (!messageId) return false;
    // A post may be answered with an earlier attempt's message, so it is edited once more.
    if (edited) this.shown.set(messageId, JSON.stringify(message));
    else this.runner.change((now) => ({ ...now, messageId }));
    // One that is over an hour old takes few edits, and may still be there.
    if (old !== null && old !== messageId) void channels.remove(cup, old);
    return true;
  }

  private async finish(cup: Tournament): Promise<boolean> {
    const { channels, painter } = this.deps;
    if (cup.pingId && cup.rounds.length === 0) await channels.remove(cup, cup.pingId);
    const reader = this.deps.readers.ofClub(cup.guildId);
    const notice = endingNotice(cup, reader);
    if (notice) {
      const render = (): Notice => endingNotice(this.renamed(cup), reader) ?? notice;
      const message = await illustrated(render, 'champion.png', painter);
      if (!(await channels.post(cup, message, `champion ${cup.id}`))) return false;
    }
    this.runner.change((now) => ({ ...now, closed: true }));
    return true;
  }

  /** With its people as they are stored now: one may have been erased while a message waited. */
  private renamed(cup: Tournament): Tournament {
    const stored = this.runner.change((now) => now);
    const { entrants, organiserId } = withoutErased(this.deps.store, stored);
    return { ...cup, entrants, organiserId };
  }

  /** Unless a press or a lost thread has moved the match on while the request was out. */
  private changeMatch(before: Tournament, table: number, change: Partial<Match>): void {
    const { recalls } = at(matchesOf(before), table);
    this.runner.change((cup) => {
      const match = at(matchesOf(cup), table);
      const isSame = match.recalls === recalls && !match.gameId && !match.result;
      return isSame ? withMatch(cup, table, change) : cup;
    });
  }

  boardOf(cup: Tournament): Message {
    return boardView(cup, this.deps.readers.ofClub(cup.guildId));
  }

  callOf(cup: Tournament, table: number): Message {
    const match = at(matchesOf(cup), table);
    const pair = peopleOf(cup, match).map(({ userId }) => userId);
    const isDealt = match.gameId !== null && this.deps.tables.find(match.gameId) !== null;
    return callView(cup, table, isDealt, this.deps.readers.ofGroup(cup.guildId, pair).t);
  }

  private isStale(messageId: string | null, message: Message): boolean {
    return messageId === null || this.shown.get(messageId) !== JSON.stringify(message);
  }
}
