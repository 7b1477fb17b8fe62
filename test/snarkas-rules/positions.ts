import { type Card, isCard } from '../../src/games/snarkas/cards.js';
import { snarkas } from '../../src/games/snarkas/game.js';
import { emptyTable } from '../../src/games/snarkas/round.js';
import { SNARKAS_DEFAULTS, type SnarkasOptions, type SnarkasState } from '../../src/games/snarkas/types.js';
import { seededRandom } from '../../src/games/random.js';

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
