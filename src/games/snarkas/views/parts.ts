// Pieces that the table, the hand and the scores share.
import type { Language } from '../../../language/language.js';
import type { Seat } from '../../../tables/record.js';
import type { Reader } from '../../../views/game-views.js';
import { gems, seatName } from '../../../views/words.js';
import type { Card } from '../rules/cards.js';
import { gemsSoFar } from '../rules/results.js';
import type { Side, SnarkasView } from '../rules/types.js';
import { cardRow } from './cards.js';

export const ACCENT_COLOUR = 0x8b5cf6;

/** Two names share a line in a team. */
const TEAM_NAME_WIDTH = 12;

export function memberNames(t: Language, seats: readonly Seat[], side: Side, write = seatName): string[] {
  return side.seats.map((seat) => write(t, seats, seat, side.seats.length > 1 ? TEAM_NAME_WIDTH : undefined));
}

export function sideName(t: Language, seats: readonly Seat[], side: Side): string {
  return memberNames(t, seats, side).join(' & ');
}

/** "23💎 +4": the finished rounds, and what is in hand in this one. */
export function sideScore(t: Language, side: Side): string {
  const soFar = gemsSoFar(side);
  return gems(t, side.total) + (soFar > 0 ? ` +${soFar}` : '');
}

/** Cards at heading size, a step smaller when they would fill a phone's screen. */
export function bigCards(cards: readonly Card[], reader: Reader): string {
  return `${cards.length > 16 ? '##' : '#'} ${cardRow(cards, reader)}`;
}

export function flopLines(flop: readonly Card[], reader: Reader): string {
  const { t } = reader;
  return `-# ${t('snarkas.flop')}\n${flop.length > 0 ? bigCards(flop, reader) : t('snarkas.flop.empty')}`;
}

export function cardsLeft({ stockSize }: SnarkasView, t: Language): string {
  return t('snarkas.cards-left', { count: stockSize });
}
