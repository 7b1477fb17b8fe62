// Judges a play from its player's view alone, so how the hidden cards lay can't change the verdict.
import { at } from '../../../lib/lists.js';
import { seededRandom } from '../../../lib/random.js';
import { sampleDeals } from '../../../games/snarkas/computer/deals.js';
import { greedyPlay } from '../../../games/snarkas/computer/easy.js';
import { Endgame } from '../../../games/snarkas/computer/endgame.js';
import { winChanceFor } from '../../../games/snarkas/computer/hard.js';
import { moveOf } from '../../../games/snarkas/computer/moves.js';
import { handOf } from '../../../games/snarkas/computer/packed.js';
import { positionOf } from '../../../games/snarkas/computer/position.js';
import { NO_READ, readsOf } from '../../../games/snarkas/computer/reading.js';
import { searchMove, type Node } from '../../../games/snarkas/computer/search.js';
import { networkFor } from '../../../games/snarkas/computer/weights/index.js';
import { formatPlay, legalPlays } from '../../../games/snarkas/rules/plays.js';
import type { Play, SnarkasView } from '../../../games/snarkas/rules/types.js';
import { COSTS, type Judgement } from './grades.js';
import type { Turn } from './lessons.js';

const WORK = { deals: 400, searched: 120, solved: 200_000 };
/** The network's best few plays, within a margin of gems, are those that might be better. */
const SHORTLIST = { most: 3, margin: 1 };
/** In the solver's results, only the game's outcome makes a difference as large as this. */
const OUTCOME = 100;

/** Values plays in gems of lead. */
type Look = (play: Play) => number;

/**
 * A play gets the benefit of the doubt: it costs only what two looks agree on. One is `hard`'s, which reads the
 * other players and minds the score; the other only counts cards and gems. Null if there was no choice.
 */
export function judge(view: SnarkasView, played: Play): Judgement | null {
  const plays = legalPlays(view);
  if (plays.length === 1) return null;
  const shrewd = solvedLook(view, plays) ?? searchedLook(view, true);
  const plain = searchedLook(view, false);
  const gain = (from: Play, to: Play): number => {
    if (formatPlay(from) === formatPlay(to)) return 0;
    const first = shrewd(to) - shrewd(from);
    return first > 0 ? Math.max(0, Math.min(first, plain(to) - plain(from))) : 0;
  };

  const rivals = shortlist(view, plays).map((play) => ({
    play,
    cost: gain(played, play),
    decisive: view.stockSize === 0 && shrewd(play) - shrewd(played) > OUTCOME,
  }));
  const best = at(
    rivals.sort((a, b) => Number(b.decisive) - Number(a.decisive) || b.cost - a.cost),
    0,
  );
  const greedy = greedyPlay(view);
  const edge = best.cost < COSTS.good ? gain(greedy, played) : 0;
  return {
    cost: best.cost,
    better: best.cost > 0 || best.decisive ? best.play : null,
    decisive: best.decisive,
    obvious: edge >= COSTS.loose ? { play: greedy, edge } : null,
  };
}

/** The thinker's job. Its result is wrapped, because a job's null means that it failed. */
export default function judgeJob({ view, play }: Omit<Turn, 'step'>): { judgement: Judgement | null } {
  return { judgement: judge(view, play) };
}

function isSolvable(view: SnarkasView): boolean {
  return view.stockSize === 0 && view.handSizes.length === 2;
}

function shortlist(view: SnarkasView, plays: readonly Play[]): readonly Play[] {
  if (isSolvable(view)) return plays;
  const glance = searchedLook(view, false, { deals: 0, searched: 0 });
  const ranked = plays.toSorted((a, b) => glance(b) - glance(a));
  const floor = glance(at(ranked, 0)) - SHORTLIST.margin;
  return ranked.slice(0, SHORTLIST.most).filter((play) => glance(play) >= floor);
}

function searchedLook(view: SnarkasView, isShrewd: boolean, work: Omit<typeof WORK, 'solved'> = WORK): Look {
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
function solvedLook(view: SnarkasView, plays: readonly Play[]): Look | null {
  if (!isSolvable(view)) return null;
  const position = positionOf(view);
  const { hands } = at(sampleDeals(position, handOf(view.hand), [], 1, seededRandom(0)), 0);
  const stakes = { goal: view.options.goal, totals: view.sides.map(({ total }) => total) };
  const endgame = new Endgame(position, stakes, WORK.solved, () => false);
  const worths = new Map(
    plays.map((play) => [formatPlay(play), endgame.worthOf(moveOf(position, play), hands)]),
  );
  return endgame.gaveUp ? null : (play) => worths.get(formatPlay(play)) ?? -Infinity;
}
