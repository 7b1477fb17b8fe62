// Pieces that the table, the hand and the scores share.
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import type { Seat } from '../../../tables/record.js';
import { dotted, present } from '../../../views/components.js';
import { smallPrint } from '../../../views/fit/forms.js';
import { seatName, teamName } from '../../../views/words.js';
import type { Card } from '../rules/cards.js';
import type { RoundResult, Side, SideScore, SnarkasView } from '../rules/types.js';
import { cardRow, type CardReader } from './cards.js';

export const ACCENT_COLOUR = 0x8b5cf6;

/** Two names share a line in a team, as a name and its figures do where room is short. */
export const SHORT_NAME = 12;
export const TINY_NAME = 8;

/** What a screen calls the sides and the seats. */
export interface Naming {
  /** In the order in which they are listed. */
  readonly sides: readonly { readonly side: number; readonly name: string }[];
  /** Null is the reader. */
  seat(seat: number): string | null;
}

export function memberNames(t: Language, seats: readonly Seat[], side: Side, write = seatName): string[] {
  return side.seats.map((seat) => write(t, seats, seat, side.seats.length > 1 ? SHORT_NAME : undefined));
}

/** For the seat that reads, whose side comes first, or with null for everybody. `width` is that of each name. */
export function namingFor(
  reader: number | null,
  { seats }: { readonly seats: readonly Seat[] },
  { sides }: Pick<SnarkasView, 'sides'>,
  t: Language,
  width?: number,
): Naming {
  const ownFirst = (one: boolean, other: boolean): number => Number(other) - Number(one);
  const named = sides.map(({ seats: members }, side) => {
    const names = members
      .toSorted((a, b) => ownFirst(a === reader, b === reader))
      .map((seat) =>
        seat === reader
          ? t('name.you')
          : seatName(t, seats, seat, width ?? (members.length > 1 ? SHORT_NAME : undefined)),
      );
    return { side, name: teamName(t, names), isOwn: members.some((seat) => seat === reader) };
  });
  return {
    sides: named.sort((a, b) => ownFirst(a.isOwn, b.isOwn)),
    seat: (seat) => (seat === reader ? null : seatName(t, seats, seat, width)),
  };
}

/** "**Ana**: **23💎**". */
export function sideTotal(name: string, total: number, t: Language): string {
  return t('snarkas.side-total', { name, total });
}

/** What a side's gems for a round were for. */
export function scoreItems(score: SideScore, t: Language): string[] {
  const bonuses = (['snarkases', 'mostCards', 'asters', 'jolts'] as const).filter((name) => score[name] > 0);
  return [
    t('snarkas.score.onCards', score),
    ...bonuses.map((name) => t(`snarkas.score.${name}`, { gems: score[name], count: score.snarkasCount })),
  ];
}

/** Each side's gems for a round, with what they were for in small print. */
export function roundScores(
  { scores }: RoundResult,
  { sides }: Naming,
  itemised: boolean,
  t: Language,
): string[] {
  return sides.flatMap(({ side, name }) => {
    const score = at(scores, side);
    return present([
      t('snarkas.score.side', { name, ...score }),
      itemised && smallPrint(dotted(...scoreItems(score, t))),
    ]);
  });
}

export function leftoversLine(
  { leftovers: { seat, cards } }: RoundResult,
  naming: Naming,
  t: Language,
): string {
  if (seat === null || cards.length === 0) return '';
  const [name, count] = [naming.seat(seat), cards.length];
  return name === null
    ? t('snarkas.score.leftovers.you', { count })
    : t('snarkas.score.leftovers', { name, count });
}

/** Cards at heading size, which is smaller where they would fill a phone's screen. */
export function bigCards(cards: readonly Card[], reader: CardReader, tight = false): string {
  const [usual, least] = cards.length > 16 ? ['## ', ''] : ['# ', '### '];
  return (tight ? least : usual) + cardRow(cards, reader);
}

export function flopLines(flop: readonly Card[], reader: CardReader, tight = false): string {
  const { t } = reader;
  return `-# ${t('snarkas.flop')}\n${flop.length > 0 ? bigCards(flop, reader, tight) : t('snarkas.flop.empty')}`;
}

export function cardsLeft({ stockSize }: SnarkasView, t: Language): string {
  return t('snarkas.cards-left', { count: stockSize });
}
