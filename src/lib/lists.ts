/** The item at an index that must exist. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item at index ${index} of ${items.length}`);
  return item;
}

/** 0, 1 … count - 1. */
export function range(count: number): number[] {
  // `Array.from` is ten times slower, and every flip and play comes here.
  const numbers = [];
  for (let index = 0; index < count; index++) numbers.push(index);
  return numbers;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
