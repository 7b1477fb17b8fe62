// How a box changes a round. The constants are fitted to two card counters' rounds on boxes of 0 to 89 gems.
import { gemsInBox, USUAL_BOX } from '../rules/box.js';
import type { PackedBox } from './packed.js';

const USUAL_GEMS = gemsInBox(USUAL_BOX);
/** Of each further gem in the box, the side that leads a round gets this much. */
const LEADERS_SHARE = 0.62;
/** This many further gems add as much variance to a round's lead as it has on the usual box. */
const GEMS_PER_VARIANCE = 20;

export interface Richness {
  /** What the leading side scores in a round, beyond what it does on the usual box. */
  readonly extraGems: number;
  /** How far luck moves a lead, as a multiple of how far it does on the usual box. */
  readonly swing: number;
}

export function richnessOf({ gems }: PackedBox): Richness {
  const extra = gems - USUAL_GEMS;
  return { extraGems: LEADERS_SHARE * extra, swing: Math.sqrt(1 + extra / GEMS_PER_VARIANCE) };
}
