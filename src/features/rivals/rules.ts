/** One person's wins over another. */
export interface Wins {
  readonly count: number;
  /** Of the latest; -Infinity if there is none. */
  readonly lastAt: number;
}

/** How two people stand. Each pair is in their order. */
export interface Score {
  readonly wins: readonly [number, number];
  /** Who won last, and how many in a row. */
  readonly run: { readonly of: 0 | 1; readonly length: number };
}

/** `winsOf` counts one person's wins after a time. Null if neither has any. */
export function scoreFrom(winsOf: (person: 0 | 1, after: number) => Wins): Score | null {
  const [first, second] = [winsOf(0, -Infinity), winsOf(1, -Infinity)];
  if (first.count + second.count === 0) return null;
  const of = first.lastAt >= second.lastAt ? 0 : 1;
  const length = winsOf(of, Math.min(first.lastAt, second.lastAt)).count;
  return { wins: [first.count, second.count], run: { of, length } };
}
