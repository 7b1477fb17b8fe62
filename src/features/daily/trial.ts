import { seededRandom } from '../../lib/random.js';
import type { Level } from '../../tables/level.js';
import type { SnarkasState } from '../../games/snarkas/rules/types.js';
import { computerStep, withReply } from '../../games/snarkas/seeded-round/round.js';

/** A computer's try at a deal, from the person's seat. */
export interface Trial {
  readonly state: SnarkasState;
  readonly level: Level;
  /** Seeds its next choices. */
  readonly whim: number;
}

/** Plays a trial on, by so many turns or to its end. Where it is broken off makes no difference to the outcome. */
export default function playOn({ state, level, whim, turns }: Trial & { readonly turns: number }): Trial {
  const random = seededRandom(whim);
  for (let turn = 0; turn < turns && !state.winners; turn++)
    ({ state } = withReply(computerStep(state, level, random, 0), 0));
  return { state, level, whim: random.nextSeed() };
}
