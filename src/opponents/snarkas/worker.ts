import { parentPort } from 'node:worker_threads';
import { seededRandom } from '../../games/random.js';
import type { SnarkasView } from '../../games/snarkas/types.js';
import { choosePlay } from './choose.js';

const THINKING_MS = 200;

/** Each request is answered with a Play, in the order of asking. */
export interface ThinkRequest {
  readonly view: SnarkasView;
  readonly seed: number;
  /** The part of the full work and time that this play may take, up to 1. */
  readonly effort: number;
}

parentPort?.on('message', ({ view, seed, effort }: ThinkRequest) => {
  const deadline = performance.now() + THINKING_MS * effort;
  const budget = { effort, outOfTime: () => performance.now() > deadline };
  parentPort?.postMessage(choosePlay(view, 'hard', seededRandom(seed), budget));
});
