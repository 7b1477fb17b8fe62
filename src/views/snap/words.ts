import { rankOf, suitOf, type Card, type Rank, type Suit } from '../../games/snap/cards.js';
import type { Variant } from '../../games/snap/options.js';
import type { SnapSight } from '../../tables/snap-sight.js';
import { seatName } from '../words.js';

const NAME_WIDTH = 10;

export const VARIANT_NAMES: Readonly<Record<Variant, string>> = {
  classic: 'Classic Snap',
  single: 'Single Pile Snap',
  irish: 'Irish Snap',
  slapjack: 'Slapjack',
};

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

/** A name that leaves room for the rest of its line on a phone. */
export function shortName({ seats }: SnapSight, seat: number): string {
  return seatName(seats, seat, NAME_WIDTH);
}

export function duration(ms: number): string {
  return ms < 10_000 ? `${Math.round(ms)} ms` : `${Math.round(ms / 1000)} s`;
}
