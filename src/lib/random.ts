import { at } from './lists.js';

export interface Random {
  /** A whole number from 0 up to, not including, `bound`, each equally likely. */
  int(bound: number): number;
}

/** Repeatable randomness (mulberry32) for tests, benchmarks and search. Never deal real cards with it. */
export function seededRandom(seed: number): Random & { nextSeed(): number } {
  let state = seed >>> 0;
  return {
    int(bound) {
      state = (state + 0x6d2b79f5) | 0;
      let mixed = Math.imul(state ^ (state >>> 15), state | 1);
      mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
      return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * bound);
    },
    // The seed that gives what this one would give from here on.
    nextSeed: () => state >>> 0,
  };
}

/** A number from 0 up to, not including, 1. */
export function fraction(random: Random): number {
  return random.int(2 ** 30) / 2 ** 30;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = random.int(last + 1);
    [result[last], result[other]] = [at(result, other), at(result, last)];
  }
  return result;
}
