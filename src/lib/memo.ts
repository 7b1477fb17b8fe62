/** Keeps computed values, and starts afresh when it has too many. Undefined is never kept. */
class Memo<Key, Value> {
  private readonly values = new Map<Key, Value>();

  constructor(private readonly limit = 2000) {}

  get(key: Key, compute: (key: Key) => Value): Value {
    let value = this.values.get(key);
    if (value !== undefined) return value;
    if (this.values.size >= this.limit) this.values.clear();
    this.values.set(key, (value = compute(key)));
    return value;
  }
}

/** A pure function that is asked the same at every redraw, and answers from memory. */
export function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const memo = new Memo<Key, Value>();
  return (key) => memo.get(key, compute);
}
