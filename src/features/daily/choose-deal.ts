import type { Services } from '../../discord/interactions/app.js';
import { PLAYS_PER_ROUND } from '../../games/snarkas/rules/round.js';
import { jobsFor } from '../../lib/job.js';
import { at, range, sum } from '../../lib/lists.js';
import { newKey } from '../../lib/secure-random.js';
import type { Supervisor } from '../../lib/supervisor.js';
import { dealFrom } from '../../games/snarkas/seeded-round/round.js';
import type { Trial } from './trial.js';

export interface DailyDeal {
  /** A secret until the day turns. */
  readonly seed: string;
  readonly par: number;
}

/** Skill shows where par is at least a SNARKAS above what `easy` makes. */
export const SKILL_MARGIN = 10;

const EASY_TRIES = 8;

/** `hard` gets a job for each turn, so that none nears the time limit or keeps a live game waiting. */
const TURNS_PER_JOB = { easy: PLAYS_PER_ROUND, hard: 1 };

const playOn = jobsFor<Trial & { readonly turns: number }, Trial>('features/daily/trial');

/** Shuffles until skill shows, which it does in most deals. Null if the thread failed. */
export async function chooseDeal({
  thinker,
  random,
}: Pick<Services, 'thinker' | 'random'>): Promise<DailyDeal | null> {
  for (;;) {
    const seed = newKey(random);
    const easy: number[] = [];
    for (const whim of range(EASY_TRIES)) {
      const score = await scoreOf(thinker, seed, 'easy', whim);
      if (score === null) return null;
      easy.push(score);
    }
    const par = await scoreOf(thinker, seed, 'hard', 0);
    if (par === null) return null;
    if (par - sum(easy) / EASY_TRIES >= SKILL_MARGIN) return { seed, par };
  }
}

/** What a computer scores from the person's seat, with all its work done. */
async function scoreOf(
  thinker: Supervisor,
  seed: string,
  level: keyof typeof TURNS_PER_JOB,
  whim: number,
): Promise<number | null> {
  let trial: Trial | null = { state: dealFrom(seed, 0).state, level, whim };
  while (trial && !trial.state.winners)
    trial = await thinker.runInSpareTime(playOn({ turns: TURNS_PER_JOB[level], ...trial }));
  return trial && at(trial.state.sides, 0).total - at(trial.state.sides, 1).total;
}
