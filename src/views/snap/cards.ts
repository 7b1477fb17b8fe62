import { rankOf, suitOf, type Card, type Rank, type Suit } from '../../games/snap/cards.js';

const SUITS: Readonly<Record<Suit, string>> = { S: '♠', H: '♥', D: '♦', C: '♣' };
const RANKS: Readonly<Record<Rank, string>> = {
  A: 'Ace',
  2: 'Two',
  3: 'Three',
  4: 'Four',
  5: 'Five',
  6: 'Six',
  7: 'Seven',
  8: 'Eight',
  9: 'Nine',
  10: 'Ten',
  J: 'Jack',
  Q: 'Queen',
  K: 'King',
};

/** "J♥". Text, because pictures and custom emoji load at different speeds for different people. */
export function cardText(card: Card): string {
  return rankOf(card) + SUITS[suitOf(card)];
}

export function rankName(rank: Rank): string {
  return RANKS[rank];
}
