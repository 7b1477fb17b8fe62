import { at, range, sum } from '../../../lib/lists.js';
import { seededRandom } from '../../../lib/random.js';
import type { Level } from '../../../tables/level.js';
import { computerStep, dealFrom, withReply } from './deal.js';

const EASY_TRIES = 8;

export interface Trial {
  /** What `hard` scores from the person's seat, with all its work done. */
  readonly par: number;
  /** What `easy` scores there, on average. */
  readonly easy: number;
}

export default function tryDeal(seed: string): Trial {
  const easy = range(EASY_TRIES).map((whim) => scoreOf(seed, 'easy', whim));
  return { par: scoreOf(seed, 'hard', 0), easy: sum(easy) / EASY_TRIES };
}

function scoreOf(seed: string, level: Level, whim: number): number {
  const random = seededRandom(whim);
  let { state } = dealFrom(seed, 0);
  while (!state.winners) ({ state } = withReply(computerStep(state, level, random, 0), 0));
  return at(state.sides, 0).total - at(state.sides, 1).total;
}
