// How far a long job has come, for whoever runs it. Such a job never awaits, so a process has one at a time.

export interface Progress {
  readonly step: string;
  /** Such as `server 2 of 3, game 40 of 900`. */
  readonly count: string;
  /** From here on, the job must not be stopped. */
  readonly isLast: boolean;
}

let listener: ((progress: Progress) => void) | null = null;
let current = { step: '', isLast: false };
const counts: string[] = [];

export function onProgress(listen: typeof listener): void {
  listener = listen;
}

export function beginStep(step: string, isLast = false): void {
  current = { step, isLast };
  listener?.({ count: '', ...current });
}

/** Yields the items, and tells of each. Loops may lie within each other. */
export function* counted<T>(what: string, items: Iterable<T>): Generator<T> {
  const total = Array.isArray(items) ? ` of ${items.length}` : '';
  const depth = counts.length;
  let number = 0;
  try {
    for (const item of items) {
      counts[depth] = `${what} ${++number}${total}`;
      listener?.({ count: counts.join(', '), ...current });
      yield item;
    }
  } finally {
    counts.length = depth;
  }
}
