// Ways to value the plays of the seat in turn, from its view alone.
import { at } from '../../../../lib/lists.js';
import { seededRandom } from '../../../../lib/random.js';
import { formatPlay } from '../../rules/plays.js';
import type { Play, SnarkasView } from '../../rules/types.js';
import { sampleDeals } from '../deals.js';
import { Endgame } from '../endgame.js';
import { winChanceFor } from '../hard.js';
import { moveOf } from '../moves.js';
import { handOf } from '../packed.js';
import { positionOf } from '../position.js';
import { NO_READ, readsOf } from '../reading.js';
import { searchMove, type Node } from '../search.js';
import { networkFor } from '../weights/index.js';
import { isSolvable, stakesOf } from './line.js';

const WORK = { deals: 400, searched: 120, solved: 200_000 };

/** Values plays in gems of lead. */
type Look = (play: Play) => number;

/** A shrewd look is `hard`'s, which reads the other players and minds the score. The other only counts cards and gems. */
export function searchedLook(
  view: SnarkasView,
  isShrewd: boolean,
  work: Omit<typeof WORK, 'solved'> = WORK,
): Look {
  const position = positionOf(view);
  const hand = handOf(view.hand);
  // Most looks are never taken: the play was the only one on the shortlist.
  let root: Node | undefined;
  const deal = (): Node => {
    const reads = isShrewd ? readsOf(view) : view.handSizes.map(() => NO_READ);
    return {
      position,
      hand,
      reads,
      deals: sampleDeals(position, hand, reads, work.deals, seededRandom(view.turnNumber)),
    };
  };
  const winChance = isShrewd ? winChanceFor(view, position) : (lead: number) => lead;
  const search = {
    seat: view.turn,
    network: networkFor(position),
    winChance,
    outOfTime: () => false,
  };
  // The chance is logistic in the lead, so this gives the sure lead that is worth as much as a chance.
  const logit = (chance: number): number => Math.log(chance / (1 - chance));
  const inGems = (chance: number): number =>
    (logit(chance) - logit(winChance(0))) / (logit(winChance(1)) - logit(winChance(0)));
  const known = new Map<string, number>();
  return (play) => {
    const key = formatPlay(play);
    let worth = known.get(key);
    if (worth === undefined) {
      const found = searchMove(search, (root ??= deal()), moveOf(position, play), work.searched);
      known.set(key, (worth = isShrewd ? inGems(found) : found));
    }
    return worth;
  };
}

/** Null unless counting gives away the other hand, and the rest of the round is small enough to solve. */
export function solvedLook(view: SnarkasView, plays: readonly Play[]): Look | null {
  if (!isSolvable(view)) return null;
  const position = positionOf(view);
  const { hands } = at(sampleDeals(position, handOf(view.hand), [], 1, seededRandom(0)), 0);
  const endgame = new Endgame(position, stakesOf(view), WORK.solved, () => false);
  const worths = new Map(
    plays.map((play) => [formatPlay(play), endgame.worthOf(moveOf(position, play), hands)]),
  );
  return endgame.gaveUp ? null : (play) => worths.get(formatPlay(play)) ?? -Infinity;
}
