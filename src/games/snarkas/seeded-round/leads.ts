// How far the person is ahead of the computer, in gems.
import { at, range, sum } from '../../../lib/lists.js';
import { boxOf, gemsOn, type Box } from '../rules/box.js';
import { handSize } from '../rules/round.js';
import { BONUS } from '../rules/scoring.js';
import type { MadePlay, SnarkasView } from '../rules/types.js';
import { PERSON_SEAT } from './round.js';

const PLAYS_PER_DEAL = 2 * handSize(2);

/** How one hand of cards went for the person. */
export interface DealPlayed {
  /** What it added to their lead. The last has all that the round's end awards. */
  readonly gain: number;
  readonly snarkases: number;
}

export function finalLead({ sides }: Pick<SnarkasView, 'sides'>): number {
  return at(sides, 0).total - at(sides, 1).total;
}

export function dealsPlayed(finished: Pick<SnarkasView, 'sides' | 'plays' | 'options'>): DealPlayed[] {
  const { plays, options } = finished;
  const gainIn = (some: readonly MadePlay[]): number => sum(some.map((play) => gainOf(play, boxOf(options))));
  const atTheEnd = finalLead(finished) - gainIn(plays);
  return range(plays.length / PLAYS_PER_DEAL).map((deal, _, { length }) => {
    const its = plays.slice(deal * PLAYS_PER_DEAL, (deal + 1) * PLAYS_PER_DEAL);
    return {
      gain: gainIn(its) + (deal === length - 1 ? atTheEnd : 0),
      snarkases: its.filter(({ seat, snarkas }) => snarkas && seat === PERSON_SEAT).length,
    };
  });
}

function gainOf({ seat, card, taken, snarkas }: MadePlay, box: Box): number {
  const gems = taken.length === 0 ? 0 : gemsOn([card, ...taken], box) + (snarkas ? BONUS.snarkas : 0);
  return seat === PERSON_SEAT ? gems : -gems;
}
