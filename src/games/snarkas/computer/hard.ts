import { at, sum } from '../../../lib/lists.js';
import type { Random } from '../../../lib/random.js';
import { legalPlays } from '../rules/plays.js';
import { PLAYS_PER_ROUND, sideOf } from '../rules/round.js';
import type { Play, SnarkasView } from '../rules/types.js';
import type { Budget } from './budget.js';
import { sampleDeals, type Deal } from './deals.js';
import { Endgame } from './endgame.js';
import { isSameMove, moveOf, type Move } from './moves.js';
import { handOf } from './packed.js';
import { bankedGems, leadOf, positionOf, type Position } from './position.js';
import { readsOf } from './reading.js';
import { richnessOf } from './richness.js';
import { rankMoves } from './search.js';
import { networkFor } from './weights/index.js';

/** The work at full effort. Three times as much search changes hardly any choice. */
const FULL_WORK = { deals: 1500, searched: 1000, solved: 1_000_000 };
/** With three or four seats the hands stay hidden, so only the last plays are solved, over some of the deals. */
const BLIND_ENDGAME = { plays: 6, deals: 100 };
/** How far luck moves a lead, in gems; it grows with the root of the plays to come. */
const SWING_PER_PLAY = 1.5;
/** About what the leading side scores in a round. */
const GEMS_PER_ROUND = 28;

export function hardPlay(view: SnarkasView, random: Random, budget: Budget): Play {
  const plays = legalPlays(view);
  if (plays.length === 1) return at(plays, 0);

  const position = positionOf(view);
  const hand = handOf(view.hand);
  const reads = readsOf(view);
  const deals = sampleDeals(position, hand, reads, Math.ceil(FULL_WORK.deals * budget.effort) || 1, random);
  const search = {
    seat: view.turn,
    network: networkFor(position),
    winChance: winChanceFor(view, position),
    outOfTime: budget.outOfTime,
  };
  const ranked = rankMoves(search, { position, hand, reads, deals }, FULL_WORK.searched * budget.effort);
  const best = solveEndgame(view, position, ranked, deals, budget) ?? at(ranked, 0);

  return at(
    plays,
    plays.findIndex((play) => isSameMove(moveOf(position, play), best)),
  );
}

/** The less of the game is left, the more a lead counts: ahead it plays safe, and behind it gambles. */
export function winChanceFor(view: SnarkasView, position: Position): (lead: number) => number {
  const totals = view.sides.map(({ total }) => total);
  const leadBefore = leadOf(totals, sideOf(view.turn, position.rules.seats));
  const top = Math.max(...position.piles.map((pile, side) => at(totals, side) + bankedGems(pile)));
  const { extraGems, swing } = richnessOf(position.box);
  const playsToGoal = ((view.options.goal - top) / (GEMS_PER_ROUND + extraGems)) * PLAYS_PER_ROUND;
  const spread = SWING_PER_PLAY * swing * Math.sqrt(Math.max(position.playsLeft, playsToGoal));
  return (lead) => 1 / (1 + Math.exp(-(leadBefore + lead) / spread));
}

/** The move that best play rewards most, and of equals the first; null if it is too early or too hard to say. */
function solveEndgame(
  view: SnarkasView,
  position: Position,
  ranked: readonly Move[],
  deals: readonly Deal[],
  budget: Budget,
): Move | null {
  const handsAreKnown = position.rules.seats === 2;
  if (view.stockSize > 0 || (!handsAreKnown && position.playsLeft > BLIND_ENDGAME.plays)) return null;
  const stakes = { goal: view.options.goal, totals: view.sides.map(({ total }) => total) };
  const endgame = new Endgame(position, stakes, FULL_WORK.solved * budget.effort, budget.outOfTime);
  const tried = deals.slice(0, handsAreKnown ? 1 : BLIND_ENDGAME.deals);
  let best = { move: at(ranked, 0), worth: -Infinity };
  for (const move of ranked) {
    const floor = handsAreKnown ? best.worth : -Infinity;
    const worth = sum(tried.map(({ hands }) => endgame.worthOf(move, hands, floor)));
    if (worth > best.worth) best = { move, worth };
  }
  return endgame.gaveUp ? null : best.move;
}
