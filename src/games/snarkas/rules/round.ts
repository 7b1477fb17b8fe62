import { at, range } from '../../../lib/lists.js';
import { shuffled, type Random } from '../../../lib/random.js';
import type { Refused } from '../../../tables/rules.js';
import { boxOf, fullDeck, type Box } from './box.js';
import { DECK_SIZE, isZap, sortCards, without } from './cards.js';
import { flopAfter, formatPlay, isSnarkas, parsePlay, playsWith } from './plays.js';
import { findWinners, scoreRound } from './scoring.js';
import type { MadePlay, Play, SnarkasEntry, SnarkasOptions, SnarkasRefusal, SnarkasState } from './types.js';

export type RoundEntry = Extract<SnarkasEntry, { type: 'round' }>;

export const SEATS = { min: 2, max: 4 } as const;
export const OPENING_FLOP_SIZE = 4;
export const PLAYS_PER_ROUND = DECK_SIZE - OPENING_FLOP_SIZE;

/** The index in `sides` of a seat's side. Four players are two teams: 0 and 2 against 1 and 3. */
export function sideOf(seat: number, seatCount: number): number {
  return seatCount === 4 ? seat % 2 : seat;
}

export function teamsOf(seatCount: number): number[][] | null {
  return seatCount === 4 ? range(2).map((side) => [side, side + 2]) : null;
}

/** How many cards each player gets in a deal. */
export function handSize(seatCount: number): number {
  return seatCount === 3 ? 4 : 6;
}

/** The table before the first deal. */
export function emptyTable(options: SnarkasOptions, seatCount: number): SnarkasState {
  if (!Number.isInteger(seatCount) || seatCount < SEATS.min || seatCount > SEATS.max)
    throw new RangeError(`Snarkas is for ${SEATS.min} to ${SEATS.max} players, not ${seatCount}`);
  const seats = range(seatCount);
  const sides = (teamsOf(seatCount) ?? seats.map((seat) => [seat])).map((own) => ({
    seats: own,
    total: 0,
    collected: [],
    snarkasCount: 0,
  }));
  return {
    options,
    dealer: 0,
    turn: 0,
    turnNumber: 0,
    flop: [],
    sides,
    lastCollector: null,
    plays: [],
    rounds: [],
    winners: null,
    hands: seats.map(() => []),
    stock: [],
  };
}

export function shuffleRound(box: Box, dealer: number, random: Random): RoundEntry {
  const deck = fullDeck(box);
  const withoutZaps = deck.filter((card) => !isZap(card));
  const flop = sortCards(shuffled(withoutZaps, random).slice(0, OPENING_FLOP_SIZE));
  return { type: 'round', dealer, flop, stock: shuffled(without(deck, flop), random) };
}

export function beginRound(state: SnarkasState, { dealer, flop, stock }: RoundEntry): SnarkasState {
  return dealHands({
    ...state,
    dealer,
    turn: leftOf(dealer, state),
    flop: sortCards(flop),
    stock,
    sides: state.sides.map((side) => ({ ...side, collected: [], snarkasCount: 0 })),
    lastCollector: null,
    plays: [],
  });
}

export function leftOf(seat: number, state: SnarkasState): number {
  return (seat + 1) % state.hands.length;
}

export function handsAreEmpty(state: SnarkasState): boolean {
  return state.hands.every((hand) => hand.length === 0);
}

/** The legal play that `text` stands for, or why `seat` can't make it. */
export function checkPlay(state: SnarkasState, seat: number, text: string): Play | Refused<SnarkasRefusal> {
  if (state.winners) return { refused: 'game-over' };
  if (seat !== state.turn) return { refused: 'not-your-turn' };
  const wanted = parsePlay(text, state.flop);
  if (!wanted) return { refused: 'illegal-play' };
  const plays = playsWith(wanted.card, {
    hand: at(state.hands, seat),
    flop: state.flop,
    options: state.options,
  });
  const play = plays.find((legal) => formatPlay(legal) === formatPlay(wanted));
  return play ?? { refused: 'illegal-play' };
}

/** Makes a legal play for the seat in turn. After a round's last play the round is scored. */
export function makePlay(state: SnarkasState, play: Play): SnarkasState {
  const { card, taken } = play;
  const seat = state.turn;
  const made: MadePlay = { seat, card, taken, snarkas: isSnarkas(play, state.flop) };
  const played: SnarkasState = {
    ...state,
    turn: leftOf(seat, state),
    turnNumber: state.turnNumber + 1,
    hands: state.hands.with(seat, without(at(state.hands, seat), [card])),
    flop: flopAfter(play, state.flop),
    plays: [...state.plays, made],
  };
  const next = taken.length === 0 ? played : collect(played, made);
  if (!handsAreEmpty(next)) return next;
  return next.stock.length > 0 ? dealHands(next) : endRound(next, made);
}

function collect(state: SnarkasState, { seat, card, taken, snarkas }: MadePlay): SnarkasState {
  const sides = state.sides.map((side) =>
    side.seats.includes(seat)
      ? {
          ...side,
          collected: [...side.collected, card, ...taken],
          snarkasCount: side.snarkasCount + Number(snarkas),
        }
      : side,
  );
  return { ...state, sides, lastCollector: seat };
}

function dealHands(state: SnarkasState): SnarkasState {
  const seatCount = state.hands.length;
  const dealt = state.stock.slice(0, seatCount * handSize(seatCount));
  const hands = state.hands.map((_, seat) =>
    sortCards(dealt.filter((_, index) => (state.dealer + 1 + index) % seatCount === seat)),
  );
  return { ...state, hands, stock: state.stock.slice(dealt.length) };
}

function endRound(state: SnarkasState, lastPlay: MadePlay): SnarkasState {
  const { lastCollector, flop } = state;
  const swept = state.sides.map((side) =>
    side.seats.some((seat) => seat === lastCollector)
      ? { ...side, collected: [...side.collected, ...flop] }
      : side,
  );
  const scores = scoreRound(swept, boxOf(state.options));
  const sides = swept.map((side, index) => ({ ...side, total: at(scores, index).total }));
  return {
    ...state,
    // Somebody has always collected by now: the round's first ZAP sees to that.
    flop: [],
    sides,
    rounds: [...state.rounds, { scores, lastPlay, leftovers: { seat: lastCollector, cards: flop } }],
    winners: findWinners(sides, state.options.goal),
  };
}
