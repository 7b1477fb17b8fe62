import { setImmediate as tick } from 'node:timers/promises';
import type { Store } from '../../../src/store/store.js';
import { PATIENCE } from '../patience.js';
import type { PlaceKind } from '../places.js';

/** What takes a while, and how a store shows that it is half done. */
const JOBS = {
  erasure: 'SELECT 1 FROM erasures',
  're-rating': 'SELECT 1 FROM rerating UNION ALL SELECT 1 FROM recounts',
  round: `SELECT 1 FROM tournaments, json_each(state, '$.rounds[#-1].matches')
    WHERE ended_at IS NULL AND value ->> 'result' IS NULL`,
};
export type Job = keyof typeof JOBS;
const JOB_NAMES = Object.keys(JOBS) as Job[];

/** What may come meanwhile. */
const EVENTS = ['void', 'erasure', 'season', 'export', 'backup', 'stop', 'restore', 'import'] as const;
export type Event = (typeof EVENTS)[number];

/** A tournament needs the bot, and nobody moderates a conversation. */
const IMPOSSIBLE: Record<PlaceKind, readonly (Job | Event)[]> = {
  server: [],
  'strange-server': ['round'],
  conversation: ['round', 're-rating', 'void', 'season'],
};

/** Counts how often each event really came while each job was under way. */
export class Overlaps {
  readonly counts = Object.fromEntries(
    JOB_NAMES.map((job) => [job, Object.fromEntries(EVENTS.map((event) => [event, 0]))]),
  ) as Record<Job, Record<Event, number>>;

  /** Those that can be begun in the people's home. */
  readonly jobs: Job[];
  private readonly events: Event[];

  constructor(home: PlaceKind) {
    this.jobs = JOB_NAMES.filter((it) => !IMPOSSIBLE[home].includes(it));
    this.events = EVENTS.filter((it) => !IMPOSSIBLE[home].includes(it));
  }

  /** Those that have yet to happen. */
  get missing(): [Job, Event][] {
    return this.jobs.flatMap((job) =>
      this.events.filter((event) => this.counts[job][event] === 0).map((event): [Job, Event] => [job, event]),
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
    if (performance.now() - began > PATIENCE) throw new Error(`Still not true: ${String(hasHappened)}`);
    before = underWay(store);
    await tick();
  }
  return underWay(store).filter((job) => before.includes(job));
}
