import { jobsFor } from '../../../lib/job.js';
import type { Random } from '../../../lib/random.js';
import { newKey } from '../../../lib/secure-random.js';
import type { Supervisor } from '../../../lib/supervisor.js';
import type { Trial } from './trial.js';

export interface DailyDeal {
  /** A secret until the day turns. */
  readonly seed: string;
  readonly par: number;
}

/** Skill shows where par is at least a SNARKAS above what `easy` makes. */
export const SKILL_MARGIN = 10;

const tryDeal = jobsFor<string, Trial>('games/snarkas/daily/trial');

/** Shuffles until skill shows, which it does in most deals. Null if the thread failed. */
export async function chooseDeal(thinker: Supervisor, random: Random): Promise<DailyDeal | null> {
  for (;;) {
    const seed = newKey(random);
    const trial = await thinker.runInSpareTime(tryDeal(seed));
    if (!trial) return null;
    if (trial.par - trial.easy >= SKILL_MARGIN) return { seed, par: trial.par };
  }
}
