import type { Box } from '../../../../src/games/snarkas/rules/box.js';
import { GEM_RANKS } from '../../../../src/games/snarkas/rules/cards.js';
import type { Random } from '../../../../src/lib/random.js';

/** Anything from a box with hardly a gem to one with gems on every rank. */
export function randomBox(random: Random): Box {
  const richness = 2 + random.int(GEM_RANKS.length);
  const ranks = GEM_RANKS.filter(() => random.int(GEM_RANKS.length) < richness);
  return Object.fromEntries(ranks.map((rank) => [rank, [1 + random.int(4), 1 + random.int(5)]]));
}
