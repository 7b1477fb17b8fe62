// For speed, the search keeps cards in the bits of whole numbers.
import { range, sum } from '../../../lib/lists.js';
import { copiesOf, gemsInBox, gemsOn, isUsual, type Box } from '../rules/box.js';
import { CARDS, rankOf, RANKS, valueOf, type Card } from '../rules/cards.js';

/** An index into CARDS. A box has no copies of some. */
export type Kind = number;
export const KINDS = CARDS.length;
export const ASTER = kindOf('A');
export const JOLT = kindOf('J');
/** The kinds from here on are ZAPs. */
export const FIRST_ZAP = kindOf('Z');
export const TOP_VALUE = 10;

const VALUES = CARDS.map(valueOf);
const RANK_PLACES = CARDS.map((card) => RANKS.indexOf(rankOf(card)));

export function kindOf(card: Card): Kind {
  return CARDS.indexOf(card);
}

export const valueOfKind = (kind: Kind): number => VALUES[kind] ?? 0;
/** An index into RANKS. */
export const rankOfKind = (kind: Kind): number => RANK_PLACES[kind] ?? 0;
export const isZapKind = (kind: Kind): boolean => kind >= FIRST_ZAP;

/** How many cards of each value from 1 to 10, in three bits each. */
export type Numbers = number;

export function oneOfValue(value: number): Numbers {
  return value === 0 ? 0 : 1 << (3 * (value - 1));
}

export function countOfValue(numbers: Numbers, value: number): number {
  return (numbers >> (3 * (value - 1))) & 7;
}

/** `numbers` must not be empty. */
export function highestValue(numbers: Numbers): number {
  return Math.floor((31 - Math.clz32(numbers)) / 3) + 1;
}

export function totalValue(numbers: Numbers): number {
  let total = 0;
  for (let value = 1, rest = numbers; rest !== 0; value++, rest >>= 3) total += value * (rest & 7);
  return total;
}

export function numbersOf(cards: readonly Card[]): Numbers {
  return sum(cards.map((card) => oneOfValue(valueOf(card))));
}

/** What some cards count for in the score. Hauls add and subtract like the cards themselves. */
export type Haul = number;

const MARKS: Partial<Record<Card, Haul>> = { A: 1 << 6, J: 1 << 9, Z: 1 << 12 };
export const GEM: Haul = 1 << 15;

export const cardsIn = (haul: Haul): number => haul & 63;
export const robotsIn = (haul: Haul, robot: Kind): number => (haul >> (robot === ASTER ? 6 : 9)) & 7;
export const zapsIn = (haul: Haul): number => (haul >> 12) & 7;
export const gemsIn = (haul: Haul): number => haul >> 15;
export const isAllNumbers = (haul: Haul): boolean => (haul & (GEM - 64)) === 0;

export interface PackedBox {
  /** By kind. */
  readonly copies: readonly number[];
  readonly hauls: readonly Haul[];
  /** By value, the gems on a number card that has any. */
  readonly gemsByValue: readonly number[];
  /** On all its cards. */
  readonly gems: number;
  readonly isUsual: boolean;
}

const PACKED = new WeakMap<Box, PackedBox>();

/** Once for each box: a review asks for it with every position. */
export function packBox(box: Box): PackedBox {
  const known = PACKED.get(box);
  if (known) return known;
  const gems = CARDS.map((card) => gemsOn([card], box));
  const packed = {
    copies: CARDS.map((card) => copiesOf(card, box)),
    hauls: CARDS.map((card, kind) => 1 + (gems[kind] ?? 0) * GEM + (MARKS[rankOf(card)] ?? 0)),
    gemsByValue: range(TOP_VALUE + 1).map((value) => gems[VALUES.lastIndexOf(value)] ?? 0),
    gems: gemsInBox(box),
    isUsual: isUsual(box),
  };
  PACKED.set(box, packed);
  return packed;
}

export function haulOfKind(kind: Kind, { hauls }: PackedBox): Haul {
  return hauls[kind] ?? 0;
}

export function gemsOfKind(kind: Kind, box: PackedBox): number {
  return gemsIn(haulOfKind(kind, box));
}

export function haulOf(cards: readonly Card[], box: PackedBox): Haul {
  return sum(cards.map((card) => haulOfKind(kindOf(card), box)));
}

/** Up to six cards, in five bits each. */
export type Hand = number;

export const withCard = (hand: Hand, kind: Kind): Hand => (hand << 5) | (kind + 1);
export const firstCard = (hand: Hand): Kind => (hand & 31) - 1;
export const otherCards = (hand: Hand): Hand => hand >> 5;

export function handOf(cards: readonly Card[]): Hand {
  return cards.map(kindOf).reduce(withCard, 0);
}

export function withoutCard(hand: Hand, kind: Kind): Hand {
  for (let shift = 0; hand >> shift !== 0; shift += 5)
    if (firstCard(hand >> shift) === kind)
      return (otherCards(hand >> shift) << shift) | (hand & ((1 << shift) - 1));
  return hand;
}

/** A set of kinds, one bit each. */
export type Kinds = number;

export const ZAPS: Kinds = (1 << KINDS) - (1 << FIRST_ZAP);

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
