import { expect, test } from 'vitest';
import { sameRank, type Card } from '../../../src/games/snap/rules/cards.js';

test.each([
  ['10H', '10S', true],
  ['10H', 'JH', false],
  // No deck has this rank yet, and the first one that does must not match a 10.
  ['10H', '11H', false],
])('%s and %s share a rank: %s', (one, other, same) => {
  expect(sameRank(one as Card, other as Card)).toBe(same);
});
