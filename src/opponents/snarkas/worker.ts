import { parentPort } from 'node:worker_threads';
import { seededRandom } from '../../games/random.js';
import type { SnarkasView } from '../../games/snarkas/types.js';
import { timedBudget } from './budget.js';
import { choosePlay } from './choose.js';

/** Each request is answered with a Play, in the order of asking. */
export interface ThinkRequest {
  readonly view: SnarkasView;
  readonly seed: number;
  /** The part of the full work and time that this play may take, up to 1. */
  readonly effort: number;
}

parentPort?.on('message', ({ view, seed, effort }: ThinkRequest) => {
  const budget = timedBudget(effort, () => performance.now());
  parentPort?.postMessage(choosePlay(view, 'hard', seededRandom(seed), budget));
});
