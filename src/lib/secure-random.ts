import { createHmac, randomInt } from 'node:crypto';
import { range } from './lists.js';
import type { Random } from './random.js';

/** What real games are shuffled with: no run of cards tells anything about the next. */
export const secureRandom: Random = { int: (bound) => randomInt(bound) };

/** 128 bits, in hex. */
export function newKey(random: Random): string {
  return range(32)
    .map(() => random.int(16).toString(16))
    .join('');
}

/** Repeats for whoever has the key, and is like `secureRandom` to everybody else. */
export function keyedRandom(key: string): Random {
  let drawn = 0;
  // 48 bits, so that the remainder favours no number by a measurable amount.
  return {
    int: (bound) => createHmac('sha256', key).update(String(drawn++)).digest().readUIntBE(0, 6) % bound,
  };
}
