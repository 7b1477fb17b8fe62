const MOST_KEPT = 2000;

/** A pure function that is asked the same at every redraw, and answers from memory. Undefined is never kept. */
export function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value !== undefined) return value;
    if (values.size >= MOST_KEPT) values.clear();
    values.set(key, (value = compute(key)));
    return value;
  };
}
