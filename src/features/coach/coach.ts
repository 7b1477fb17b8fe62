import { HOUR } from '../../lib/clock.js';
import { jobsFor } from '../../lib/job.js';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Play, SnarkasState, SnarkasView } from '../../games/snarkas/rules/types.js';
import type { Judgement } from './analysis/grades.js';

import { turnsOf, type Analysis, type Turn } from './analysis/lessons.js';

export const REVIEW_LIMITS = { perHour: 10, atOnce: 20 } as const;
const GAMES_REMEMBERED = 50;

export type CoachRefusal =
  { readonly type: 'one-at-a-time' | 'busy' } | { readonly type: 'hourly'; readonly until: number };

type Judged = { judgement: Judgement | null };

const judgeJob = jobsFor<Omit<Turn, 'step'>, Judged>('features/coach/analysis/judge');
const chancesJob = jobsFor<readonly SnarkasState[], number[][]>('features/coach/analysis/chances');

/**
 * Analyses games in the thinker's spare time, a play at a time, so that a live game waits for one play at most.
 * Every result is null if the thread failed.
 */
export class Coach {
  /** By game, the oldest first. */
  private readonly analyses = new Map<string, Promise<Analysis | null>>();
  private readonly waiting = new Set<string>();
  /** The analyses begun in the last hour, apart from those that failed. */
  private begun: { readonly userId: string; readonly gameId: string; readonly at: number }[] = [];

  constructor(private readonly thinker: Supervisor) {}

  /** A game that was analysed lately is no work, so it doesn't count towards the hour's limit. */
  review(
    userId: string,
    gameId: string,
    steps: readonly SnarkasState[],
    now: number,
  ): CoachRefusal | Promise<Analysis | null> {
    return this.attend(userId, () => {
      const known = this.analyses.get(gameId);
      if (known) return known;
      this.begun = this.begun.filter(({ at }) => at > now - HOUR);
      const oldest = this.begun.filter((it) => it.userId === userId).at(-REVIEW_LIMITS.perHour);
      if (oldest) return { type: 'hourly', until: oldest.at + HOUR };
      this.begun.push({ userId, gameId, at: now });
      return this.remember(gameId, this.analyse(steps));
    });
  }

  judge(userId: string, view: SnarkasView, play: Play): CoachRefusal | Promise<Judged | null> {
    return this.attend(userId, () => this.thinker.runInSpareTime(judgeJob({ view, play })));
  }

  private attend<T>(userId: string, begin: () => CoachRefusal | Promise<T>): CoachRefusal | Promise<T> {
    if (this.waiting.has(userId)) return { type: 'one-at-a-time' };
    if (this.waiting.size >= REVIEW_LIMITS.atOnce) return { type: 'busy' };
    const work = begin();
    if ('type' in work) return work;
    this.waiting.add(userId);
    return work.finally(() => this.waiting.delete(userId));
  }

  private async remember(gameId: string, work: Promise<Analysis | null>): Promise<Analysis | null> {
    this.analyses.set(gameId, work);
    for (const id of [...this.analyses.keys()].slice(0, -GAMES_REMEMBERED)) this.analyses.delete(id);
    const analysis = await work;
    if (!analysis) {
      this.analyses.delete(gameId);
      this.begun = this.begun.filter((it) => it.gameId !== gameId);
    }
    return analysis;
  }

  private async analyse(steps: readonly SnarkasState[]): Promise<Analysis | null> {
    const judgements = new Map<number, Judgement>();
    for (const { step, view, play } of turnsOf(steps)) {
      const result = await this.thinker.runInSpareTime(judgeJob({ view, play }));
      if (!result) return null;
      if (result.judgement) judgements.set(step, result.judgement);
    }
    const chances = await this.thinker.runInSpareTime(chancesJob(steps));
    return chances && { chances, judgements };
  }
}
