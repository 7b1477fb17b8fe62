import { useLayoutEffect, useState, type Dispatch, type StateUpdater } from 'preact/hooks';

/** State that outlasts a reload of its tab. */
export function useRemembered<T>(key: string, initial: T): [T, Dispatch<StateUpdater<T>>] {
  const [value, setValue] = useState(
    () => (JSON.parse(sessionStorage.getItem(key) ?? 'null') as T) ?? initial,
  );
  useLayoutEffect(() => sessionStorage.setItem(key, JSON.stringify(value)), [key, value]);
  return [value, setValue];
}
