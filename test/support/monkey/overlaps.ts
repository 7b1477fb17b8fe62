import { setImmediate as tick } from 'node:timers/promises';
import type { Store } from '../../../src/store/store.js';

const PATIENCE_MS = 20_000;

/** What takes a while, and how a store shows that it is half done. */
const JOBS = {
  erasure: 'SELECT 1 FROM erasures',
  're-rating': 'SELECT 1 FROM rerating UNION ALL SELECT 1 FROM recounts',
  round: `SELECT 1 FROM tournaments, json_each(state, '$.rounds[#-1].matches')
    WHERE ended_at IS NULL AND value ->> 'result' IS NULL`,
};
export type Job = keyof typeof JOBS;
export const JOB_NAMES = Object.keys(JOBS) as Job[];

/** What may come meanwhile. */
const EVENTS = ['void', 'erasure', 'season', 'export', 'backup', 'stop', 'restore', 'import'] as const;
export type Event = (typeof EVENTS)[number];

/** Counts how often each event really came while each job was under way. */
export class Overlaps {
  readonly counts = Object.fromEntries(
    JOB_NAMES.map((job) => [job, Object.fromEntries(EVENTS.map((event) => [event, 0]))]),
  ) as Record<Job, Record<Event, number>>;

  /** Those that have yet to happen. */
  get missing(): [Job, Event][] {
    return JOB_NAMES.flatMap((job) =>
      EVENTS.filter((event) => this.counts[job][event] === 0).map((event): [Job, Event] => [job, event]),
    );
  }

  count(event: Event, jobs: readonly Job[]): void {
    for (const job of jobs) this.counts[job][event]++;
  }
}

export function underWay({ sql }: Store): Job[] {
  return JOB_NAMES.filter((job) => sql.row(JOBS[job]));
}

/**
 * Turns the event loop, and so lets one slice of each job pass at a time, until something has happened. Returns the
 * jobs that were under way both just before and just after.
 */
export async function jobsAround(store: Store, hasHappened: () => unknown): Promise<Job[]> {
  const began = performance.now();
  let before: Job[] = [];
  while (!hasHappened()) {
    if (performance.now() - began > PATIENCE_MS) throw new Error(`Still not true: ${String(hasHappened)}`);
    before = underWay(store);
    await tick();
  }
  return underWay(store).filter((job) => before.includes(job));
}
