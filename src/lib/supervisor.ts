import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { SECOND, systemClock, type Clock } from './clock.js';
import type { Job } from './job.js';
import { JobProcess, type JobProcessOptions } from './job-process.js';
import type { Work } from './work.js';

export const PATIENCE = 10 * SECOND;

export interface SupervisorOptions extends JobProcessOptions {
  readonly log: Logger;
  readonly work: Work;
  /** The log line for a job that failed. */
  readonly complaint: string;
  /** Jobs past this many get no result. */
  readonly queueLimit?: number;
  /** How long a job may take. */
  readonly patience?: number;
  /** Somebody else's, to use instead of its own. Closing leaves it running. */
  readonly process?: JobProcess;
  readonly clock?: Clock;
}

/** Queues jobs for one process, and gives up on those that fail or hang. */
export class Supervisor {
  /** Jobs that are waiting or running, apart from those in spare time. */
  queued = 0;
  private spareJobs = 0;
  private lastJob: Promise<unknown> = Promise.resolve();
  private lastSpareJob: Promise<unknown> = Promise.resolve();
  private readonly process: JobProcess;
  private readonly unfinished = new Set<AbortController>();
  private closed = false;

  constructor(private readonly options: SupervisorOptions) {
    this.process = options.process ?? new JobProcess(options);
  }

  /** Never rejects: null means "go without". */
  run<Result>(job: Job<Result>): Promise<Result | null> {
    if (this.queued >= (this.options.queueLimit ?? Infinity)) return Promise.resolve(null);
    this.queued++;
    const result = this.attempt(job).finally(() => this.queued--);
    this.lastJob = result;
    return result;
  }

  /** Like `run`, but one at a time, and only while no other job waits. Keep it short: it can't be interrupted. */
  runInSpareTime<Result>(job: Job<Result>): Promise<Result | null> {
    this.spareJobs++;
    const result = this.lastSpareJob
      .then(async () => {
        while (this.queued > 0) await this.lastJob.then(() => nextTurn());
        return this.attempt(job);
      })
      .finally(() => this.spareJobs--);
    this.lastSpareJob = result;
    return result;
  }

  /** For work that nobody waits for: it begins only when not even a job in spare time is left. Keep it short too. */
  async runWhenIdle<Result>(job: Job<Result>): Promise<Result | null> {
    // The turn lets whoever has just had a result ask for their next.
    do await Promise.all([this.lastJob, this.lastSpareJob]).then(() => nextTurn());
    while (this.queued + this.spareJobs > 0);
    return this.runInSpareTime(job);
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const job of this.unfinished) job.abort();
    if (!this.options.process) await this.process.end();
  }

  private async attempt<Result>(job: Job<Result>): Promise<Result | null> {
    const { log, work, complaint, patience = PATIENCE, clock = systemClock } = this.options;
    if (this.closed) return null;
    const limit = new AbortController();
    const cancel = clock.after(patience, () => limit.abort());
    this.unfinished.add(limit);
    try {
      return await work.track(this.process.run(job, limit.signal));
    } catch (err) {
      if (!this.closed) log.warn({ err, file: job.file, timedOut: limit.signal.aborted }, complaint);
      return null;
    } finally {
      cancel();
      this.unfinished.delete(limit);
    }
  }
}
