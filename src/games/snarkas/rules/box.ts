// Which cards carry gems. The publisher's list is not public, so a server can enter that of its own box.
import { sum } from '../../../lib/lists.js';
import { CARDS, COPIES, isStarred, rankOf, RANKS, type Card, type GemRank, type Rank } from './cards.js';

/** For each rank that has any: how many of its copies carry gems, and how many each carries. */
export type Box = Readonly<Partial<Record<GemRank, readonly [copies: number, gems: number]>>>;

/**
 * Our own guess, after Basra. It is what a stored game without `gems` was dealt with, so it can never change:
 * other gems go in a game's options.
 */
export const USUAL_BOX: Box = { '1': [4, 1], '2': [1, 2], '10': [1, 3], Z: [4, 1] };

/** On one card. */
export const MOST_GEMS = 5;

export function boxOf({ gems = USUAL_BOX }: { readonly gems?: Box }): Box {
  return gems;
}

export function entryOf(rank: Rank, box: Box): readonly [copies: number, gems: number] {
  return box[rank as GemRank] ?? [0, 0];
}

export function copiesOf(card: Card, box: Box): number {
  const [copies] = entryOf(rankOf(card), box);
  const starred = copies % COPIES;
  return isStarred(card) ? starred : COPIES - starred;
}

/** Each card's gems, by box: a hand can have thousands of plays to value. */
const WORTHS = new WeakMap<Box, ReadonlyMap<Card, number>>();

function worthsIn(box: Box): ReadonlyMap<Card, number> {
  const worthOf = (card: Card): number => {
    const [copies, gems] = entryOf(rankOf(card), box);
    return copies === COPIES || isStarred(card) ? gems : 0;
  };
  const worths = new Map(CARDS.map((card) => [card, worthOf(card)]));
  WORTHS.set(box, worths);
  return worths;
}

export function gemsOn(cards: readonly Card[], box: Box): number {
  const worths = WORTHS.get(box) ?? worthsIn(box);
  return cards.reduce((total, card) => total + (worths.get(card) ?? 0), 0);
}

export function gemsInBox(box: Box): number {
  return sum(Object.values(box).map(([copies, gems]) => copies * gems));
}

/** The copy of a rank that has gems, if any has. */
export function richestOf(rank: GemRank, box: Box): Card {
  return copiesOf(`${rank}*`, box) > 0 ? `${rank}*` : rank;
}

/** The box with other gems on one rank; with no copies, none. */
export function withGems(box: Box, rank: GemRank, copies: number, gems: number): Box {
  const others = Object.entries(box).filter(([it]) => it !== rank);
  return Object.fromEntries(copies === 0 ? others : [...others, [rank, [copies, gems]]]) as Box;
}

/** Sorted. */
export function fullDeck(box: Box): Card[] {
  return RANKS.flatMap((rank) => {
    const plain = copiesOf(rank, box);
    return Array<Card>(COPIES)
      .fill(rank)
      .fill(`${rank as GemRank}*`, plain);
  });
}

/** One of each card that the box has, sorted. */
export function cardsOf(box: Box): Card[] {
  return [...new Set(fullDeck(box))];
}

export function isUsual(box: Box): boolean {
  return RANKS.every((rank) => entryOf(rank, box).join() === entryOf(rank, USUAL_BOX).join());
}
