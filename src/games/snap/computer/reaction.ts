import { at } from '../../../lib/lists.js';
import { fraction, type Random } from '../../../lib/random.js';
import type { Level } from '../../../tables/level.js';
import type { Call, SnapView } from '../rules/types.js';

interface Reflexes {
  /** Milliseconds. They include what a person loses to the network, on the way down and up. */
  readonly fastest: number;
  readonly median: number;
  /** The chance of overlooking a match. */
  readonly misses: number;
  /** The chance of calling on a flip without a match. */
  readonly jumps: number;
}

const REFLEXES: Readonly<Record<Level, Reflexes>> = {
  easy: { fastest: 950, median: 1500, misses: 0.12, jumps: 0.015 },
  normal: { fastest: 650, median: 1000, misses: 0.04, jumps: 0 },
  hard: { fastest: 450, median: 680, misses: 0.01, jumps: 0 },
};

/** Every pile past the second is one more to compare. */
const MS_PER_EXTRA_PILE = 40;
const SPREAD = 0.45;
/** Sooner than an unclaimed match is covered. */
const SLOWEST = 2400;

export interface Reaction {
  readonly call: Call;
  /** From the moment when the flip was shown. */
  readonly ms: number;
}

/** What a computer player does about the flip that has just been shown; null for nothing. */
export function react(view: SnapView, seat: number, level: Level, random: Random): Reaction | null {
  const { status, lockedOut } = at(view.players, seat);
  if (status !== 'in' || lockedOut) return null;
  const { fastest, median, misses, jumps } = REFLEXES[level];
  const { rightCalls } = view;
  if (fraction(random) >= (rightCalls.length > 0 ? 1 - misses : jumps)) return null;

  const piles = view.players.filter(({ top }) => top !== null).length;
  // Like a person's, the times have a floor and a long slow tail.
  const ms = fastest + (median - fastest) * Math.exp(SPREAD * gaussian(random));
  return {
    call: rightCalls.includes('pool') ? 'pool' : 'snap',
    ms: Math.min(SLOWEST, Math.round(ms + Math.max(0, piles - 2) * MS_PER_EXTRA_PILE)),
  };
}

function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - fraction(random))) * Math.cos(2 * Math.PI * fraction(random));
}
