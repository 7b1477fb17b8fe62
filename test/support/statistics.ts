import { at } from '../../src/lib/lists.js';

/** Of an even number of values, the higher of the middle two. */
export function median(values: readonly number[]): number {
  return at(
    values.toSorted((a, b) => a - b),
    values.length >> 1,
  );
}

/** The total of each name's counts. */
export function addUp(entries: readonly (readonly [string, number])[]): Record<string, number> {
  const totals: Record<string, number> = {};
  for (const [name, count] of entries) totals[name] = (totals[name] ?? 0) + count;
  return totals;
}
