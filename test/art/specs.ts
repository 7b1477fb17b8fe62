import type { EndingSpec, RoundSpec } from '../../src/art/picture-spec.js';
import type { SideScore } from '../../src/games/snarkas/types.js';

export function score(items: Partial<SideScore> = {}, before = 10): SideScore {
  const all = {
    cardCount: 20,
    snarkasCount: 0,
    onCards: 0,
    snarkases: 0,
    mostCards: 0,
    asters: 0,
    jolts: 0,
    ...items,
  };
  const gems = all.onCards + all.snarkases + all.mostCards + all.asters + all.jolts;
  return { ...all, gems, total: before + gems };
}

export const EVERY_BONUS = { snarkasCount: 2, snarkases: 20, onCards: 13, mostCards: 3, asters: 4, jolts: 4 };

export function round(names = ['Ana', 'Ben'], sideScore = score(EVERY_BONUS)): RoundSpec {
  return { kind: 'round', round: 2, goal: 50, sides: names.map((name) => ({ name, score: sideScore })) };
}

export function ending(names = ['Ana', 'Ben'], rounds = 4): EndingSpec {
  const sides = names.map((name, side) => ({
    name,
    totals: Array.from({ length: rounds }, (_, index) => (index + 1) * (14 - 4 * side)),
    won: side === 0,
  }));
  return { kind: 'ending', goal: 50, sides };
}
