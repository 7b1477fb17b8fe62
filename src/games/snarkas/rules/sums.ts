import { at, sum } from '../../../lib/lists.js';

/** How many cards there are of each value, indexed by the value. Index 0 is unused. */
export type Tally = readonly number[];

/** Splits all the cards into groups that each add up to `target`, or gives null if that can't be done. */
export function splitIntoSums(tally: Tally, target: number, deadEnds = new Set<number>()): number[][] | null {
  const left = [...tally];
  const order: number[] = [];

  const take = (value: number, missing: number): boolean => {
    left[value] = at(left, value) - 1;
    order.push(value);
    if (missing === value ? startGroup() : fillGroup(missing - value, value)) return true;
    order.pop();
    left[value] = at(left, value) + 1;
    return false;
  };
  const fillGroup = (missing: number, largest: number): boolean => {
    for (let value = Math.min(missing, largest); value > 0; value--)
      if (at(left, value) > 0 && take(value, missing)) return true;
    return false;
  };
  // The largest card has to be in some group, so only groups with it need trying.
  const startGroup = (): boolean => {
    const largest = left.findLastIndex((count) => count > 0);
    if (largest < 0) return true;
    const key = left.reduce((packed, count) => packed * 32 + count, 0);
    if (largest > target || deadEnds.has(key)) return false;
    if (take(largest, target)) return true;
    deadEnds.add(key);
    return false;
  };

  if (!startGroup()) return null;
  const groups: number[][] = [];
  let group: number[] = [];
  for (const value of order) {
    group.unshift(value);
    if (sum(group) < target) continue;
    groups.push(group);
    group = [];
  }
  return groups;
}

/**
 * Every selection of cards that splits into groups adding up to `target` and that no larger one contains.
 * Where no group can be made, that is the empty selection. `tally` holds the values below `target`.
 *
 * A large Flop has millions of selections but few possible leftovers, so those are searched instead.
 */
export function largestSelections(tally: Tally, target: number): Tally[] {
  const deadEnds = new Set<number>();
  const smallest: Tally[] = [];
  const selections: Tally[] = [];
  for (const leftover of possibleLeftovers(tally, target)) {
    // A leftover without a group may still be too large: for a 10, 4 8 8 joins 2 2 2 2 2 when regrouped.
    if (smallest.some((kept) => kept.every((count, value) => count <= at(leftover, value)))) continue;
    const selection = tally.map((count, value) => count - at(leftover, value));
    if (!splitIntoSums(selection, target, deadEnds)) continue;
    smallest.push(leftover);
    selections.push(selection);
  }
  return selections;
}

/** Selections that hold no group and leave a multiple of `target`. Each comes after those it contains. */
function possibleLeftovers(tally: Tally, target: number): Tally[] {
  const found: Tally[] = [];
  const leftover = tally.map(() => 0);
  /** Bit n of `sums` is set if some of the leftover cards add up to n. */
  const visit = (value: number, sums: number, rest: number): void => {
    if (value >= tally.length) {
      if (rest % target === 0) found.push([...leftover]);
      return;
    }
    for (let count = 0; count <= at(tally, value) && !(sums & (1 << target)); count++) {
      leftover[value] = count;
      visit(value + 1, sums, rest - count * value);
      sums |= sums << value;
    }
  };
  visit(1, 1, sum(tally.map((count, value) => count * value)));
  return found;
}
