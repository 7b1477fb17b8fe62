// All that is measured: what any game can show, and what each game adds.
import type { Language } from '../../language/language.js';
import type { Achievement, Measure } from '../../tables/aims.js';
import type { Game } from '../../tables/game.js';

const CUP = 'M-20-25H20V-10Q19 6 5 10V18H15V26H-15V18H-5V10Q-19 6-20-10Z';
const PERSON = 'M0-26A12 12 0 0 1 0-2 12 12 0 0 1 0-26ZM-22 24Q-22 3 0 3T22 24Z';
const CARDS = 'M-27-15-8-21V19L-16 22ZM-2-24H26V22H-2ZM12-11 5-1 12 9 19-1Z';
const HOUSE = 'M0-27 29-1H21V24H7V6H-7V24H-21V-1H-29Z';
const CROWN = 'M-27-17-13-3 0-24 13-3 27-17 22 20H-22Z';
const FLAME = 'M2-29Q4-14 15-5C30 12 16 28 0 28S-29 12-15-9Q-13 0-8 2-12-18 2-29Z';
const CALENDAR = 'M-24-19H-15V-27H-8V-19H8V-27H15V-19H24V23H-24ZM-17-6V16H17V-6Z';
const SUN =
  'M0-15A15 15 0 0 1 0 15 15 15 0 0 1 0-15ZM0-30 6-20H-6ZM0 30-6 20H6ZM30 0 20 6V-6ZM-30 0-20-6V6ZM21-21 18-10 10-18ZM-21 21-18 10-10 18ZM21 21 10 18 18 10ZM-21-21-10-18-18-10Z';

/** By the gems that somebody has ever won, in practice too. */
export const TITLES = [
  { id: 'finder', goal: 100 },
  { id: 'prospector', goal: 500 },
  { id: 'cutter', goal: 1500 },
  { id: 'jeweller', goal: 4000 },
  { id: 'legend', goal: 10_000 },
] as const;

export type Title = (typeof TITLES)[number];

export const COMMON = {
  wins: { keeps: 'total', achievements: [{ id: 'first-win', goal: 1, emblem: CUP }] },
  winsOverPeople: { keeps: 'total', achievements: [{ id: 'beat-person', goal: 1, emblem: PERSON }] },
  winsOverHard: { keeps: 'total', achievements: [{ id: 'beat-hard', goal: 1, emblem: CROWN }] },
  people: { keeps: 'most', achievements: [{ id: 'full-house', goal: 4, emblem: HOUSE }] },
  games: { keeps: 'total', achievements: [{ id: 'regular', goal: 50, emblem: CARDS }] },
  winStreak: {
    keeps: 'most',
    achievements: [{ id: 'win-streak', goal: 5, emblem: FLAME }],
    record: { name: (t) => t('records.win-streak'), figure: (t, count) => t('count.wins', { count }) },
  },
  dailyStreak: {
    keeps: 'most',
    achievements: [
      { id: 'daily-week', goal: 7, emblem: CALENDAR },
      { id: 'daily-month', goal: 30, emblem: SUN },
    ],
    record: { name: (t) => t('records.daily-streak'), figure: (t, count) => t('records.days', { count }) },
  },
  gems: { keeps: 'total', achievements: [] },
} satisfies Record<string, Measure>;

export interface KnownMeasure extends Measure {
  readonly id: string;
  /** The game that measures it; null if all do. */
  readonly kind: string | null;
}

/** Each game's, and then the common ones. */
export function measuresOf(games: readonly Pick<Game, 'kind' | 'aims'>[]): KnownMeasure[] {
  const known = (kind: string | null, measures: Readonly<Record<string, Measure>> = {}): KnownMeasure[] =>
    Object.entries(measures).map(([id, measure]) => ({ id, kind, ...measure }));
  return [...games.flatMap(({ kind, aims }) => known(kind, aims?.measures)), ...known(null, COMMON)];
}

/** Turns a reading into a score, of which the higher is always the better, and a score back into a reading. */
export function oriented({ keeps }: Measure, value: number): number {
  return keeps === 'least' ? 0 - value : value;
}

export function reaches(
  measure: Measure,
  score: number | null,
  { goal }: Pick<Achievement, 'goal'>,
): boolean {
  return score !== null && score >= oriented(measure, goal);
}

export function goalsOf({ id, achievements }: KnownMeasure): readonly Pick<Achievement, 'goal'>[] {
  return id === 'gems' ? TITLES : achievements;
}

export function achievementName({ id }: Achievement, t: Language): string {
  return t(`achievement.${id}`);
}

export function titleName({ id }: Title, t: Language): string {
  return t(`achievements.title.${id}`);
}
