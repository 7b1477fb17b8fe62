import { at } from '../../../lib/lists.js';
import type { Random } from '../../../lib/random.js';
import type { Level } from '../../../tables/level.js';
import { legalPlays } from '../rules/plays.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { FULL_BUDGET, type Budget } from './budget.js';
import { counterScore } from './counting.js';
import { easyPlay } from './easy.js';
import { hardPlay } from './hard.js';
import { moveOf } from './moves.js';
import { handOf } from './packed.js';
import { positionOf, unseenBy } from './position.js';

/** A computer's play for the seat in turn, from that seat's view alone. Only `hard` uses the budget. */
export function choosePlay(
  view: SnarkasView,
  level: Level,
  random: Random,
  budget: Budget = FULL_BUDGET,
): Play {
  if (view.seat !== view.turn || view.hand.length === 0)
    throw new Error('The view is not that of the seat in turn');
  if (level === 'easy') return easyPlay(view, random);
  return level === 'normal' ? normalPlay(view) : hardPlay(view, random, budget);
}

function normalPlay(view: SnarkasView): Play {
  const position = positionOf(view);
  const unseen = unseenBy(position, handOf(view.hand));
  const plays = legalPlays(view);
  const scores = plays.map((play) => counterScore(position, moveOf(position, play), unseen));
  return at(plays, scores.indexOf(Math.max(...scores)));
}
