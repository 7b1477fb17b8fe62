import { sum } from '../../../lib/lists.js';

/** Every kind of card, in sorting order. */
// prettier-ignore
export const CARDS = ['1', '2', '2*', '3', '4', '5', '6', '7', '8', '9', '10', '10*', 'A', 'J', 'Z'] as const;
export type Card = (typeof CARDS)[number];

interface CardFacts {
  readonly copies: number;
  /** What it counts in a sum; 0 for Asters, Jolts and ZAPs, which join none. */
  readonly value: number;
  readonly gems: number;
}

/** The deck. The publisher's card list is not public, so these numbers and gems are our own, after Basra. */
export const DECK: Readonly<Record<Card, CardFacts>> = {
  '1': { copies: 4, value: 1, gems: 1 },
  '2': { copies: 3, value: 2, gems: 0 },
  '2*': { copies: 1, value: 2, gems: 2 },
  '3': { copies: 4, value: 3, gems: 0 },
  '4': { copies: 4, value: 4, gems: 0 },
  '5': { copies: 4, value: 5, gems: 0 },
  '6': { copies: 4, value: 6, gems: 0 },
  '7': { copies: 4, value: 7, gems: 0 },
  '8': { copies: 4, value: 8, gems: 0 },
  '9': { copies: 4, value: 9, gems: 0 },
  '10': { copies: 3, value: 10, gems: 0 },
  '10*': { copies: 1, value: 10, gems: 3 },
  A: { copies: 4, value: 0, gems: 0 },
  J: { copies: 4, value: 0, gems: 0 },
  Z: { copies: 4, value: 0, gems: 1 },
};

export function fullDeck(): Card[] {
  return CARDS.flatMap((card) => Array<Card>(DECK[card].copies).fill(card));
}

export function sortCards(cards: readonly Card[]): Card[] {
  return cards.toSorted((a, b) => CARDS.indexOf(a) - CARDS.indexOf(b));
}

export function gemsOn(cards: readonly Card[]): number {
  return sum(cards.map((card) => DECK[card].gems));
}

export function isCard(text: unknown): text is Card {
  return CARDS.includes(text as Card);
}

/** `cards` less one copy of each of `removed`. */
export function without(cards: readonly Card[], removed: readonly Card[]): Card[] {
  const rest = [...cards];
  for (const card of removed) {
    const index = rest.indexOf(card);
    if (index < 0) throw new RangeError(`No ${card} to remove from ${rest.join(' ')}`);
    rest.splice(index, 1);
  }
  return rest;
}
