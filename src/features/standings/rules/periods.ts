import { DAY } from '../../../lib/clock.js';

/** `all` is all time until a server starts its second season, and from then on the current season. */
export const PERIODS = ['all', 'week', 'last-week', 'month', 'last-season', 'all-seasons'] as const;
export type Period = (typeof PERIODS)[number];

export interface Season {
  readonly number: number;
  /** Null for the first. */
  readonly startedAt: number | null;
}

export const FIRST_SEASON: Season = { number: 1, startedAt: null };

/** The span that holds all of a server's history. */
export const EVER = 'ever';

const WEEK = 7 * DAY;
const A_MONDAY = Date.UTC(1970, 0, 5);

/** The stretch of time that a period means at this moment, as the key under which its figures are kept. */
export function spanOf(period: Period, season: number, now: number): string {
  switch (period) {
    case 'all':
      return `season ${season}`;
    case 'week':
      return `season ${season} week ${dateOf(weekStart(now))}`;
    case 'last-week':
      return spanOf('week', season, now - WEEK);
    case 'month':
      return `season ${season} month ${dateOf(now).slice(0, 7)}`;
    case 'last-season':
      return spanOf('all', season - 1, now);
    case 'all-seasons':
      return EVER;
  }
}

/** A span's key, and the first and last millisecond that count in it. */
export interface Span {
  readonly key: string;
  readonly from: number;
  readonly to: number;
}

/** Every span in which something that happens at `time` counts. `endsAt` is when the season's successor began. */
export function spansAt(time: number, { number, startedAt }: Season, endsAt = Infinity): Span[] {
  const day = new Date(time);
  const within = (period: Period, from: number): Span => ({
    key: spanOf(period, number, time),
    from: Math.max(from, (startedAt ?? 0) + 1),
    to: Math.min((turnOf(period, time) ?? Infinity) - 1, endsAt),
  });
  return [
    { key: EVER, from: 0, to: Infinity },
    within('all', 0),
    within('month', Date.UTC(day.getUTCFullYear(), day.getUTCMonth())),
    within('week', weekStart(time)),
  ];
}

/** When a period next moves on by itself; null if it doesn't. Weeks turn on Monday, at 00:00 UTC like months. */
export function turnOf(period: Period, now: number): number | null {
  if (period === 'week' || period === 'last-week') return weekStart(now) + WEEK;
  if (period !== 'month') return null;
  const today = new Date(now);
  return Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1);
}

function weekStart(time: number): number {
  return A_MONDAY + Math.floor((time - A_MONDAY) / WEEK) * WEEK;
}

function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
