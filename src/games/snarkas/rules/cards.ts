/** The deck has four copies of each. */
export const RANKS = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'A', 'J', 'Z'] as const;
export type Rank = (typeof RANKS)[number];
export const COPIES = 4;
export const DECK_SIZE = RANKS.length * COPIES;

/** The ranks that can carry gems: all but Asters and Jolts. */
export type GemRank = Exclude<Rank, 'A' | 'J'>;
export const GEM_RANKS = RANKS.filter((rank) => rank !== 'A' && rank !== 'J');

/** Where only some copies of a rank carry gems, those have a `*`. */
export type Card = Rank | `${GemRank}*`;

/** Every card of any box, in sorting order. */
export const CARDS = RANKS.flatMap((rank): Card[] =>
  rank === 'A' || rank === 'J' ? [rank] : [rank, `${rank}*`],
);

const PLACES = new Map(CARDS.map((card, place) => [card, place]));

export function isStarred(card: Card): boolean {
  return card.endsWith('*');
}

export function rankOf(card: Card): Rank {
  return (isStarred(card) ? card.slice(0, -1) : card) as Rank;
}

const VALUES = new Map(CARDS.map((card) => [card, Number(rankOf(card)) || 0]));

/** What a card counts in a sum; 0 for Asters, Jolts and ZAPs, which join none. */
export function valueOf(card: Card): number {
  return VALUES.get(card) ?? 0;
}

export function isZap(card: Card): boolean {
  return card === 'Z' || card === 'Z*';
}

export function compareCards(a: Card, b: Card): number {
  return (PLACES.get(a) ?? 0) - (PLACES.get(b) ?? 0);
}

export function sortCards(cards: readonly Card[]): Card[] {
  return cards.toSorted(compareCards);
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
