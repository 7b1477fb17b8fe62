// For speed, the search keeps cards in the bits of whole numbers.
import { sum } from '../../../lib/lists.js';
import { CARDS, DECK, type Card } from '../rules/cards.js';

/** An index into CARDS. */
export type Kind = number;
export const KINDS = CARDS.length;
export const ASTER = kindOf('A');
export const JOLT = kindOf('J');
export const ZAP = kindOf('Z');
export const TOP_VALUE = 10;

const VALUES = CARDS.map((card) => DECK[card].value);

export function kindOf(card: Card): Kind {
  return CARDS.indexOf(card);
}

export function valueOf(kind: Kind): number {
  return VALUES[kind] ?? 0;
}

/** How many cards of each value from 1 to 10, in three bits each. */
export type Numbers = number;

export function oneOfValue(value: number): Numbers {
  return value === 0 ? 0 : 1 << (3 * (value - 1));
}

export function countOfValue(numbers: Numbers, value: number): number {
  return (numbers >> (3 * (value - 1))) & 7;
}

export function totalValue(numbers: Numbers): number {
  let total = 0;
  for (let value = 1, rest = numbers; rest !== 0; value++, rest >>= 3) total += value * (rest & 7);
  return total;
}

export function numbersOf(cards: readonly Card[]): Numbers {
  return sum(cards.map((card) => oneOfValue(DECK[card].value)));
}

/** What some cards count for in the score. Hauls add and subtract like the cards themselves. */
export type Haul = number;

const MARKS = { A: 1 << 6, J: 1 << 9, Z: 1 << 12, '2*': 1 << 15, '10*': 1 << 16 };
export const GEM: Haul = 1 << 17;
const HAULS = CARDS.map(
  (card) => 1 + DECK[card].gems * GEM + ((MARKS as Partial<Record<Card, Haul>>)[card] ?? 0),
);

export const cardsIn = (haul: Haul): number => haul & 63;
export const robotsIn = (haul: Haul, robot: Kind): number => (haul >> (robot === ASTER ? 6 : 9)) & 7;
export const zapsIn = (haul: Haul): number => (haul >> 12) & 7;
export const hasGemTwo = (haul: Haul): boolean => (haul & MARKS['2*']) !== 0;
export const hasGemTen = (haul: Haul): boolean => (haul & MARKS['10*']) !== 0;
export const gemsIn = (haul: Haul): number => haul >> 17;
export const isAllNumbers = (haul: Haul): boolean => (haul & (MARKS['2*'] - MARKS.A)) === 0;

export function haulOfKind(kind: Kind): Haul {
  return HAULS[kind] ?? 0;
}

export function haulOf(cards: readonly Card[]): Haul {
  return sum(cards.map((card) => haulOfKind(kindOf(card))));
}

/** Up to seven cards, in four bits each. */
export type Hand = number;

export const withCard = (hand: Hand, kind: Kind): Hand => (hand << 4) | (kind + 1);
export const firstCard = (hand: Hand): Kind => (hand & 15) - 1;
export const otherCards = (hand: Hand): Hand => hand >> 4;

export function handOf(cards: readonly Card[]): Hand {
  return cards.map(kindOf).reduce(withCard, 0);
}

export function withoutCard(hand: Hand, kind: Kind): Hand {
  for (let shift = 0; hand >> shift !== 0; shift += 4)
    if (firstCard(hand >> shift) === kind)
      return (otherCards(hand >> shift) << shift) | (hand & ((1 << shift) - 1));
  return hand;
}

/** A set of kinds, one bit each. */
export type Kinds = number;

export function kindsIn(hand: Hand): Kinds {
  let kinds = 0;
  for (let rest = hand; rest !== 0; rest = otherCards(rest)) kinds |= 1 << firstCard(rest);
  return kinds;
}

export function lowestKind(kinds: Kinds): Kind {
  return 31 - Math.clz32(kinds & -kinds);
}

const KINDS_BY_VALUE = Array.from({ length: TOP_VALUE + 1 }, (_, value) =>
  sum(VALUES.map((other, kind) => (other === value ? 1 << kind : 0))),
);

export function kindsOfValue(value: number): Kinds {
  return KINDS_BY_VALUE[value] ?? 0;
}
