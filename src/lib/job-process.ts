import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { MINUTE } from './clock.js';
import type { Job } from './job.js';
import type { Answer } from './job-runner.js';
import { packageFile } from './package-files.js';

/** Many times what any job holds. Without a limit, V8 would let the heap grow to four times what is in use. */
const HEAP_MB = 128;

export interface JobProcessOptions {
  /** How long the process outlives its last job. */
  readonly idleLife?: number;
  /** The most that its heap may take. */
  readonly heapMb?: number;
}

/**
 * Runs jobs in order in a process, which starts when it is needed and is replaced if it dies. A thread would leave
 * its native libraries' memory behind, couldn't be ended inside one of them, and would crash the bot along with it.
 */
export class JobProcess {
  private child: ChildProcess | null = null;
  private last: Promise<unknown> = Promise.resolve();
  private idle: NodeJS.Timeout | undefined;

  constructor(private readonly options: JobProcessOptions = {}) {}

  /** Aborting a job that has begun ends the process. */
  run<Result>(job: Job<Result>, signal: AbortSignal): Promise<Result> {
    const result = this.last.then(() => this.ask(job, signal));
    this.last = result.catch(() => undefined);
    return result as Promise<Result>;
  }

  /** Resolves once the process has gone, and with it its locks on files. */
  async end(): Promise<void> {
    const { child } = this;
    this.child = null;
    clearTimeout(this.idle);
    child?.ref();
    if (child?.pid && child.kill('SIGKILL')) await new Promise((resolve) => child.once('exit', resolve));
  }

  private async ask(job: Job<unknown>, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    clearTimeout(this.idle);
    const child = (this.child ??= this.start());
    let answer: Answer;
    try {
      child.ref();
      child.send(job);
      [answer] = (await once(child, 'message', { signal })) as [Answer];
    } catch (error) {
      await this.end();
      throw error;
    }
    child.unref();
    child.channel?.unref();
    this.idle = setTimeout(() => void this.end(), this.options.idleLife ?? MINUTE).unref();
    if ('error' in answer) throw answer.error;
    return answer.result;
  }

  private start(): ChildProcess {
    const { heapMb = HEAP_MB } = this.options;
    const child: ChildProcess = fork(packageFile('dist/src/lib/job-runner.js'), {
      // A job's garbage dies young, so more room for that would only cost memory.
      execArgv: ['--max-semi-space-size=1', `--max-old-space-size=${heapMb}`],
      serialization: 'advanced',
      stdio: 'ignore',
    })
      .on('exit', (code, signal) =>
        child.emit('error', new Error(`The process ended with code: ${signal ?? code}`)),
      )
      .on('error', () => this.child === child && void this.end());
    return child;
  }
}
