// Pieces that the table, the hand and the scores share.
import type { Card } from '../../games/snarkas/cards.js';
import type { Side, SnarkasView } from '../../games/snarkas/types.js';
import type { Seat } from '../../tables/record.js';
import { gemsSoFar } from '../../tables/snarkas-gems.js';
import { cardRow, type CardEmoji } from '../cards.js';
import { gems, plainSeatName, seatName } from '../words.js';

export const IN_A_NUTSHELL =
  'Play a card to collect its match, or cards that add up to it. Take them all for a **SNARKAS**!';

/** Two names share a line in a team. */
const TEAM_NAME_WIDTH = 12;

export function sideName(seats: readonly Seat[], side: Pick<Side, 'seats'>, write = seatName): string {
  const width = side.seats.length > 1 ? TEAM_NAME_WIDTH : undefined;
  return side.seats.map((seat) => write(seats, seat, width)).join(' & ');
}

export function plainSideName(seats: readonly Seat[], side: Pick<Side, 'seats'>): string {
  return sideName(seats, side, plainSeatName);
}

/** "23💎 +4": the finished rounds, and what is in hand in this one. */
export function sideScore(side: Side): string {
  const soFar = gemsSoFar(side);
  return gems(side.total) + (soFar > 0 ? ` +${soFar}` : '');
}

/** Cards at heading size, a step smaller when they would fill a phone's screen. */
export function bigCards(cards: readonly Card[], emoji: CardEmoji): string {
  return `${cards.length > 16 ? '##' : '#'} ${cardRow(cards, emoji)}`;
}

export function flopLines(flop: readonly Card[], emoji: CardEmoji): string {
  return flop.length > 0
    ? `-# THE FLOP\n${bigCards(flop, emoji)}`
    : '-# THE FLOP\n*Empty: the next card is laid.*';
}

export function cardsLeft({ stockSize }: SnarkasView): string {
  return stockSize > 0 ? `${stockSize} cards left to deal` : 'last deal';
}
