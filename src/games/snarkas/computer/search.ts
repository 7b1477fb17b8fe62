// Looks ahead over sampled deals. The tree branches only on plays that the searcher would see, so that its
// own later choices can't depend on hidden cards. Likely lines get more work; the network judges the rest.
import { at } from '../../../lib/lists.js';
import type { Deal } from './deals.js';
import { expectedLead } from './evaluate.js';
import { movesOf, type Move } from './moves.js';
import type { Network } from './network.js';
import { outlookOf } from './outlook.js';
import { kindsIn, withoutCard, type Hand } from './packed.js';
import { advance, cardsHeld, type Position } from './position.js';
import { forecastOf, NO_READ, observe, type Read } from './reading.js';
import { sortByReply } from './replies.js';
import { richnessOf } from './richness.js';

/** Which of the searcher's moves get a closer look: the best few, within a margin of gems. */
interface Shortlist {
  readonly most: number;
  readonly margin: number;
}
const NOW: Shortlist = { most: 4, margin: 2.5 };
const LATER: Shortlist = { most: 2, margin: 1 };

/** A line with less than this left is judged as it stands. */
const LEAST = { workForReplies: 12, dealsForReplies: 20, workForTurn: 2 };

interface Search {
  readonly seat: number;
  readonly network: Network;
  /** The chance of winning the game, given the lead that the round is expected to end with. */
  winChance(lead: number): number;
  outOfTime(): boolean;
}

/** What the searcher would know at some point of the deal. */
export interface Node {
  readonly position: Position;
  readonly hand: Hand;
  readonly reads: readonly Read[];
  readonly deals: readonly Deal[];
}

interface Candidate {
  readonly move: Move;
  readonly node: Node;
  /** By the network alone. */
  readonly lead: number;
}

/** The searcher's moves, best first. `work` is about how many positions may be judged at each depth. */
export function rankMoves(search: Search, root: Node, work: number): Move[] {
  const all = candidatesAt(search, root);
  const contenders = contendersAmong(all, NOW);
  const searched: { move: Move; chance: number }[] = [];
  for (const candidate of contenders.length > 1 ? contenders : []) {
    const chance = chanceAfter(search, candidate, work / contenders.length);
    if (search.outOfTime()) break;
    searched.push({ move: candidate.move, chance });
  }
  searched.sort((a, b) => b.chance - a.chance);
  return [...searched, ...all.slice(searched.length)].map(({ move }) => move);
}

/** What the search makes of one of the searcher's moves. */
export function searchMove(search: Search, root: Node, move: Move, work: number): number {
  return chanceAfter(search, at(candidatesAt(search, root, [move]), 0), work);
}

function movesAt({ position, hand }: Node): Move[] {
  return movesOf(position, kindsIn(hand), position.rules.mustCapture);
}

function candidatesAt({ network, seat }: Search, from: Node, moves = movesAt(from)): Candidate[] {
  const { position, hand, reads, deals } = from;
  const outlook = outlookOf(position, seat, hand, reads);
  return moves
    .map((move) => {
      const node = { position: advance(position, move), hand: withoutCard(hand, move.kind), reads, deals };
      return { move, node, lead: expectedLead(network, node.position, node.hand, outlook) };
    })
    .sort((a, b) => b.lead - a.lead);
}

function contendersAmong(candidates: readonly Candidate[], { most, margin }: Shortlist): Candidate[] {
  const best = at(candidates, 0);
  // The richer the box, the further the network may be off.
  const floor = best.lead - margin * Math.max(1, richnessOf(best.move.box).swing);
  return candidates.slice(0, most).filter(({ lead }) => lead >= floor);
}

/** The search ends with the deal: the next hands could be anything. */
function dealIsOver({ position, hand }: Node, seat: number): boolean {
  return position.playsLeft === 0 || (hand === 0 && cardsHeld(position, seat) > 0);
}

function isWorthReplying(node: Node, work: number): boolean {
  return work >= LEAST.workForReplies && node.deals.length >= LEAST.dealsForReplies;
}

function chanceAfter(search: Search, { node, lead }: Candidate, work: number): number {
  if (dealIsOver(node, search.seat) || !isWorthReplying(node, work)) return search.winChance(lead);
  return chanceOverReplies(search, node, work);
}

function chanceOverReplies(search: Search, { position, hand, reads, deals }: Node, work: number): number {
  const forecast = forecastOf(position);
  const read = reads[position.turn] ?? NO_READ;
  let chance = 0;
  for (const reply of sortByReply(position, forecast, read.care, deals)) {
    if (search.outOfTime()) break;
    const share = reply.deals.length / deals.length;
    const node = {
      position: advance(position, reply.move),
      hand,
      reads: reads.with(position.turn, observe(read, position, reply.move, forecast)),
      deals: reply.deals,
    };
    chance += share * chanceAt(search, node, work * share);
  }
  return chance;
}

function chanceAt(search: Search, node: Node, work: number): number {
  const { network, seat } = search;
  const { position, hand, reads } = node;
  if (!dealIsOver(node, seat)) {
    if (position.turn !== seat && isWorthReplying(node, work)) return chanceOverReplies(search, node, work);
    if (position.turn === seat && work >= LEAST.workForTurn) {
      const contenders = contendersAmong(candidatesAt(search, node), LATER);
      return Math.max(...contenders.map((next) => chanceAfter(search, next, work / contenders.length)));
    }
  }
  return search.winChance(expectedLead(network, position, hand, outlookOf(position, seat, hand, reads)));
}
