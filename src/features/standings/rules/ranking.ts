import { at } from '../../../lib/lists.js';
import { PAGE_SIZE, type Board, type Rank } from './board.js';

/** The order of one leaderboard. People with equal scores share a rank, and keep the order they came in. */
export class Ranking {
  /** Keys rise down the board. */
  private readonly keys: Float64Array;

  constructor(
    private readonly userIds: readonly string[],
    private readonly scores: readonly number[],
    best: 'highest' | 'lowest',
  ) {
    this.keys = new Float64Array(scores);
    if (best === 'highest') this.keys = this.keys.map((score) => -score);
  }

  get size(): number {
    return this.userIds.length;
  }

  has(userId: string): boolean {
    return this.userIds.includes(userId);
  }

  placeOf(userId: string): Board['own'] {
    const index = this.userIds.indexOf(userId);
    if (index < 0) return null;
    const own = at(this.keys, index);
    let better = 0;
    let equalBefore = 0;
    for (let other = 0; other < this.size; other++) {
      if (at(this.keys, other) < own) better++;
      else if (other < index && this.keys[other] === own) equalBefore++;
    }
    const page = Math.floor((better + equalBefore) / PAGE_SIZE);
    return { rank: better + 1, score: at(this.scores, index), page };
  }

  /** Only the numbers are sorted, which is many times quicker than sorting people. */
  page(page: number): (Rank & { readonly userId: string })[] {
    const sorted = this.keys.toSorted();
    const first = page * PAGE_SIZE;
    return Array.from(sorted.subarray(first, first + PAGE_SIZE), (key, row) => {
      const better = sorted.indexOf(key);
      let index = -1;
      for (let position = better; position <= first + row; position++)
        index = this.keys.indexOf(key, index + 1);
      return { userId: at(this.userIds, index), score: at(this.scores, index), rank: better + 1 };
    });
  }
}
