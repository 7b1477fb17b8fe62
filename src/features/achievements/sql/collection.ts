// What a person has earned, and what a game added to that.
import { erasuresUnderWay } from '../../../store/lists/people.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import type { Achievement } from '../../../tables/aims.js';
import { Standings } from '../../standings/index.js';
import { measuresOf, oriented, reaches, TITLES, type KnownMeasure, type Title } from '../measures.js';
import { latestIn, milestonesAt, scoreBefore, type Point } from './milestones.js';
import { isSurveying } from './surveyor.js';

export interface Progress extends Achievement {
  readonly measure: KnownMeasure;
  readonly earned: boolean;
  /** Their best or their total; null if they have none. */
  readonly value: number | null;
  /** How much of the way they have come, from 0 to 1. */
  readonly share: number;
}

export interface Collection {
  readonly achievements: readonly Progress[];
  /** Null once they have all. */
  readonly nearest: Progress | null;
  readonly gems: number;
  readonly title: Title | null;
  readonly nextTitle: Title | null;
}

/** Null while it is being worked out, or erased. */
export function collectionOf(store: StoreCore, guildId: string, userId: string): Collection | null {
  const { sql, modules } = store;
  if (isSurveying(store, guildId) || erasuresUnderWay(sql, guildId).some((it) => it.userId === userId))
    return null;
  const achievements = measuresOf(modules.games).flatMap((measure) => {
    const score = scoreBefore(sql, latestIn(guildId), { userId, measure: measure.id, track: 'own' });
    return measure.achievements.map((it) => progressOf(it, measure, score));
  });
  const gems = new Standings(store).gemsEver(guildId, userId);
  return {
    achievements,
    nearest: achievements.filter(({ earned }) => !earned).sort((a, b) => b.share - a.share)[0] ?? null,
    gems,
    title: TITLES.findLast(({ goal }) => gems >= goal) ?? null,
    nextTitle: TITLES.find(({ goal }) => gems < goal) ?? null,
  };
}

function progressOf(achievement: Achievement, measure: KnownMeasure, score: number | null): Progress {
  const earned = reaches(measure, score, achievement);
  const value = score === null ? null : oriented(measure, score);
  const { goal } = achievement;
  const share = earned ? 1 : value === null ? 0 : Math.min(value / goal, goal / value);
  return { measure, earned, value, share, ...achievement };
}

/** What somebody first had with that game. */
export function earnedAt(
  store: StoreCore,
  point: Point,
  userId: string,
): { achievements: Achievement[]; title?: Title } {
  const own = milestonesAt(store, point).filter((it) => it.userId === userId && it.track === 'own');
  const measures = measuresOf(store.modules.games);
  const passed = <Goal extends { goal: number }>(measure: KnownMeasure, goals: readonly Goal[]): Goal[] => {
    const milestone = own.find((it) => it.measure === measure.id);
    if (!milestone) return [];
    const before = scoreBefore(store.sql, point, milestone);
    return goals.filter((it) => reaches(measure, milestone.score, it) && !reaches(measure, before, it));
  };
  return {
    achievements: measures.flatMap((it) => passed(it, it.achievements)),
    title: measures.flatMap((it) => (it.id === 'gems' ? passed(it, TITLES) : [])).at(-1),
  };
}
