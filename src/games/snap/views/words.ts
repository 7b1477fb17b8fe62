import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { isPerson, type Seat } from '../../../tables/record.js';
import { lineWidth } from '../../../views/fit/width.js';
import { seatName } from '../../../views/words.js';
import { rankOf, suitOf, type Card, type Rank, type Suit } from '../rules/cards.js';
import type { SnapOptions } from '../rules/options.js';
import type { FalseCallEntry } from '../rules/types.js';

export const ACCENT_COLOUR = 0xf97316;

const NAME_WIDTH = 10;
/** In ems, an ordinary letter. */
const LETTER = 0.55;
/** Cutting names would otherwise be most of the work of every flip. */
const fittedNames = new WeakMap<readonly Seat[], { t: Language; byWidth: Map<number, string[]> }>();

const SUITS: Readonly<Record<Suit, string>> = { S: '♠', H: '♥', D: '♦', C: '♣' };
/** Has a suit drawn by the device's own emoji, in colour. Black ones would be lost on a dark screen. */
const IN_COLOUR = '\ufe0f';
const HOLLOW_SUITS: Readonly<Record<string, string>> = { '♠': '♤', '♥': '♡', '♦': '♢', '♣': '♧' };
/** Things that a small child can name. No two have one outline, so colour is never all that tells them apart. */
const PICTURES: Readonly<Record<Rank, string>> = {
  A: '🍎',
  2: '🍌',
  3: '🐶',
  4: '🐟',
  5: '🚗',
  6: '🍇',
  7: '⚽',
  8: '🌈',
  9: '🦋',
  10: '🏠',
  J: '🐸',
  Q: '🐘',
  K: '⭐',
};
const CARD_SIGNS = new RegExp(
  `([${[...Object.values(SUITS), ...Object.values(PICTURES)].join('')}])\\ufe0f?`,
  'gu',
);

type Deck = Pick<SnapOptions, 'deck'>;

export function variantName({ variant }: Pick<SnapOptions, 'variant'>, t: Language): string {
  return t('snap.option.variant.label', { value: variant });
}

/** "J♥". Text, because pictures and custom emoji load at different speeds for different people. */
export function cardText(card: Card, { deck }: Deck): string {
  if (deck === 'pictures') return PICTURES[rankOf(card)];
  const suit = suitOf(card);
  return rankOf(card) + SUITS[suit] + (suit === 'H' || suit === 'D' ? IN_COLOUR : '');
}

/** A rank as its cards show it. */
export function rankText(rank: Rank, { deck }: Deck): string {
  return deck === 'pictures' ? PICTURES[rank] : rank;
}

export function rankName(rank: Rank, { deck }: Deck, t: Language): string {
  return deck === 'pictures' ? PICTURES[rank] : t('snap.rank', { rank });
}

/** What sentences about the rules depend on: the options, and the pictures that stand for a Jack and an Ace. */
export function terms(options: SnapOptions): SnapOptions & Record<'jack' | 'ace', string> {
  return { jack: PICTURES.J, ace: PICTURES.A, ...options };
}

/** A name that leaves room for the rest of its line on a phone, and can't be taken for a card. */
export function shortName(t: Language, seats: readonly Seat[], seat: number, width = NAME_WIDTH): string {
  let known = fittedNames.get(seats);
  if (known?.t !== t) fittedNames.set(seats, (known = { t, byWidth: new Map() }));
  let names = known.byWidth.get(width);
  if (!names) {
    const cardless = seats.map((it) => (isPerson(it) ? { ...it, name: withoutCardSigns(it.name) } : it));
    known.byWidth.set(width, (names = seats.map((_, index) => fitted(t, cardless, index, width))));
  }
  return at(names, seat);
}

function withoutCardSigns(name: string): string {
  return name.replace(CARD_SIGNS, (_, sign: string) => HOLLOW_SUITS[sign] ?? '');
}

function fitted(t: Language, seats: readonly Seat[], seat: number, width: number): string {
  let letters = width;
  while (letters > 2 && lineWidth(seatName(t, seats, seat, letters)) > width * LETTER) letters--;
  return seatName(t, seats, seat, letters);
}

export function duration(ms: number, t: Language): string {
  return ms < 10_000
    ? t('snap.time.ms', { ms: Math.round(ms) })
    : t('snap.time.seconds', { seconds: Math.round(ms / 1000) });
}

/** What a false call was, and what it cost. */
export function penalty({ instead, cards }: FalseCallEntry, { variant }: SnapOptions, t: Language): string {
  return t(instead ? 'snap.player.wrong-button' : 'snap.player.no-match', { cards, variant });
}
