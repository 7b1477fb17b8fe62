import { rankOf, suitOf, type Card, type Rank, type Suit } from '../../games/snap/cards.js';
import type { Variant } from '../../games/snap/options.js';
import { at, sum } from '../../lists.js';
import type { Seat } from '../../tables/record.js';
import type { SnapSight } from '../../tables/snap-sight.js';
import { plainSeatName, seatName } from '../words.js';

const NAME_WIDTH = 10;
/** Cutting names would otherwise be most of the work of every flip. */
const fittedNames = new WeakMap<readonly Seat[], string[]>();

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
  let names = fittedNames.get(seats);
  if (!names) {
    names = seats.map((_, index) => fitted(seats, index));
    fittedNames.set(seats, names);
  }
  return at(names, seat);
}

function fitted(seats: readonly Seat[], seat: number): string {
  let letters = NAME_WIDTH;
  while (letters > 2 && widthOf(plainSeatName(seats, seat, letters)) > NAME_WIDTH + 1) letters--;
  return seatName(seats, seat, letters);
}

/** Roughly, in ordinary lower-case letters. */
function widthOf(name: string): number {
  const widths = [...name].map((sign) => {
    if (/[\p{M}\p{Cf}]/u.test(sign)) return 0;
    if (/[WMwm@%…]|[^ -\u052f]/u.test(sign)) return sign.length > 1 ? 2.4 : 1.7;
    return sign === sign.toLowerCase() ? 0.95 : 1.3;
  });
  return sum(widths);
}

export function duration(ms: number): string {
  return ms < 10_000 ? `${Math.round(ms)} ms` : `${Math.round(ms / 1000)} s`;
}
