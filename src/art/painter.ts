import { SECOND } from '../lib/clock.js';
import type { JobProcessOptions } from '../lib/job-process.js';
import { Supervisor, type SupervisorOptions } from '../lib/supervisor.js';

/** A message waits for its picture, so a long queue would be worse than no picture. */
export const QUEUE_LIMIT = 8;

export const PAINTING: JobProcessOptions = {
  // The process is large, and a small bot draws once in minutes.
  idleLife: 15 * SECOND,
  // Paths hold native memory that the collector doesn't see; a small heap makes it run before that piles up.
  heapMb: 32,
};

/** Draws in a process of its own, the only one that loads the canvas library. */
export function createPainter(options: Pick<SupervisorOptions, 'log' | 'work' | 'process'>): Supervisor {
  return new Supervisor({
    ...options,
    complaint: 'A picture could not be drawn',
    queueLimit: QUEUE_LIMIT,
    ...PAINTING,
  });
}
