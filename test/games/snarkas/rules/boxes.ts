import type { Box } from '../../../../src/games/snarkas/rules/box.js';
import { GEM_RANKS } from '../../../../src/games/snarkas/rules/cards.js';
import type { Random } from '../../../../src/lib/random.js';

/** Anything from a box with hardly a gem to one with gems on every rank. */
export function randomBox(random: Random): Box {
  const richness = 2 + random.int(GEM_RANKS.length);
  const ranks = GEM_RANKS.filter(() => random.int(GEM_RANKS.length) < richness);
  return Object.fromEntries(ranks.map((rank) => [rank, [1 + random.int(4), 1 + random.int(5)]]));
}

/** It has the most kinds of card, and so the most choices, and the longest names for them. */
export const MOTLEY_BOX: Box = Object.fromEntries(GEM_RANKS.map((rank, at) => [rank, [2, 2 + (at % 4)]]));

/** It has the most stars, every number of gems, and so the longest notation and the longest rules. */
export const FULLEST_BOX: Box = Object.fromEntries(GEM_RANKS.map((rank, at) => [rank, [3, 5 - (at % 5)]]));
