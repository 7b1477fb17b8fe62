import type { Random } from '../../games/random.js';
import { legalPlays } from '../../games/snarkas/plays.js';
import type { Play, SnarkasView } from '../../games/snarkas/types.js';
import { at } from '../../lists.js';
import type { Level } from '../level.js';
import { type Budget, FULL_BUDGET } from './budget.js';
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
