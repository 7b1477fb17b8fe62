// Who the five members are, and when they look in.
import { DAY, HOUR, MINUTE } from '../../src/lib/clock.js';
import type { Random } from '../../src/lib/random.js';

/** `zone` is in hours ahead of UTC. */
export const FRIENDS = [
  { name: 'Ana', zone: 1 },
  { name: 'Ben', zone: 1 },
  { name: 'Cleo', zone: -8 },
  { name: 'Dev', zone: -8 },
  { name: 'Emi', zone: 9 },
] as const;

export const LOOK = 10 * MINUTE;
const LOOKS_A_DAY = 3;
const AWAKE = { from: 8 * HOUR, to: 23 * HOUR };

/** The starts of their looks, in order: one at any time in each third of each waking day. */
export function looksOf(zone: number, from: number, to: number, random: Random): number[] {
  const third = (AWAKE.to - AWAKE.from) / LOOKS_A_DAY;
  const looks: number[] = [];
  for (let midnight = from - ((from + zone * HOUR) % DAY); midnight < to; midnight += DAY)
    for (let part = 0; part < LOOKS_A_DAY; part++)
      looks.push(midnight + AWAKE.from + part * third + random.int(third - LOOK));
  return looks.filter((it) => it >= from && it < to);
}
