import { DAY } from '../../../lib/clock.js';

/** `all` is all time until a club starts its second season, and from then on the current season. */
export const PERIODS = ['all', 'week', 'last-week', 'month', 'last-season', 'all-seasons'] as const;
export type Period = (typeof PERIODS)[number];

export interface Season {
  readonly number: number;
  /** Null for the first. */
  readonly startedAt: number | null;
}

export const FIRST_SEASON: Season = { number: 1, startedAt: null };

/** The span that holds all of a club's history. */
export const EVER = 'ever';

const WEEK = 7 * DAY;
const A_MONDAY = Date.UTC(1970, 0, 5);

/** The stretch of time that a period means at this moment, as the key under which its figures are kept. */
export function spanOf(period: Period, season: Season, now: number): string {
  switch (period) {
    case 'all':
      return `season ${season.number}`;
    case 'week':
      return beganInWeek(season, now) ? `season ${season.number} ${wholeWeek(now)}` : wholeWeek(now);
    case 'last-week':
      return wholeWeek(now - WEEK);
    case 'month':
      return `season ${season.number} month ${dateOf(now).slice(0, 7)}`;
    case 'last-season':
      return `season ${season.number - 1}`;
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
export function spansAt(time: number, season: Season, endsAt = Infinity): Span[] {
  const day = new Date(time);
  const within = (period: Period, from: number): Span => ({
    key: spanOf(period, season, time),
    from: Math.max(from, (season.startedAt ?? 0) + 1),
    to: Math.min((turnOf(period, time) ?? Infinity) - 1, endsAt),
  });
  return [
    { key: EVER, from: 0, to: Infinity },
    within('all', 0),
    within('month', Date.UTC(day.getUTCFullYear(), day.getUTCMonth())),
    { key: wholeWeek(time), from: weekStart(time), to: weekStart(time) + WEEK - 1 },
    ...(beganInWeek(season, time) ? [within('week', weekStart(time))] : []),
  ];
}

/** When a period next moves on by itself; null if it doesn't. Weeks turn on Monday, at 00:00 UTC like months. */
export function turnOf(period: Period, now: number): number | null {
  if (period === 'week' || period === 'last-week') return weekStart(now) + WEEK;
  if (period !== 'month') return null;
  const today = new Date(now);
  return Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1);
}

/** The running week's board then starts afresh, like the others. Who led the week still goes by all of it. */
export function beganInWeek({ startedAt }: Season, time: number): boolean {
  return startedAt !== null && startedAt >= weekStart(time);
}

function wholeWeek(time: number): string {
  return `week ${dateOf(weekStart(time))}`;
}

export function weekStart(time: number): number {
  return A_MONDAY + Math.floor((time - A_MONDAY) / WEEK) * WEEK;
}

function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
