import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../../../src/lib/lists.js';
import { PAGE_SIZE } from '../../../src/features/standings/rules/board.js';
import { Ranking } from '../../../src/features/standings/rules/ranking.js';

it('a ranking agrees with a plain stable sort, however many scores are equal', () => {
  const someScores = fc.array(fc.integer({ min: -2, max: 6 }), { maxLength: 45, size: 'max' });
  fc.assert(
    fc.property(someScores, fc.constantFrom('highest', 'lowest'), (scores, best) => {
      const sign = best === 'highest' ? -1 : 1;
      const expected = scores
        .map((score, index) => ({
          userId: `user ${index}`,
          score,
          rank: 1 + scores.filter((other) => sign * other < sign * score).length,
        }))
        .sort((a, b) => a.rank - b.rank);
      const ranking = new Ranking(
        scores.map((_, index) => `user ${index}`),
        scores,
        best,
      );
      expect(range(5).flatMap((page) => ranking.page(page))).toEqual(expected);
      expect(expected.map(({ userId }) => ranking.placeOf(userId))).toEqual(
        expected.map(({ rank, score }, row) => ({ rank, score, page: Math.floor(row / PAGE_SIZE) })),
      );
      expect(ranking.placeOf('a stranger')).toBeNull();
    }),
    { seed: 1 },
  );
});
