import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ResourceLimits } from 'node:worker_threads';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import { MINUTE, SECOND, systemClock, type Clock } from './clock.js';
import type { Job } from './job.js';
import { JobProcess } from './job-process.js';
import { packageFile } from './package-files.js';
import type { Work } from './work.js';

export const PATIENCE = 10 * SECOND;
const IDLE_LIFE = MINUTE;

export interface ThreadOptions {
  readonly resourceLimits?: ResourceLimits;
  /** How long the thread outlives its last job. */
  readonly idleLife?: number;
  /** With these options for Node, it is a process of its own. */
  readonly processWith?: string[];
}

/** It starts when it is needed, and is replaced if it dies. */
export type Thread = Piscina | JobProcess;

export function createThread(
  { resourceLimits, idleLife = IDLE_LIFE, processWith }: ThreadOptions = {},
  onError: (err: unknown) => void = () => undefined,
): Thread {
  if (processWith) return new JobProcess(idleLife, processWith);
  return new Piscina({
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: idleLife,
    resourceLimits,
    // The parent's flags (a loader, --input-type) are of no use to the thread, and some stop it starting.
    execArgv: [],
    // A thread that blocks between jobs would never free native memory.
    atomics: 'disabled',
    recordTiming: false,
  }).on('error', onError);
}

export interface SupervisorOptions extends ThreadOptions {
  readonly log: Logger;
  readonly work: Work;
  /** The log line for a job that failed. */
  readonly complaint: string;
  /** Jobs past this many get no result. */
  readonly queueLimit?: number;
  /** How long a job may take. */
  readonly patience?: number;
  /** Somebody else's, to use instead of its own. Closing leaves it running. */
  readonly thread?: Thread;
  readonly clock?: Clock;
}

/** Runs jobs in order on one thread, which starts when it is needed and is replaced if it dies or hangs. */
export class Supervisor {
  /** Jobs that are waiting or running, apart from one in spare time. */
  queued = 0;
  private lastJob: Promise<unknown> = Promise.resolve();
  private lastSpareJob: Promise<unknown> = Promise.resolve();
  private own: Thread | null = null;
  private readonly unfinished = new Set<AbortController>();
  private closed = false;

  constructor(private readonly options: SupervisorOptions) {}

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
    const result = this.lastSpareJob.then(async () => {
      while (this.queued > 0) await this.lastJob.then(() => nextTurn());
      return this.attempt(job);
    });
    this.lastSpareJob = result;
    return result;
  }

  async close(): Promise<void> {
    this.closed = true;
    if (this.own) await this.own.destroy();
    else for (const job of this.unfinished) job.abort();
  }

  private async attempt<Result>({ file, input }: Job<Result>): Promise<Result | null> {
    const { log, work, complaint, patience = PATIENCE, clock = systemClock } = this.options;
    if (this.closed) return null;
    const limit = new AbortController();
    const cancel = clock.after(patience, () => limit.abort());
    this.unfinished.add(limit);
    try {
      const thread =
        this.options.thread ??
        (this.own ??= createThread(this.options, (err) => log.warn({ err }, complaint)));
      return (await work.track(
        thread.run(input, { filename: packageFile(file), signal: limit.signal }),
      )) as Result;
    } catch (err) {
      if (!this.closed) log.warn({ err, file, timedOut: limit.signal.aborted }, complaint);
      return null;
    } finally {
      cancel();
      this.unfinished.delete(limit);
    }
  }
}
