import type { SnapOptions } from './options.js';

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'] as const;
const SHORT_RANKS = ['A', '8', '9', '10', 'J', 'Q', 'K'] as const;
const SUITS = ['S', 'H', 'D', 'C'] as const;

export type Rank = (typeof RANKS)[number];
export type Suit = (typeof SUITS)[number];
export type Card = `${Rank}${Suit}`;

/** In the order of Irish Snap's count. The picture deck is the full one, with a picture shown for each rank. */
export function ranksOf(deck: SnapOptions['deck']): readonly Rank[] {
  return deck === 'short' ? SHORT_RANKS : RANKS;
}

export function cardsOf(deck: SnapOptions['deck']): Card[] {
  return ranksOf(deck).flatMap((rank) => SUITS.map((suit): Card => `${rank}${suit}`));
}

export function rankOf(card: Card): Rank {
  return card.slice(0, -1) as Rank;
}

export function suitOf(card: Card): Suit {
  return card.slice(-1) as Suit;
}

export function sameRank(one: Card | null | undefined, other: Card | null | undefined): boolean {
  return !!one && !!other && rankOf(one) === rankOf(other);
}
