import { fullDeck, USUAL_BOX, type Box } from '../../../../src/games/snarkas/rules/box.js';
import { isCard, isZap, sortCards, without, type Card } from '../../../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../../../src/games/snarkas/rules/plays.js';
import { beginRound, emptyTable } from '../../../../src/games/snarkas/rules/round.js';
import type {
  SnarkasOptions,
  SnarkasState,
  SnarkasView,
  Play,
} from '../../../../src/games/snarkas/rules/types.js';
import { seededRandom, shuffled, type Random } from '../../../../src/lib/random.js';
import { SNARKAS_DEFAULTS } from '../../../support/defaults.js';

export function cards(text: string): Card[] {
  return text
    .split(' ')
    .filter(Boolean)
    .map((card) => {
      if (!isCard(card)) throw new Error(`Not a card: ${card}`);
      return card;
    });
}

export interface Position {
  hands: string[];
  flop: string;
  stock?: string;
  collected?: string[];
  totals?: number[];
  lastCollector?: number;
  options?: Partial<SnarkasOptions>;
}

/** A table with seat 0 to play. */
export function position({
  hands,
  flop,
  stock,
  collected,
  totals,
  lastCollector,
  options,
}: Position): SnarkasState {
  const table = emptyTable({ ...SNARKAS_DEFAULTS, ...options }, hands.length);
  return {
    ...table,
    dealer: hands.length - 1,
    hands: hands.map(cards),
    flop: cards(flop),
    stock: cards(stock ?? ''),
    lastCollector: lastCollector ?? null,
    sides: table.sides.map((side, index) => ({
      ...side,
      collected: cards(collected?.[index] ?? ''),
      total: totals?.[index] ?? 0,
    })),
  };
}

export function attempt(state: SnarkasState, play: string, seat = state.turn) {
  return snarkas.apply(state, { seat, play, by: 'ana', at: 1 }, seededRandom(state.turnNumber));
}

export function after(state: SnarkasState, ...plays: string[]): SnarkasState {
  return plays.reduce((before, play) => {
    const step = attempt(before, play);
    if ('refused' in step) throw new Error(`${play}: ${step.refused}`);
    return step.state;
  }, state);
}

function randomPlay(view: SnarkasView, random: Random): Play {
  const plays = legalPlays(view);
  return plays[random.int(plays.length)]!;
}

/** A whole game: every state from the deal to the end, and the log. */
export function playOut(
  seats: number,
  seed: number,
  options: Partial<SnarkasOptions> = {},
  choose = randomPlay,
) {
  const random = seededRandom(seed);
  const start = snarkas.start({ ...SNARKAS_DEFAULTS, ...options }, seats, random);
  const states = [start.state];
  const log = [...start.entries];
  for (let state = start.state; !state.winners;) {
    if (states.length > 2000) throw new Error('The game does not end');
    const play = formatPlay(choose(snarkas.view(state, state.turn), random));
    const step = snarkas.apply(state, { seat: state.turn, play, by: 'ana', at: states.length }, random);
    if ('refused' in step) throw new Error(`${play}: ${step.refused}`);
    state = step.state;
    states.push(state);
    log.push(...step.entries);
  }
  return { states, log, end: states.at(-1)! };
}

/** The same table, with the cards that `seat` can't see dealt anew. */
export function withHiddenCardsShuffled(
  state: SnarkasState,
  seat: number | null,
  random: Random,
): SnarkasState {
  const hidden = shuffled(
    [...state.hands.filter((_, other) => other !== seat).flat(), ...state.stock],
    random,
  );
  const hands = state.hands.map((hand, other) =>
    other === seat ? hand : sortCards(hidden.splice(0, hand.length)),
  );
  return { ...state, hands, stock: hidden };
}

/** The 45 states of a round in which everybody lays and the ZAPs come last, up to a Flop of 48 cards. */
export function layingRound(seats: number, gems?: Box): SnarkasState[] {
  const deck = fullDeck(gems ?? USUAL_BOX);
  const flop = cards('1 2* 3 4');
  const high = cards(gems ? '6 7 8 9 9* 10 10* 10*' : '6 7 8 9 9 10 10 10*');
  const zaps = deck.filter(isZap);
  const stock = [...shuffled(without(deck, [...flop, ...high, ...zaps]), seededRandom(1)), ...high, ...zaps];
  let state = beginRound(emptyTable({ ...SNARKAS_DEFAULTS, ...(gems && { gems }) }, seats), {
    type: 'round',
    dealer: seats - 1,
    flop,
    stock,
  });
  const states = [state];
  while (state.flop.length < 48) states.push((state = after(state, state.hands[state.turn]![0]!)));
  return states;
}
