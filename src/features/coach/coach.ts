import { HOUR } from '../../lib/clock.js';
import { jobsFor } from '../../lib/job.js';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Contrast, Reason } from '../../games/snarkas/computer/advice/reason.js';
import type { Play, SnarkasState, SnarkasView } from '../../games/snarkas/rules/types.js';
import { contrastOf, type Judgement } from './analysis/grades.js';
import { lessonsOf, momentsToExplain, type Analysis, type Moment, type Turn } from './analysis/lessons.js';

export const REVIEW_LIMITS = { perHour: 10, atOnce: 20 } as const;
const GAMES_REMEMBERED = 50;

export type CoachRefusal =
  { readonly type: 'one-at-a-time' | 'busy' } | { readonly type: 'hourly'; readonly until: number };

export interface Appraisal {
  /** Null if there was no choice. */
  readonly judgement: Judgement | null;
  readonly reason: Reason | null;
}

const judgeJob = jobsFor<Omit<Turn, 'step'>, Pick<Appraisal, 'judgement'>>('features/coach/analysis/judge');
const explainJob = jobsFor<{ view: SnarkasView; contrast: Contrast }, Reason>(
  'games/snarkas/computer/advice/explain',
);
const chancesJob = jobsFor<readonly SnarkasState[], number[][]>('features/coach/analysis/chances');

/**
 * Analyses games in the thinker's spare time, a play at a time, so that a live game waits for one play at most.
 * Every result is null if the thread failed.
 */
export class Coach {
  /** By game, the oldest first. */
  private readonly analyses = new Map<
    string,
    { readonly work: Promise<Analysis | null>; result?: Analysis }
  >();
  private readonly waiting = new Set<string>();
  /** The analyses begun in the last hour, apart from those that failed. */
  private begun: { readonly userId: string; readonly gameId: string; readonly at: number }[] = [];

  constructor(private readonly thinker: Supervisor) {}

  /** What it remembers of a game, so that a page turns with no wait and no limit. */
  recall(gameId: string): Analysis | undefined {
    return this.analyses.get(gameId)?.result;
  }

  /** Judges `turns`. A game that somebody else has asked for is no work, so it doesn't count towards the hour's limit. */
  review(
    userId: string,
    gameId: string,
    steps: readonly SnarkasState[],
    turns: readonly Turn[],
    now: number,
  ): CoachRefusal | Promise<Analysis | null> {
    return this.attend(userId, () => {
      const known = this.analyses.get(gameId);
      if (known) return known.work;
      this.begun = this.begun.filter(({ at }) => at > now - HOUR);
      const oldest = this.begun.filter((it) => it.userId === userId).at(-REVIEW_LIMITS.perHour);
      if (oldest) return { type: 'hourly', until: oldest.at + HOUR };
      this.begun.push({ userId, gameId, at: now });
      return this.remember(gameId, this.analyse(steps, turns));
    });
  }

  judge(userId: string, view: SnarkasView, play: Play): CoachRefusal | Promise<Appraisal | null> {
    return this.attend(userId, async () => {
      const judged = await this.thinker.runInSpareTime(judgeJob({ view, play }));
      const contrast = judged?.judgement && contrastOf(play, judged.judgement);
      if (!contrast) return judged && { reason: null, ...judged };
      const reason = await this.thinker.runInSpareTime(explainJob({ view, contrast }));
      return reason && { reason, ...judged };
    });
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
    this.analyses.set(gameId, { work });
    for (const id of [...this.analyses.keys()].slice(0, -GAMES_REMEMBERED)) this.analyses.delete(id);
    const analysis = await work;
    if (analysis) this.analyses.set(gameId, { work, result: analysis });
    else {
      this.analyses.delete(gameId);
      this.begun = this.begun.filter((it) => it.gameId !== gameId);
    }
    return analysis;
  }

  private async analyse(steps: readonly SnarkasState[], turns: readonly Turn[]): Promise<Analysis | null> {
    const moments: Moment[] = [];
    for (const turn of turns) {
      const result = await this.thinker.runInSpareTime(judgeJob(turn));
      if (!result) return null;
      if (result.judgement) moments.push({ judgement: result.judgement, ...turn });
    }
    const chances = await this.thinker.runInSpareTime(chancesJob(steps));
    if (!chances) return null;
    const lessons = (steps[0]?.hands ?? []).map((_, seat) => {
      const own = moments.filter(({ view }) => view.turn === seat);
      return lessonsOf(steps, own, chances);
    });

    const reasons = new Map<number, Reason>();
    for (const { step, view, play, judgement } of lessons.flatMap(momentsToExplain)) {
      const contrast = contrastOf(play, judgement);
      if (!contrast) continue;
      const reason = await this.thinker.runInSpareTime(explainJob({ view, contrast }));
      if (!reason) return null;
      reasons.set(step, reason);
    }
    return { chances, lessons, reasons };
  }
}
