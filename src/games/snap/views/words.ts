import type { Language } from '../../../language/language.js';
import { at, sum } from '../../../lib/lists.js';
import type { Seat } from '../../../tables/record.js';
import { plainSeatName, seatName } from '../../../views/words.js';
import { rankOf, suitOf, type Card, type Rank, type Suit } from '../rules/cards.js';
import type { SnapOptions } from '../rules/options.js';

export const ACCENT_COLOUR = 0xf97316;

const NAME_WIDTH = 10;
/** Cutting names would otherwise be most of the work of every flip. */
const fittedNames = new WeakMap<readonly Seat[], { t: Language; names: string[] }>();

const SUITS: Readonly<Record<Suit, string>> = { S: '♠', H: '♥', D: '♦', C: '♣' };

export function variantName({ variant }: Pick<SnapOptions, 'variant'>, t: Language): string {
  return t('snap.option.variant.label', { value: variant });
}

/** "J♥". Text, because pictures and custom emoji load at different speeds for different people. */
export function cardText(card: Card): string {
  return rankOf(card) + SUITS[suitOf(card)];
}

export function rankName(rank: Rank, t: Language): string {
  return t('snap.rank', { rank });
}

/** A name that leaves room for the rest of its line on a phone. */
export function shortName(t: Language, seats: readonly Seat[], seat: number): string {
  let known = fittedNames.get(seats);
  if (known?.t !== t)
    fittedNames.set(seats, (known = { t, names: seats.map((_, index) => fitted(t, seats, index)) }));
  return at(known.names, seat);
}

function fitted(t: Language, seats: readonly Seat[], seat: number): string {
  let letters = NAME_WIDTH;
  while (letters > 2 && widthOf(plainSeatName(t, seats, seat, letters)) > NAME_WIDTH + 1) letters--;
  return seatName(t, seats, seat, letters);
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

export function duration(ms: number, t: Language): string {
  return ms < 10_000
    ? t('snap.time.ms', { ms: Math.round(ms) })
    : t('snap.time.seconds', { seconds: Math.round(ms / 1000) });
}
