// Who is told that a table has opened.
import { DAY, HOUR } from '../../lib/clock.js';

/** For one member in one club, however many channels they follow. */
export const NOTIFY_LIMITS = { spacing: HOUR, perDay: 3, ignored: 10 } as const;
/** More would bury the lobby under its pings. */
const MOST_TOLD = 100;

/** A member's wish to hear of one channel's tables. */
export interface Subscription {
  readonly guildId: string;
  readonly channelId: string;
  readonly userId: string;
  readonly wanted: boolean;
  /** The pings since they last sat down with somebody there. */
  readonly ignored: number;
  readonly changedAt: number;
}

/** A member was invited to a table of that channel: as its subscriber, or for having sat there before. */
export interface Notification {
  readonly guildId: string;
  readonly channelId: string;
  readonly userId: string;
  readonly tableId: string;
  readonly at: number;
}

export function isActive(subscription: Subscription | null): boolean {
  return subscription !== null && subscription.wanted && subscription.ignored < NOTIFY_LIMITS.ignored;
}

/** Where there are too many, those who have heard nothing for longest go first. */
export function toTell(
  subscriptions: readonly Subscription[],
  notifications: readonly Notification[],
  now: number,
  isWelcome: (userId: string) => boolean,
): Subscription[] {
  const toldWithin = counter(notifications, now);
  const due = subscriptions
    .filter(isActive)
    .filter(
      ({ userId }) =>
        toldWithin(NOTIFY_LIMITS.spacing, userId) === 0 && toldWithin(DAY, userId) < NOTIFY_LIMITS.perDay,
    )
    .sort((a, b) => a.changedAt - b.changedAt);
  const chosen: Subscription[] = [];
  for (const it of due) if (chosen.length < MOST_TOLD && isWelcome(it.userId)) chosen.push(it);
  return chosen;
}

/** Those who haven't had their day's invitations. */
export function toCallBack(
  userIds: readonly string[],
  notifications: readonly Notification[],
  now: number,
): string[] {
  const toldWithin = counter(notifications, now);
  return userIds.filter((it) => toldWithin(DAY, it) < NOTIFY_LIMITS.perDay);
}

function counter(
  notifications: readonly Notification[],
  now: number,
): (span: number, userId: string) => number {
  const times = new Map<string, number[]>();
  for (const { userId, at } of notifications) times.set(userId, [...(times.get(userId) ?? []), at]);
  return (span, userId) => times.get(userId)?.filter((at) => at > now - span).length ?? 0;
}
