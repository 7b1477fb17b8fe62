import type { SnarkasState } from '../../games/snarkas/rules/types.js';
import { computerStep, withReply } from '../../games/snarkas/seeded-round/round.js';
import { seededRandom } from '../../lib/random.js';

/** `hard`'s try at a deal, from the person's seat. */
export interface Trial {
  readonly state: SnarkasState;
  /** Seeds its next choice. */
  readonly whim: number;
}

/** Plays one turn, with all its work done, so that a deal's par is the same whatever the load. */
export default function playOn({ state, whim }: Trial): Trial {
  const random = seededRandom(whim);
  return { state: withReply(computerStep(state, 'hard', random, 0), 0).state, whim: random.nextSeed() };
}
