import { at } from '../../../lib/lists.js';
import { fraction, type Random } from '../../../lib/random.js';
import { boxOf, gemsOn } from '../rules/box.js';
import { legalPlays } from '../rules/plays.js';
import type { Play, SnarkasView } from '../rules/types.js';

const SLIP_CHANCE = 0.15;

/** The most gems now, then the most cards; else the lowest card without gems is laid. */
export function greedyPlay(view: SnarkasView): Play {
  const plays = legalPlays(view);
  const best = at(plays, 0);
  const isPlain = ({ card }: Play): boolean => gemsOn([card], boxOf(view.options)) === 0;
  return best.taken.length > 0 ? best : (plays.find(isPlain) ?? best);
}

/** Greedy, but now and then it overlooks its best card. */
export function easyPlay(view: SnarkasView, random: Random): Play {
  const best = greedyPlay(view);
  const hand = view.hand.filter((card) => card !== best.card);
  return hand.length > 0 && fraction(random) < SLIP_CHANCE ? greedyPlay({ ...view, hand }) : best;
}
