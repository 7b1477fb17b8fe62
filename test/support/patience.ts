import { setTimeout as sleep } from 'node:timers/promises';

/** How long a test waits, in real time, for what must come. Vitest's one second is too short for a busy machine. */
export const PATIENCE = 20_000;

export async function waitUntil(holds: () => unknown): Promise<void> {
  const end = performance.now() + PATIENCE;
  while (!holds()) {
    if (performance.now() > end) throw new Error(`Still not true: ${String(holds)}`);
    await sleep(2);
  }
}
