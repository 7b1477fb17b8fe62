// A day's board and a person's run of days, for the daily deal.
import type { SnarkasOptions, SnarkasState } from '../../games/snarkas/rules/types.js';
import { DAY } from '../../lib/clock.js';
import { at } from '../../lib/lists.js';
import type { Origin, PublicRecord, TableRecord } from '../../tables/record.js';

/** A date, as `2031-05-17`. When it begins and ends is for a club's `Calendar` to say. */
export type Day = string;

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}

export interface DailyOrigin extends Origin {
  readonly type: 'daily';
  readonly id: Day;
  /** Missing until it has been worked out. */
  readonly par?: number;
  /** Discord has taken the post of its result. */
  readonly shared?: true;
}

/** One person's try at a day's deal: a private round. */
export type Attempt = TableRecord<SnarkasOptions, SnarkasState> & { readonly origin: DailyOrigin };

export function isAttempt(game: TableRecord | null): game is Attempt {
  return game?.origin?.type === 'daily';
}

export interface DailyResult {
  readonly day: Day;
  readonly score: number;
  readonly par: number | null;
}

export interface DailyBoard {
  readonly day: Day;
  readonly endsAt: number;
  /** Null unless its rows all have one par, and that is known. */
  readonly par: number | null;
  /** The best against par first, or while a par is unknown the best score. Equal ones share a rank, and the earlier is listed first. */
  readonly rows: readonly {
    readonly userId: string;
    readonly name: string;
    readonly score: number;
    readonly par: number | null;
    readonly rank: number;
  }[];
}

/** The person has the first seat, and the computer the second. */
export function dailyScore({ ending }: PublicRecord): number {
  const standings = ending?.standings ?? [];
  return at(standings, 0).score - at(standings, 1).score;
}

/** The days in a row up to `today`, which breaks no streak while it can still be played. Nor do the `excused`. */
export function streakOf(results: readonly DailyResult[], today: Day, excused: readonly Day[] = []): number {
  const played = new Set(results.map(({ day }) => Date.parse(day)));
  const unbroken = new Set([...played, ...[today, ...excused].map(Date.parse)]);
  let streak = 0;
  for (let day = Date.parse(today); unbroken.has(day); day -= DAY) if (played.has(day)) streak++;
  return streak;
}
