import { isDeepStrictEqual } from 'node:util';
import type { Arrival } from '../../../discord/gateway/arrival.js';
import type { Services } from '../../../discord/interactions/app.js';
import { BackgroundTask } from '../../../lib/background-task.js';
import { backoff, HOUR, MINUTE, SECOND } from '../../../lib/clock.js';
import { addDays, timeIn } from '../../../lib/time-zones.js';
import type { ChannelOrClub } from '../../../tables/table-store.js';
import type { Message } from '../../../views/components.js';
import type { Running } from '../../feature.js';
import type { Day } from '../days.js';
import { DailyDeals } from '../sql.js';
import { dailyHeading } from '../views.js';
import { calendarOf } from '../zone-changes.js';
import { CARDS, cardSettingsOf, cardsOf, clubStreak, isResting, type Card } from './cards.js';
import { NOTICE, REMINDERS, streakAtStake, wantedIn, type Reminder } from './reminders.js';
import { cardView, reminderPing, retiredCard } from './views.js';

/** Changes that come close together are seen to at once. */
const GATHER_FOR = 2 * SECOND;
/** Between two clubs, so that a full hour is no burst of requests. */
const SPACING = 100;
/** For this long Discord is sure to drop a repeated post. */
const NONCE_LIFE = 2 * MINUTE;
/** The latest cards follow the record. An older one loses its names, so that it need not. */
const CARDS_FOLLOWED = 2;
/** An old card that can't be edited for this many days was deleted. */
const DAYS_TRIED = 7;
/** Between the tries of a reminder. */
const RETRY = { least: MINUTE, most: 15 * MINUTE };

/** Sees to each club's card and reminders in turn. It works from what is stored, so any step may be repeated. */
export class Herald implements Running {
  private readonly task: BackgroundTask;
  /** When each club is next to be seen to. */
  private readonly due = new Map<string, number>();
  private readonly failures = new Map<string, number>();
  /** By club: what waits for the next try. */
  private readonly afterTry = new Map<string, () => void>();
  /** By message. */
  private readonly shown = new Map<string, Message>();
  private botId = '';

  constructor(private readonly deps: Services) {
    this.task = new BackgroundTask(deps.clock, () => this.work());
  }

  arrived({ guildId, botId }: Arrival): void {
    this.botId = botId;
    this.changed(guildId);
  }

  changed(guildId: string): void {
    const { store, clock } = this.deps;
    const isConcerned =
      this.due.has(guildId) ||
      cardSettingsOf(store, guildId).channelId ||
      cardsOf(store, guildId).length > 0 ||
      wantedIn(store, guildId).length > 0;
    this.failures.delete(guildId);
    if (isConcerned) this.seeToBy(guildId, clock.now() + GATHER_FOR);
  }

  renamed(guildId: string): void {
    if (this.due.has(guildId)) this.changed(guildId);
  }

  outageOver(wasHit: (guildId: string) => boolean): void {
    for (const guildId of this.due.keys()) if (wasHit(guildId)) this.changed(guildId);
  }

  /** Sees to a club at once, and calls back when it has. */
  tryNow(guildId: string, then: () => void): void {
    this.afterTry.set(guildId, then);
    this.seeToBy(guildId, this.deps.clock.now());
  }

  channelsDeleted(guildId: string, isDeleted: (channelId: string) => boolean): void {
    const { store } = this.deps;
    const settings = cardSettingsOf(store, guildId);
    if (settings.channelId && isDeleted(settings.channelId))
      store.settings.change(guildId, { dailyCard: { ...settings, channelId: null } });
  }

  channelsInUse(guildId: string): string[] {
    return wantedIn(this.deps.store, guildId).map(({ channelId }) => channelId);
  }

  /** So that the next press of the button asks for a reminder, and doesn't undo one that could never come. */
  lost(place: ChannelOrClub): void {
    const { store, clock } = this.deps;
    if (!('channelId' in place)) return;
    for (const it of REMINDERS.where(store, 'channel_id = ? AND wanted', place.channelId))
      REMINDERS.put(store, { ...it, wanted: false, changedAt: clock.now() });
  }

  close(): void {
    this.task.close();
  }

  private seeToBy(guildId: string, time: number): void {
    this.due.set(guildId, Math.min(time, this.due.get(guildId) ?? Infinity));
    this.task.ask();
  }

  private async work(): Promise<number | null> {
    const { clock, log } = this.deps;
    const [guildId] = [...this.due].find(([, time]) => time <= clock.now()) ?? [];
    if (guildId) {
      const then = this.afterTry.get(guildId);
      this.afterTry.delete(guildId);
      this.due.set(guildId, Infinity);
      let next = clock.now() + MINUTE;
      try {
        next = await this.seeTo(guildId);
        if (!this.task.closed) then?.();
      } catch (err) {
        if (!this.task.closed) log.error({ err, guildId }, 'Could not see to a daily card or a reminder');
      }
      this.due.set(guildId, Math.min(next, this.due.get(guildId) ?? Infinity));
    }
    const soonest = [...this.due.values()].reduce((a, b) => Math.min(a, b), Infinity);
    return soonest === Infinity ? null : Math.max(SPACING, soonest - clock.now());
  }

  /** Resolves to when it must be seen to again. */
  private async seeTo(guildId: string): Promise<number> {
    const { store, clock, access } = this.deps;
    const now = clock.now();
    if (!access.hasBot(guildId)) return Infinity;
    if (this.deps.reachableSince(guildId) === Infinity) return now + MINUTE;
    const calendar = calendarOf(store, guildId);
    const today = calendar.dayOf(now);
    const endsAt = calendar.endOf(today);
    const cardAt = timeIn(calendar.zone, today, cardSettingsOf(store, guildId).hour);
    const remindAt = endsAt - NOTICE.usual;

    const isPosted = now < cardAt || (await this.post(guildId, today));
    const areFresh = await this.refresh(guildId, today);
    const remindAgainAt = now < remindAt ? Infinity : await this.remind(guildId, today, endsAt);

    const failures = isPosted && areFresh ? 0 : (this.failures.get(guildId) ?? 0) + 1;
    this.failures.set(guildId, failures);
    const retryAt = failures > 0 ? now + backoff(failures, MINUTE, HOUR) : Infinity;
    return Math.min(...[cardAt, remindAt, remindAgainAt, endsAt, retryAt].filter((it) => it > now));
  }

  /** False if today's card is still owed. */
  private async post(guildId: string, day: Day): Promise<boolean> {
    const { store, clock, channels, readers, log } = this.deps;
    const { channelId } = cardSettingsOf(store, guildId);
    const [latest] = cardsOf(store, guildId);
    const begun = latest && latest.day >= day ? latest : null;
    if (!channelId || begun?.messageId || isResting(store, guildId, day)) return true;
    const isRepeat = begun && clock.now() - begun.at <= NONCE_LIFE;
    if (begun && !isRepeat) {
      // A crash or a lost answer may have left one that nothing here knows of. None is better than two.
      const heading = dailyHeading(begun.day, readers.ofClub(guildId).t);
      const mayBeThere = await channels.hasPostedSince(begun, this.botId, begun.at, heading);
      if (mayBeThere !== false) return mayBeThere === true;
    }
    // A nonce lasts from its first use.
    const card = { guildId, day, channelId, messageId: null, at: isRepeat ? begun.at : clock.now() };
    CARDS.put(store, card);
    const wasRefused = channels.refused.posts.has(channelId);
    let message = this.render(card);
    const messageId = await channels.post(card, () => (message = this.render(card)), `card ${day}`);
    // The club may have been erased meanwhile.
    if (!CARDS.get(store, card)) return true;
    if (messageId) {
      CARDS.put(store, { ...card, messageId });
      this.shown.set(messageId, message);
    } else if (channels.refused.posts.has(channelId)) {
      CARDS.remove(store, card);
      if (!wasRefused) log.warn({ guildId, channelId }, 'Could not post the daily card');
    }
    return messageId !== null;
  }

  /** False if a card could not be brought up to date. A deleted one is not posted again. */
  private async refresh(guildId: string, today: Day): Promise<boolean> {
    const { store, channels, readers } = this.deps;
    let areFresh = true;
    for (const [index, card] of cardsOf(store, guildId).entries()) {
      const { messageId, day } = card;
      const isRetired = index >= CARDS_FOLLOWED;
      const view = (): Message =>
        isRetired ? retiredCard(day, readers.ofClub(guildId).t) : this.render(card);
      let message = view();
      const isFresh =
        !messageId ||
        isDeepStrictEqual(this.shown.get(messageId), message) ||
        (await channels.edit(card, messageId, () => (message = view()))) === 'edited';
      const isOver = isFresh || day < addDays(today, -DAYS_TRIED);
      if (messageId && isFresh) this.shown.set(messageId, message);
      if (isRetired && isOver) {
        CARDS.remove(store, card);
        this.shown.delete(messageId ?? '');
      }
      areFresh &&= isOver;
    }
    return areFresh;
  }

  private render({ guildId, day }: Card): Message {
    const { store, clock, readers } = this.deps;
    const deals = new DailyDeals(store);
    const board = deals.board(guildId, day);
    const isOpen = clock.now() < board.endsAt;
    const yesterday = deals.board(guildId, calendarOf(store, guildId).dayBefore(day));
    const streak = clubStreak(store, guildId, day, isOpen);
    return cardView({ board, yesterday, streak, isOpen }, readers.ofClub(guildId).t);
  }

  /** Resolves to when a ping that Discord didn't take is to be tried again. */
  private async remind(guildId: string, today: Day, endsAt: number): Promise<number> {
    const { store, clock } = this.deps;
    const owed: number[] = [];
    for (const { userId } of wantedIn(store, guildId)) {
      if (this.task.closed || endsAt - clock.now() < NOTICE.least) break;
      const key = { guildId, userId };
      const isDone = await this.ping(key, today, endsAt);
      const reminder = REMINDERS.get(store, key);
      if (!reminder?.owedSince) continue;
      if (isDone) REMINDERS.put(store, { ...reminder, owedSince: null });
      else owed.push(reminder.owedSince);
    }
    // Each wait is as long as the trouble has lasted.
    const now = clock.now();
    return Math.min(...owed.map((since) => now + Math.min(Math.max(now - since, RETRY.least), RETRY.most)));
  }

  /** False if it is still owed. */
  private async ping(
    key: Pick<Reminder, 'guildId' | 'userId'>,
    today: Day,
    endsAt: number,
  ): Promise<boolean> {
    const { store, clock, channels, readers, log } = this.deps;
    const { guildId, userId } = key;
    const tried = REMINDERS.get(store, key);
    const owedSince = tried?.sentOn === today ? tried.owedSince : null;
    if (tried && owedSince && clock.now() - owedSince > NONCE_LIFE) {
      // Only Discord's answer may have been lost.
      const isThere = await channels.hasPostedSince(tried, this.botId, owedSince, `<@${userId}>`);
      if (isThere !== false) return isThere === true;
    }
    // Each request takes time, in which they may have changed their mind.
    const reminder = REMINDERS.get(store, key);
    if (!reminder || store.erasures.underWay(guildId).includes(userId)) return true;
    const streak = streakAtStake(store, reminder, today);
    if (streak === 0) return true;
    // Noted first, so that after a crash it is looked for before it is sent again.
    REMINDERS.put(store, { ...reminder, sentOn: today, owedSince: owedSince ?? clock.now() });
    const message = reminderPing(userId, streak, endsAt, readers.ofMember(guildId, userId).t);
    if (await channels.post(reminder, message, `streak ${userId} ${today}`)) return true;
    if (!owedSince)
      log.warn({ guildId, channelId: reminder.channelId }, 'Could not post a reminder of a streak');
    return false;
  }
}
