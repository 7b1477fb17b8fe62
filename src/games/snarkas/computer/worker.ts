import { seededRandom } from '../../../lib/random.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { timedBudget } from './budget.js';
import { choosePlay } from './choose.js';

export interface ThinkRequest {
  readonly view: SnarkasView;
  readonly seed: number;
  /** The part of the full work and time that this play may take, up to 1. */
  readonly effort: number;
}

export default function thinkHard({ view, seed, effort }: ThinkRequest): Play {
  const budget = timedBudget(effort, () => performance.now());
  return choosePlay(view, 'hard', seededRandom(seed), budget);
}
