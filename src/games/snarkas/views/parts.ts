// Pieces that the table, the hand and the scores share.
import type { Language } from '../../../language/language.js';
import type { Seat } from '../../../tables/record.js';
import { dotted } from '../../../views/components.js';
import { seatName, teamName } from '../../../views/words.js';
import type { Card } from '../rules/cards.js';
import type { RoundResult, Side, SideScore, SnarkasView } from '../rules/types.js';
import { cardRow, type CardReader } from './cards.js';

export const ACCENT_COLOUR = 0x8b5cf6;

/** Two names share a line in a team. */
const TEAM_NAME_WIDTH = 12;

export function memberNames(t: Language, seats: readonly Seat[], side: Side, write = seatName): string[] {
  return side.seats.map((seat) => write(t, seats, seat, side.seats.length > 1 ? TEAM_NAME_WIDTH : undefined));
}

export function sideName(t: Language, seats: readonly Seat[], side: Side): string {
  return teamName(t, memberNames(t, seats, side));
}

/** "Ana: 23💎 (+4 this round)": the finished rounds, and what is in hand in this one. */
export function sideScore(t: Language, name: string, side: Side, soFar: number): string {
  return t('snarkas.side-score', { name, total: side.total, soFar });
}

/** What a side's gems for a round were for. */
export function scoreItems(score: SideScore, t: Language): string[] {
  const bonuses = (['snarkases', 'mostCards', 'asters', 'jolts'] as const).filter((name) => score[name] > 0);
  return [
    t('snarkas.score.onCards', score),
    ...bonuses.map((name) => t(`snarkas.score.${name}`, { gems: score[name], count: score.snarkasCount })),
  ];
}

/** A side's gems for a round, with what they were for in small print. */
export function roundScore(name: string, score: SideScore, t: Language): string {
  return `${t('snarkas.score.side', { name, ...score })}\n-# ${dotted(...scoreItems(score, t))}`;
}

export function leftoversLine(
  { leftovers: { seat, cards } }: RoundResult,
  seats: readonly Seat[],
  t: Language,
): string {
  if (seat === null || cards.length === 0) return '';
  return t('snarkas.score.leftovers', { name: seatName(t, seats, seat), count: cards.length });
}

/** Cards at heading size, a step smaller when they would fill a phone's screen. */
export function bigCards(cards: readonly Card[], reader: CardReader): string {
  return `${cards.length > 16 ? '##' : '#'} ${cardRow(cards, reader)}`;
}

export function flopLines(flop: readonly Card[], reader: CardReader): string {
  const { t } = reader;
  return `-# ${t('snarkas.flop')}\n${flop.length > 0 ? bigCards(flop, reader) : t('snarkas.flop.empty')}`;
}

export function cardsLeft({ stockSize }: SnarkasView, t: Language): string {
  return t('snarkas.cards-left', { count: stockSize });
}
