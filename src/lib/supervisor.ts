import type { ResourceLimits } from 'node:worker_threads';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import { MINUTE, SECOND, systemClock, type Clock } from './clock.js';
import type { Job } from './job.js';
import { packageFile } from './package-files.js';
import type { Work } from './work.js';

export const PATIENCE = 10 * SECOND;
const IDLE_LIFE = MINUTE;

export interface SupervisorOptions {
  readonly log: Logger;
  readonly work: Work;
  /** The log line for a job that failed. */
  readonly complaint: string;
  /** Jobs past this many get no result. */
  readonly queueLimit?: number;
  readonly resourceLimits?: ResourceLimits;
  readonly clock?: Clock;
}

/** Runs jobs in order on one thread, which starts when it is needed and is replaced if it dies or hangs. */
export class Supervisor {
  /** Jobs that are waiting or running. */
  queued = 0;
  private pool: Piscina | null = null;
  private closed = false;

  constructor(private readonly options: SupervisorOptions) {}

  /** Never rejects: null means "go without". */
  async run<Result>({ file, input }: Job<Result>): Promise<Result | null> {
    const { log, work, complaint, queueLimit = Infinity, clock = systemClock } = this.options;
    if (this.closed || this.queued >= queueLimit) return null;
    const limit = new AbortController();
    const cancel = clock.after(PATIENCE, () => limit.abort());
    this.queued++;
    try {
      this.pool ??= this.startPool();
      return await work.track(this.pool.run(input, { filename: packageFile(file), signal: limit.signal }));
    } catch (err) {
      if (!this.closed) log.warn({ err, file, timedOut: limit.signal.aborted }, complaint);
      return null;
    } finally {
      this.queued--;
      cancel();
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.pool?.destroy();
  }

  private startPool(): Piscina {
    const { log, complaint, resourceLimits } = this.options;
    return new Piscina({
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_LIFE,
      resourceLimits,
      // The parent's flags (a loader, --input-type) are of no use to the thread, and some stop it starting.
      execArgv: [],
      // A thread that blocks between jobs would never free native memory.
      atomics: 'disabled',
      recordTiming: false,
    }).on('error', (err: unknown) => log.warn({ err }, complaint));
  }
}
